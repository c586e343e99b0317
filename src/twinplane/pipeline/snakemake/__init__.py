"""The driver behind ``snakemake``, ``twinplane run`` and clusters."""

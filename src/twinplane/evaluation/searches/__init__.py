"""One file a way to choose parameters. It defines ``SEARCH``."""

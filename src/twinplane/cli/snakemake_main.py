"""``python -m snakemake``, which can also be stopped without a traceback while it starts."""

import sys
from runpy import run_module

from twinplane.interrupts import Interrupted, interrupt_on_signals

if __name__ == "__main__":
    try:
        interrupt_on_signals()
        run_module("snakemake", run_name="__main__", alter_sys=True)
    except Interrupted as interruption:
        sys.exit(interruption.status)

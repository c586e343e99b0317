"""``twinplane run``: Snakemake on the packaged workflow."""

import argparse
import os
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from twinplane.errors import UserError
from twinplane.pipeline.config.file_check import check_config_file
from twinplane.pipeline.locations import HOME, SNAKEFILE
from twinplane.pipeline.platform_check import check_system

SHIPPED = ("workflow/studies/", "profiles/")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "options",
        nargs="*",
        help="Snakemake's options and targets, such as --cores 8, --dry-run, --config repeats=5, "
        "--configfile workflow/studies/paper.yaml, --profile profiles/slurm, prune, retry, publish",
    )


def run(args: argparse.Namespace) -> int:
    check_system()
    check_folder(Path(), "Rename the folder.")
    options = [_shipped(option) for option in args.options]
    for flag, value in pairwise(options):
        if flag in ("--configfile", "--configfiles"):
            check_config_file(Path(value))
    # A cluster profile sets its own cores, which ours would override.
    chosen = ("--profile", "--cores", "--jobs", "-c", "-j")
    if "SNAKEMAKE_PROFILE" not in os.environ and not any(o.startswith(chosen) for o in options):
        options = ["--cores", "all", *options]
    os.execv(sys.executable, snakemake_command(options))


def check_folder(folder: Path, cure: str) -> None:
    if set("{}") & set(str(folder.resolve())):
        raise UserError(
            f"Snakemake cannot work in {folder.resolve()}: it takes braces for wildcards. {cure}"
        )


def snakemake_command(options: Sequence[str]) -> list[str]:
    workflow = ["--snakefile", str(SNAKEFILE)]
    return [sys.executable, "-P", "-m", "twinplane.cli.snakemake_main", *workflow, *options]


def _shipped(option: str) -> str:
    """The package's copy of a study or profile that the working folder lacks."""
    if option.startswith(SHIPPED) and not Path(option).exists() and (HOME / option).exists():
        return str(HOME / option)
    return option

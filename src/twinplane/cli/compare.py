"""``twinplane compare``: write a study for one table, and run it."""

import argparse
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import yaml

from twinplane.cli.run import check_folder, snakemake_command
from twinplane.cli.table_flags import add_table_flags, given_table_options, items_of
from twinplane.errors import UserError
from twinplane.evaluation.metrics import METRICS
from twinplane.files import write_text
from twinplane.importing import allow_working_folder
from twinplane.pipeline.locations import COMPARE_STUDY
from twinplane.pipeline.platform_check import check_system

HEADER = (
    "# Written by `twinplane compare`, and replaced by its next run unless you delete this line.\n"
)
# By key of the config, the flag and its purpose.
SETTINGS = {
    "time_budget": ("--budget", "minutes on two cores to plan for, or none for the whole study"),
    "classifiers": ("--classifiers", "built-in names or import paths, separated by commas"),
    "repeats": ("--repeats", "random splits of the table"),
    "folds": ("--folds", "folds for tuning"),
    "budget": ("--grid-budget", "how many points of each grid to try"),
    "max_rows": ("--max-rows", "compare on a stratified sample of so many rows"),
    "max_categories": ("--max-categories", "how many categories a column keeps"),
    "test_size": ("--test-size", "the share of rows held out"),
    "metric": ("--metric", "one of " + ", ".join(METRICS)),
    "time_limit": ("--time-limit", "seconds that one cell may take"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, help="a CSV, TSV, Excel, ODS, Parquet, ARFF, KEEL or LIBSVM file"
    )
    parser.add_argument(
        "--out", type=Path, help="the project folder (default: FILE's name + -comparison)"
    )
    parser.add_argument("--cores", default="all", help="cells to compute at a time (default: all)")
    parser.add_argument(
        "--describe",
        action="store_true",
        help="say what was understood and what is planned, and stop",
    )
    add_table_flags(parser)
    study = parser.add_argument_group(
        "the study", "To keep within --budget, a default may be lowered. What you give is kept."
    )
    defaults = yaml.safe_load(COMPARE_STUDY.read_bytes())
    for key, (flag, purpose) in SETTINGS.items():
        default = ",".join(defaults[key]) if key == "classifiers" else defaults[key] or "none"
        study.add_argument(
            flag,
            dest=key,
            metavar="MINUTES" if key == "time_budget" else flag[2:].upper().replace("-", "_"),
            type=lambda text: None if text.lower() == "none" else text,
            default=argparse.SUPPRESS,
            help=f"{purpose} (default: {default})",
        )


def run(args: argparse.Namespace) -> int:
    check_system()
    from twinplane.data.reading import read_table
    from twinplane.pipeline.compare_study import describe_plan, study_for
    from twinplane.pipeline.config.resolve import resolve_config
    from twinplane.pipeline.cost.shape import Shape
    from twinplane.pipeline.execution.pool import Pool
    from twinplane.pipeline.execution.trials import check_imports

    options = given_table_options(args)
    table = read_table(args.file, **options)
    print(table.describe(), flush=True)
    shape = Shape.of(table)
    del table  # its memory is the workers' now

    flags = {key: value for key, value in vars(args).items() if key in SETTINGS}
    allow_working_folder()
    with _naming_flags():
        config = study_for(
            {"name": args.file.stem, "path": str(args.file), **options}, shape, flags
        )
    print(describe_plan(config, shape, flags), flush=True)
    if args.describe:
        return 0
    with closing(Pool()) as pool:
        check_imports(resolve_config(config), pool)
    if args.cores != "all" and not (args.cores.isdecimal() and int(args.cores)):
        raise UserError(f"--cores is a whole number from 1, or all, not {args.cores!r}.")

    folder = args.out or Path(re.sub("[{}]", "", args.file.stem) + "-comparison")
    if any("." in name for name in items_of(flags.get("classifiers") or "")):
        config["import_from"] = [os.path.relpath(Path.cwd(), folder.resolve())]
    _write_project(folder, config)
    with subprocess.Popen(snakemake_command(["--cores", args.cores]), cwd=folder) as snakemake:
        try:
            return 1 if snakemake.wait() else 0
        finally:
            snakemake.terminate()  # a signal may have come to this process alone
            snakemake.wait()


@contextmanager
def _naming_flags() -> Iterator[None]:
    """The config's checks speak of its keys, but the user typed flags."""
    try:
        yield
    except UserError as error:
        key = re.match(r"Config: `(\w+)`", str(error))
        if not key or key[1] not in SETTINGS:
            raise
        rest = str(error)[key.end() :].replace("null", "none")
        raise UserError(SETTINGS[key[1]][0] + rest) from error


def _write_project(folder: Path, config: dict[str, Any]) -> None:
    check_folder(folder, "Choose another folder with --out.")
    if any(place.is_file() for place in (folder, *folder.parents)):
        raise UserError(f"{folder} cannot be a folder: a file is in the way. Change --out.")
    path = folder / "config.yaml"
    if path.exists() and not path.read_bytes().startswith(HEADER.encode()):
        raise UserError(f"{path} is a config of your own. Choose another folder with --out.")
    (dataset,) = config["datasets"]
    for key in {"path", "test_path"} & set(dataset):
        file = Path(dataset[key]).expanduser()
        dataset[key] = os.path.relpath(file.parent.resolve() / file.name, folder.resolve())
    write_text(path, HEADER + yaml.safe_dump(config, sort_keys=False, allow_unicode=True))

"""``twinplane compare``: write a study for one table, and run it."""

import argparse
import os
import re
import subprocess
from contextlib import closing
from pathlib import Path
from typing import Any

import yaml

from twinplane.commands.run import check_folder, snakemake_command
from twinplane.commands.table_flags import add_table_flags, given_table_options, items_of
from twinplane.errors import UserError
from twinplane.experiment.metrics import METRICS
from twinplane.files import write_text
from twinplane.importing import allow_working_folder
from twinplane.pipeline.locations import HOME

STUDY = HOME / "workflow" / "compare.yaml"
HEADER = (
    "# Written by `twinplane compare`, and replaced by its next run unless you delete this line.\n"
)
SETTINGS = {
    "classifiers": "built-in names or import paths, separated by commas",
    "repeats": "random splits of the table",
    "folds": "folds for tuning",
    "test_size": "the share of rows held out",
    "metric": "one of " + ", ".join(METRICS),
    "time_limit": "seconds that one cell may take",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, help="a CSV, TSV, Excel, ODS, Parquet, ARFF, KEEL or LIBSVM file"
    )
    parser.add_argument(
        "--out", type=Path, help="the project folder (default: FILE's name + -comparison)"
    )
    parser.add_argument("--cores", default="all", help="cells to compute at a time (default: all)")
    parser.add_argument("--describe", action="store_true", help="say what was understood, and stop")
    add_table_flags(parser)
    study = parser.add_argument_group("the study")
    defaults = yaml.safe_load(STUDY.read_bytes())
    for name, purpose in SETTINGS.items():
        default = ",".join(defaults[name]) if name == "classifiers" else defaults[name]
        study.add_argument(f"--{name.replace('_', '-')}", help=f"{purpose} (default: {default})")


def run(args: argparse.Namespace) -> int:
    from twinplane.data.reading import read_table
    from twinplane.pipeline.config.resolve import resolve_config
    from twinplane.pipeline.execution.pool import Pool
    from twinplane.pipeline.execution.trials import check_imports

    given = {name: value for name, value in vars(args).items() if value is not None}
    options = given_table_options(args)
    print(read_table(args.file, **options).describe(), flush=True)
    if args.describe:
        return 0

    dataset = {"name": args.file.stem, "path": str(args.file), **options}
    config = yaml.safe_load(STUDY.read_bytes()) | {"datasets": [dataset]}
    config |= {name: given[name] for name in SETTINGS if name in given}
    allow_working_folder()
    resolved = resolve_config(config)
    with closing(Pool()) as pool:
        check_imports(resolved, pool)
    if args.cores != "all" and not (args.cores.isdecimal() and int(args.cores)):
        raise UserError(f"--cores is a whole number from 1, or all, not {args.cores!r}.")
    config |= {k: v for k, v in resolved.items() if k in SETTINGS and k != "classifiers"}

    folder = args.out or Path(re.sub("[{}]", "", args.file.stem) + "-comparison")
    _write_project(folder, config)
    # Classifiers of the user's own lie here, not in the project folder.
    own = any("." in name for name in items_of(args.classifiers or ""))
    modules = filter(None, [os.environ.get("PYTHONPATH"), str(Path.cwd()) if own else None])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(modules)}
    command = snakemake_command(["--cores", args.cores])
    with subprocess.Popen(command, cwd=folder, env=environment) as snakemake:
        return 1 if snakemake.wait() else 0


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

"""``twinplane report``: a finished study's report, tables and scores, from its stored results."""

import argparse
from pathlib import Path

from twinplane.cli.outputs import check_output
from twinplane.errors import UserError
from twinplane.pipeline.locations import PACKAGE_FOLDER, STUDY_FILES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "study",
        metavar="STUDY",
        help="a shipped study's name, such as benchmark, or a study's or a published folder",
    )
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="default: NAME-report")


def run(args: argparse.Namespace) -> int:
    from twinplane.pipeline.stored_study import load_stored, write_study_files

    folder, results, statistics = load_stored(args.study)
    out = args.out or Path(f"{folder.resolve().name}-report")
    _check_folder(out)
    write_study_files(results, statistics, out)
    print(f"Wrote {out / 'report.html'} from {folder}, with its tables, figures and scores.")
    return 0


def _check_folder(out: Path) -> None:
    """A report replaces tables/ and figures/, so it may replace only an earlier report."""
    cure = "Name another folder with --out."
    if out.resolve().is_relative_to(PACKAGE_FOLDER.resolve()):
        raise UserError(f"{out} is inside twinplane's own package. {cure}")
    check_output(out / "report.html", {}, cure)
    origin = out / "provenance.json"
    if origin.is_file() and b'"twinplane":' in origin.read_bytes():
        return
    for name in (*STUDY_FILES["aggregate"], *STUDY_FILES["statistics"], *STUDY_FILES["report"]):
        if (out / name).exists():
            raise UserError(
                f"{out / name} is not from an earlier report, and is in the way. {cure}"
            )

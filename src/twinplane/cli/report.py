"""``twinplane report``: a finished study's report, tables and scores, from its stored results."""

import argparse
from pathlib import Path

from twinplane.cli.outputs import check_output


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
    check_output(out / "report.html", {}, "Name another folder with --out.")
    write_study_files(results, statistics, out)
    print(f"Wrote {out / 'report.html'} from {folder}, with its tables, figures and scores.")
    return 0

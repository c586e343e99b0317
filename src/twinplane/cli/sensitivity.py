"""``twinplane sensitivity``: a finished study's sensitivity figure, for one dataset and noise."""

import argparse
from pathlib import Path

from twinplane.cli.outputs import check_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        type=Path,
        metavar="FOLDER",
        help="a study's results, such as results/default, or a project folder with one study",
    )
    add("--dataset", metavar="NAME", help="needed if the study has several")
    add("--noise", metavar="SETTING", help="by name or number; needed if the study has several")
    add(
        "--classifier",
        action="append",
        default=[],
        metavar="NAME",
        help="may be repeated (default: all that were tuned)",
    )
    add("--out", type=Path, required=True, metavar="FILE", help="a .pdf, .png or .svg file")


def run(args: argparse.Namespace) -> int:
    from twinplane.report.figures.one_sensitivity import write_sensitivity

    check_output(args.out, {})
    caption = write_sensitivity(args.folder, args.dataset, args.noise, args.classifier, args.out)
    print(f"Wrote {args.out}\n{caption}")
    return 0

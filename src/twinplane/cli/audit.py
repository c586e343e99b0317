"""``twinplane audit``: list every labelled row of a table by how suspect its label is."""

import argparse
from pathlib import Path

from twinplane.cli.outputs import check_output
from twinplane.cli.table_flags import add_table_flags, given_table_options
from twinplane.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, help="a CSV, TSV, Excel, ODS, Parquet, ARFF, KEEL or LIBSVM file"
    )
    parser.add_argument(
        "--out", type=Path, help="the CSV file to write (default: FILE's name + -audit.csv)"
    )
    add_table_flags(parser)


def run(args: argparse.Namespace) -> int:
    from twinplane.data.options import Options, check_files
    from twinplane.data.reading import read_any
    from twinplane.labels.findings import audit_table
    from twinplane.labels.sheet import Places, write_sheet
    from twinplane.labels.summary import summarise
    from twinplane.models.twin_forest import TwinForest

    options = given_table_options(args)
    files = check_files(args.file, Options.parse(options))
    out = (args.out or Path(f"{args.file.stem}-audit.csv")).expanduser()
    check_output(out, dict.fromkeys(files, "the table to audit"))
    if out.suffix.lower() != ".csv":
        raise UserError(f"The audit is a CSV file, so end --out in .csv, unlike {out}.")
    table = read_any(args.file, options, for_splitting=False)
    print(table.describe(), end="\n\n", flush=True)
    TwinForest().warm_up(lambda: print("Compiling the trees, this once...\n", flush=True))
    found, places = audit_table(table), Places.of(table, files)
    write_sheet(out, table, found, places)
    print(summarise(table, found, places))
    print(f"\nEvery labelled row, the most suspect first: {out}")
    return 0

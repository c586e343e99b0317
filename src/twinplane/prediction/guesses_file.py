"""The CSV file of predictions."""

import re
from collections.abc import Iterator
from pathlib import Path

from twinplane.data.formats.cells import unique_names
from twinplane.prediction.model import Guesses
from twinplane.prediction.new_rows import NewRows
from twinplane.results.spreadsheet import write_long_csv

DECIMALS = 6
_NEGATIVE = re.compile(r"-[1-9]\d*")


def write_guesses(path: Path, rows: NewRows, classes: list[str], guesses: Guesses) -> None:
    # As text, the class -1 would be guarded like a formula, and no longer match the user's column.
    names = [int(name) if _NEGATIVE.fullmatch(name) else name for name in classes]

    def lines() -> Iterator[list[object]]:
        columns = rows.numbers, *guesses, *rows.identifiers.values()
        for row, number, odds, *identifiers in zip(*columns, strict=True):
            yield [int(row), *identifiers, names[number], *odds.round(DECIMALS).tolist()]

    own = ["row", "prediction", *(f"probability_{name}" for name in classes)]
    carried = unique_names([*own, *rows.identifiers], [])[len(own) :]
    write_long_csv(path, [own[0], *carried, *own[1:]], lines())

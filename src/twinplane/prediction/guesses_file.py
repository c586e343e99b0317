"""The CSV file of predictions."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from twinplane.prediction.model import Guesses
from twinplane.results.spreadsheet import write_long_csv

DECIMALS = 6
_NEGATIVE = re.compile(r"-[1-9]\d*")


def write_guesses(path: Path, rows: np.ndarray, classes: list[str], guesses: Guesses) -> None:
    # As text, the class -1 would be guarded like a formula, and no longer match the user's column.
    names = [int(name) if _NEGATIVE.fullmatch(name) else name for name in classes]

    def lines() -> Iterator[list[object]]:
        for row, number, odds in zip(rows, *guesses, strict=True):
            yield [int(row), names[number], *odds.round(DECIMALS).tolist()]

    write_long_csv(path, ["row", "prediction", *(f"probability_{c}" for c in classes)], lines())

"""The findings as a CSV file, with a line for each row of the user's table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from twinplane.data.table import Table
from twinplane.labels.findings import Findings
from twinplane.results.spreadsheet import write_csv

COLUMNS = ("row", "label", "suggested", "suspicion", "flagged", "outlier", "contradicts", "note")
_PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")


@dataclass(frozen=True)
class Places:
    """Where each row of a table is in the user's files."""

    numbers: list[int]
    file_of_row: list[int]
    files: list[str]

    @classmethod
    def of(cls, table: Table, files: list[Path]) -> "Places":
        assert table.file_rows is not None
        names = [file.name for file in files]
        in_test = np.zeros(len(table.labels), bool) if table.is_test is None else table.is_test
        return cls(
            table.file_rows.tolist(),
            in_test.astype(int).tolist(),
            names if len(set(names)) == len(names) else list(map(str, files)),
        )

    def name(self, position: int, seen_from: int = 0) -> str:
        """The row's number, after its file's name if that is not the file ``seen_from``."""
        file, number = self.file_of_row[position], self.numbers[position]
        return str(number) if file == seen_from else f"{self.files[file]} row {number}"


def write_sheet(path: Path, table: Table, found: Findings, places: Places) -> None:
    header = [*COLUMNS, "file"] if len(places.files) > 1 else COLUMNS
    lines = (line[: len(header)] for line in _lines(table, found, places))
    write_csv(path, header, lines, for_excel=True)


def _lines(table: Table, found: Findings, places: Places) -> Iterator[tuple[object, ...]]:
    # As text, the class -1 would be taken for a formula and get an apostrophe.
    names = [int(name) if _PLAIN_INTEGER.fullmatch(name) else name for name in table.classes]
    for position in found.ranking.tolist():
        label, file = int(table.labels[position]), places.file_of_row[position]
        others = "; ".join(places.name(other, file) for other in found.contradicts[position])
        if unlisted := found.contradictions[position] - len(found.contradicts[position]):
            others += f" and {unlisted} more"
        yield (
            places.numbers[position],
            names[label],
            names[found.suggested[position]],
            round(float(found.suspicion[position]), 4),
            bool(found.flagged[position]),
            bool(found.outlier[position]),
            others,
            found.rare.get(label),
            places.files[file],
        )

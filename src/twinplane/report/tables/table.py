"""One table, written as booktabs LaTeX, Markdown and CSV."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from twinplane.files import write_text
from twinplane.report.escape import markdown
from twinplane.report.labels import split_title
from twinplane.report.tables.booktabs import latex_floats
from twinplane.report.tables.floats import Cell, Line, Tabular, lay_out
from twinplane.results.spreadsheet import write_csv

CsvRow = Mapping[str, object]  # by column
Value = TypeVar("Value", bound=float | None)


class Trace(NamedTuple):
    """The cells of a classifier. None stands for every noise setting, or every dataset."""

    classifier: str
    noise: str | None
    dataset: str | None = None


@dataclass(frozen=True)
class TableEntry:
    text: str = ""
    value: float | str | None = None  # for the CSV, unrounded
    bold: bool = False
    note: str = ""  # a second, smaller line
    tone: str = ""  # how the page shades it: better, worse or flag
    trace: Trace | None = None  # the cells behind a score, which the page leads to

    def traced(
        self, classifier: str, noise: str | None, dataset: str | None = None
    ) -> "TableEntry":
        return replace(self, trace=Trace(classifier, noise, dataset))


NO_SCORE = TableEntry("no score", tone="flag")


def words(text: str, bold: bool = False) -> TableEntry:
    return TableEntry(text, text, bold)


def named(name: str, label: str, bold: bool = False) -> TableEntry:
    """Shown by its label. The CSV keeps the name."""
    return TableEntry(label, name, bold)


def figure(
    value: Value, show: Callable[[Value], str] = str, bold: bool = False, tone: str = ""
) -> TableEntry:
    return TableEntry(show(value), value, bold, tone=tone)


@dataclass(frozen=True)
class ReportTable:
    name: str
    caption: str
    header: list[str]
    rows: list[list[TableEntry]]
    footer: Sequence[list[TableEntry]] = ()
    text_columns: int = 1  # the leading columns that hold words and not numbers
    # Where an entry shows several numbers, the CSV is these records instead, one number a column.
    records: Sequence[CsvRow] = ()
    # What the columns are, such as "Classifier", if LaTeX may make rows of them to save space.
    across: str = ""


def write_table(table: ReportTable, folder: Path) -> list[Path]:
    tex, md, csv = paths = [folder / f"{table.name}.{kind}" for kind in ("tex", "md", "csv")]
    write_text(tex, to_latex(table))
    write_text(md, to_markdown(table))
    header = table.header
    rows: list[list[object]] = [[entry.value for entry in row] for row in table.rows]
    if table.records:
        header, rows = list(table.records[0]), [list(row.values()) for row in table.records]
    write_csv(csv, header, rows, for_excel=True)
    return paths


def to_text(table: ReportTable) -> str:
    """Aligned columns for a terminal."""
    lines = [table.header, *([entry.text for entry in row] for row in table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "".join(
            f"  {text:{'<' if i < table.text_columns else '>'}{widths[i]}}"
            for i, text in enumerate(line)
        )
        for line in lines
    )


def to_markdown(table: ReportTable) -> str:
    def cell(entry: TableEntry) -> str:
        text = f"**{markdown(entry.text)}**" if entry.bold else markdown(entry.text)
        return f"{text}<br>{markdown(entry.note)}" if entry.note else text

    lines = [
        [cell(TableEntry(top, note=below)) for top, below in map(split_title, table.header)],
        [":--" if i < table.text_columns else "--:" for i in range(len(table.header))],
        *([cell(entry) for entry in row] for row in (*table.rows, *table.footer)),
    ]
    body = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    return f"{markdown(table.caption)}\n\n{body}"


def to_latex(table: ReportTable) -> str:
    header = [_cell(TableEntry(top, note=below)) for top, below in map(split_title, table.header)]
    rows, footer = ([list(map(_cell, row)) for row in part] for part in (table.rows, table.footer))
    turned = None
    if table.across:
        top, *turned_rows = map(list, zip(header, *rows, *footer, strict=True))
        turned = Tabular([[Line(table.across)], *top[1:]], turned_rows, [], 1)
    layout = lay_out(Tabular(header, rows, footer, table.text_columns), turned, table.caption)
    return latex_floats(layout, table.name, table.caption)


def _cell(entry: TableEntry) -> Cell:
    return [Line(entry.text, entry.bold), *[Line(entry.note, small=True)] * bool(entry.note)]

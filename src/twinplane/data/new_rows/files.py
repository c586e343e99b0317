"""From a file of new rows to its cells. The model's column names show where the table lies."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from twinplane.data.formats.cells import Cells, unique_names
from twinplane.data.formats.dispatch import read_content
from twinplane.data.formats.layout import cut_columns, first_row, without_footer, without_repeats_of
from twinplane.data.formats.raw_rows import HEAD_ROWS, RawRows
from twinplane.data.new_rows.columns import (
    MissingColumns,
    locate,
    names_by_position,
    under_model_names,
)
from twinplane.data.new_rows.rules import ReadingRules
from twinplane.data.options import Options, check_files
from twinplane.data.spelling import count, fold, listing, quoted
from twinplane.errors import UserError


def read_file(
    path: Path, rules: ReadingRules, given: Mapping[str, Any]
) -> tuple[Cells, str | None]:
    """The model's columns, and their decimal mark where that is certain."""
    (path,) = check_files(path, plain := Options.parse(given))
    errors: list[UserError] = []
    for options in dict.fromkeys(_ways_to_read(path, plain, rules, given)):
        try:
            table, kind = read_content(path, options)
            cells = _find_table(table, options, rules) if isinstance(table, RawRows) else table
            cells = under_model_names(cells, rules)
        except UserError as error:
            errors.append(error)
            continue
        if options.sheet != plain.sheet:
            cells.notices.append(f"Read the sheet {quoted(options.sheet)}, as in training.")
        return cells, options.decimal or ("." if kind == "excel" else None)
    raise min(errors, key=lambda error: _distance(error, rules))


def _ways_to_read(
    path: Path, plain: Options, rules: ReadingRules, given: Mapping[str, Any]
) -> Iterator[Options]:
    """The training file's layout need not be this one's. A way is right if it finds the columns."""
    trained, kind = rules.options, plain.format_of(path)
    # Of several sheets, the reader takes one that names the `target`.
    plain = replace(plain, target=next(iter(rules.features)))
    if kind == "excel":  # its numbers get spelled as its text is expected to be
        plain = replace(plain, decimal=plain.decimal or rules.decimal)
    bases = [plain]
    if kind == trained.format and plain.sheet is None:
        bases.insert(0, replace(plain, sheet=trained.sheet))
    if kind == "csv" and plain.separator is None:
        bases.append(replace(plain, separator=rules.conventions.separator))
        if len(rules.features) == 1:  # there may be no separator to detect
            bases.append(replace(plain, separator="\t"))
    if not trained.header and "header" not in given:
        bases += [replace(base, header=False) for base in bases]
    # UTF-8 comes first: it refuses other text, whereas cp1252 would garble it without a word.
    for encoding in (plain.encoding, plain.encoding or trained.encoding):
        yield from (replace(base, encoding=encoding) for base in bases)


def _distance(error: UserError, rules: ReadingRules) -> float:
    """The error to report is that of the way which got furthest."""
    if isinstance(error, MissingColumns):
        is_lost = len(error.absent) == len(rules.features)
        return len(error.absent) + (is_lost and not rules.options.header)
    # A file that opened, and then showed a fault of its own, had the right layout.
    opened = isinstance(error, _FaultyRows)
    return 0 if opened else len(rules.features) + 2


class _FaultyRows(UserError):
    """The header was found, and what follows it is wrong."""


def _find_table(raw: RawRows, options: Options, rules: ReadingRules) -> Cells:
    notices = list(raw.notices)
    rows = raw.filled_rows()
    if len(rows := rows[raw.numbers[rows] > (options.skip_rows or 0)]) == 0:
        raise UserError(f"{raw.file} has no rows. Export the table again.")
    head = raw.texts(rows[:HEAD_ROWS])
    if options.header:
        first = _header_row(head, rules)
        header = head[first]
        locate(raw.file, unique_names(header, []), rules)
    else:
        first = first_row(raw, rows, head, options)
    if first:
        notices.append(f"Skipped {count(first, 'row')} above the table.")
    top, rows = rows[first], rows[first + options.header :]
    if len(empty := np.setdiff1d(_span(raw, top, rows), raw.numbers[rows])):
        notices.append(f"Skipped {count(len(empty), 'empty row')}: row {listing(empty.tolist())}.")
    try:
        if options.header:
            rows = without_repeats_of(header, raw, rows, notices)
        else:
            header = names_by_position(raw.file, int(raw.widths[top]), rules)
        rows = without_footer(raw, rows, notices, lambda row: _is_a_case(row, header, rules))
        return cut_columns(raw, top, header, rows, notices)
    except UserError as error:
        raise _FaultyRows(str(error)) from None


def _header_row(head: list[list[str]], rules: ReadingRules) -> int:
    names = set(map(fold, rules.features))
    return max(
        range(len(head)),
        key=lambda i: (len(names.intersection(map(fold, head[i]))), sum(map(bool, head[i])) > 1),
    )


def _span(raw: RawRows, top: int, rows: np.ndarray) -> np.ndarray:
    return np.arange(raw.numbers[top] + 1, raw.numbers[rows].max(initial=0))


def _is_a_case(row: list[str], header: list[str], rules: ReadingRules) -> bool:
    """With no class beside it, a row of `average` quality, or Max's, looks like a footer."""
    categories = {fold(name): known for name, known in rules.features.items()}
    cells = [(fold(name), fold(cell)) for name, cell in zip(header, row, strict=False) if cell]
    if len(header) == 1 or (cells and cells[0][1] == "max" and cells[0][0] not in categories):
        return True
    return any(cell in map(fold, categories.get(name) or ()) for name, cell in cells)

"""From a file or a DataFrame to named columns. Scores may have a header of several rows."""

import re
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pandas.api.types import is_integer_dtype

from twinplane.data.formats.cells import TEXT, Cells
from twinplane.data.formats.dispatch import Content, read_content
from twinplane.data.formats.layout import (
    cut_columns,
    first_row,
    rows_with_text,
    without_repeats_of,
)
from twinplane.data.formats.parquet import arrow_cells
from twinplane.data.formats.raw_rows import HEAD_ROWS, RawRows
from twinplane.data.frames import NAME, as_arrow, as_frame
from twinplane.data.options import Options, check_files
from twinplane.data.spelling import count, listing, quoted, tidy
from twinplane.errors import UserError
from twinplane.results.score_files.notation import PLUS_MINUS, bare, is_score, without_markup
from twinplane.results.score_files.vocabulary import is_summary, names_a_role

MAX_CELLS = 10_000_000


@dataclass
class Sheet:
    cells: Cells
    levels: dict[str, list[str]] = field(default_factory=dict)  # of a name, from the top
    titles: list[str] = field(default_factory=list)  # which may say what the scores measure
    has_markup: bool = False


def read_sheet(source: Any, options: Options) -> Sheet:
    if isinstance(source, str | PathLike):
        content = read_content(check_files(Path(source), options)[0], options)
    else:
        content = Content(_frame_cells(source), "parquet")
    table = content.table
    rows = len(table.numbers if isinstance(table, RawRows) else table.rows)
    if (size := rows * len(table.columns)) > MAX_CELLS:
        raise UserError(
            f"{table.file} has {size:,} cells, and the limit is {MAX_CELLS:,}. "
            "Average the repeats first."
        )
    sheet = Sheet(table) if isinstance(table, Cells) else _find_scores(table, options)
    sheet.cells.notices += [
        f"Warning: {idle} does not apply to {content.format} files, and has no effect."
        for idle in content.idle_options(options)
    ]
    return sheet


def _frame_cells(rows: Any) -> Cells:
    """The index names the rows, unless it only numbers them."""
    frame = as_frame(rows)
    if frame.index.name is not None or not is_integer_dtype(frame.index):
        names = [name or "" for name in frame.index.names]
        frame = frame.reset_index(names=names, allow_duplicates=True)
    if frame.columns.nlevels > 1:
        raise UserError(f"{NAME} has several levels of columns. Choose one measure, or stack it.")
    return arrow_cells(NAME, as_arrow(frame))


def _find_scores(raw: RawRows, options: Options) -> Sheet:
    raw = _rejoined(raw) if raw.separator == " " else raw
    notices, rows = list(raw.notices), rows_with_text(raw, options)
    head = raw.texts(rows[:HEAD_ROWS])
    # Names are taken for markup only beside scores that are, since a name may be any text.
    if has_markup := any(not is_score(t) and is_score(bare(t) or "") for r in head for t in r):
        head = [list(map(without_markup, row)) for row in head]
    main = first_row(raw, rows, _undecorated(head), options)
    scored = _score_columns(head[main + 1 :])
    block = _header_block(raw, rows, head, main, scored) if options.header else range(main, main)
    if block.start:
        notices.append(f"Skipped {count(block.start, 'row')} above the table.")
    body = rows[block.stop :]
    for header in raw.texts(rows[block]):
        body = without_repeats_of(header, raw, body, notices)
    body, sections = _without_notes(raw, body, notices)
    names, levels = _merge([head[position] for position in block], scored)
    cells = cut_columns(raw, rows[main], names, body, notices)
    if sections:
        cells.columns.setdefault("section", pa.array(sections, TEXT))
    above = [row for i, row in enumerate(head[: block.stop]) if i < block.start or len(block) > 1]
    return Sheet(cells, levels, [raw.caption, *map(" ".join, above)], has_markup)


def _rejoined(raw: RawRows) -> RawRows:
    """Where spaces separate the cells, they also split ``78.6 ± 0.7`` and ``breast cancer``."""
    rows = raw.filled_rows()
    aside = rf"(?<=[\d%)])\t(?={PLUS_MINUS}|([(\[][\d.,±]+%?[)\]]|[*•◦†v%+])(\t|$))"
    lines = [re.sub(aside, " ", "\t".join(fields)) for fields in raw.texts(rows)]
    records = [re.sub(rf"(?<= )({PLUS_MINUS}|\+)\t", r"\1", line).split("\t") for line in lines]
    width = 1 + np.bincount([n for r in records if (n := sum(map(is_score, r)))] or [0]).argmax()
    if records and len(records[0]) in (width - 1, width):  # with or without a corner
        for record in records[1:]:
            if (extra := len(record) - width) > 0 and not any(map(is_score, record[: extra + 1])):
                record[: extra + 1] = [" ".join(record[: extra + 1])]
    return RawRows.of(raw.file, zip(raw.numbers[rows].tolist(), records, strict=True), " ")


def _undecorated(head: list[list[str]]) -> list[list[str]]:
    """Scores as plain numbers, by which data is told from a header."""
    plain = [[(bare(text) or text).rstrip(" %") for text in row] for row in head]
    # A header may have numbers for names, as in `Dataset, 1, 3` or `, 5%, 10%`.
    for i, row in enumerate(head[:-1]):
        if sum(map(bool, row)) > 1 and any(map(is_score, row)):
            if names_a_role(row[0]) or (not row[0] and all(below[0] for below in head[i + 1 :])):
                plain[i] = [f"name {text}" if is_score(text) else text for text in row]
            elif i == 0 and "%" in row[-1] and "%" not in head[1][-1]:
                plain[i] = row
            break
    return plain


def _score_columns(rows: list[list[str]]) -> list[int]:
    scored = {j for row in rows for j, text in enumerate(row) if is_score(text)}
    return sorted(j for j in scored if j or all(is_score(row[0]) for row in rows if row[0]))


def _header_block(
    raw: RawRows, rows: np.ndarray, head: list[list[str]], main: int, scored: list[int]
) -> range:
    """The main row, with those next to it that also have names over the scores."""

    def names(i: int) -> int:
        is_aligned = not raw.separator or raw.widths[rows[i]] >= raw.extents[rows[main]]
        return is_aligned * sum(bool(bare(head[i][j])) for j in scored if j < len(head[i]))

    start, stop = main, main + 1
    while start > max(0, main - 2) and names(start - 1):
        start -= 1
    while stop < min(len(head) - 1, main + 3) and not any(map(is_score, head[stop])):
        # pandas may give the names of its index a row to themselves.
        is_index = names_a_role(head[stop][0]) or (stop > start + 1 and not head[stop - 1][0])
        if names(stop) < 2 and not (is_index and len(head[stop]) <= min(scored, default=0)):
            break
        stop += 1
    return range(start, stop)


def _merge(block: list[list[str]], scored: list[int]) -> tuple[list[str], dict[str, list[str]]]:
    """One name a column, and the levels of those that have several."""
    block = [row for i, row in enumerate(block) if row not in block[:i]]  # longtable repeats it
    width = max(map(len, block), default=0)
    block = [row + [""] * (width - len(row)) for row in block]
    # The lowest name, unless one above it tells the column's role.
    names = [
        max(reversed(column), key=lambda text: (names_a_role(text), bool(text)))
        for column in zip(*block, strict=True)
    ]
    over = [j for j in scored if j < width and names[j]]
    varied = [row for row in block if len({row[j] for j in over} - {""}) > 1]
    # A name covers the empty cells to its right, as far as the row below it has names.
    for row in varied[:-1]:
        for j in range(1, width):
            row[j] = row[j] or (row[j - 1] if varied[-1][j] and varied[-1][j - 1] else "")
    levels = {j: parts for j in over if (parts := [row[j] for row in varied if row[j]])}
    if (
        len({parts[-1] for parts in levels.values()})
        == len(levels)
        > len({p[0] for p in levels.values()})
    ):
        levels = {j: parts[-1:] for j, parts in levels.items()}  # the rest name groups of them
    for j, parts in levels.items():
        names[j] = tidy(" ".join(parts))
    return names, {names[j]: parts for j, parts in levels.items() if len(parts) > 1}


def _without_notes(
    raw: RawRows, rows: np.ndarray, notices: list[str]
) -> tuple[np.ndarray, list[str]]:
    """The rows that are not headings or notes and, if names recur, the heading over each."""
    is_ragged = raw.widths[rows] != np.bincount(raw.widths[rows], minlength=1).argmax()
    odd = np.flatnonzero(is_ragged | (raw.extents[rows] == 1))
    notes = {}
    for position, row in zip(odd, raw.texts(rows[odd]), strict=True):
        text = next(filter(None, row))
        if not any(map(is_score, row)) or (is_ragged[position] and is_summary(text)):
            notes[position] = text
    if not notes:
        return rows, []
    notices.append(
        f"Skipped, as headings or notes: {listing(list(map(quoted, notes.values())), 3)}."
    )
    kept = np.delete(np.arange(len(rows)), list(notes))
    headings = np.array(["", *notes.values()])[np.searchsorted(list(notes), kept)]
    recur = len(set(headings)) > 1 and len(raw.column(0, rows[kept]).unique()) < len(kept)
    return rows[kept], headings.tolist() if recur else []

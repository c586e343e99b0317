"""From a file to named columns of text. A table of scores may have a header of several rows."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from pandas.api.types import is_integer_dtype

from twinplane.data.formats.cells import TEXT, Cells
from twinplane.data.formats.dispatch import Content
from twinplane.data.formats.layout import (
    cut_columns,
    first_row,
    rows_with_text,
    without_repeats_of,
)
from twinplane.data.formats.parquet import arrow_cells
from twinplane.data.formats.raw_rows import HEAD_ROWS, RawRows
from twinplane.data.frames import NAME, as_arrow, as_frame
from twinplane.data.options import Options
from twinplane.data.spelling import count, listing, quoted, tidy
from twinplane.errors import UserError
from twinplane.results.score_files.notation import (
    bare,
    is_marked_up_score,
    is_score,
    without_markup,
)
from twinplane.results.score_files.vocabulary import is_summary, names_a_role

MAX_CELLS = 10_000_000
_FOOT_ROWS = 10


@dataclass
class Sheet:
    cells: Cells
    levels: dict[str, tuple[str, ...]] = field(default_factory=dict)  # of a name, from the top
    titles: list[str] = field(default_factory=list)  # which may say what the scores measure
    has_markup: bool = False


def frame_content(rows: Any) -> Content:
    """The index names the rows, unless it only numbers them."""
    frame = as_frame(rows)
    if frame.index.name is not None or not is_integer_dtype(frame.index):
        names = [name or "" for name in frame.index.names]
        frame = frame.reset_index(names=names, allow_duplicates=True)
    if frame.columns.nlevels > 1:
        raise UserError(f"{NAME} has several levels of columns. Choose one measure, or stack it.")
    return Content(arrow_cells(NAME, as_arrow(frame)), "parquet")


def read_sheet(path: Path, content: Content, options: Options) -> Sheet:
    table = content.table
    rows = len(table.numbers if isinstance(table, RawRows) else table.rows)
    if (size := rows * len(table.columns)) > MAX_CELLS:
        raise UserError(
            f"{path} has {size:,} cells, and the limit is {MAX_CELLS:,}. Average the repeats first."
        )
    if isinstance(table, Cells):
        sheet = Sheet(table)
    else:
        sheet = _find_scores(_rejoined(table) if table.separator == " " else table, options)
    sheet.cells.notices += [
        f"Warning: {idle} does not apply to {content.format} files, and has no effect."
        for idle in content.idle_options(options)
    ]
    return sheet


def _rejoined(raw: RawRows) -> RawRows:
    """Where spaces separate the cells, they also split ``78.6 ± 0.7`` and ``breast cancer``."""
    rows = raw.filled_rows()
    records = [_attach_asides(fields) for fields in raw.texts(rows)]
    scores = [sum(map(is_score, record)) for record in records]
    width = 1 + int(np.bincount([n for n in scores if n] or [0]).argmax())
    if records and len(records[0]) in (width - 1, width):  # with or without a corner
        for record in records[1:]:
            if (extra := len(record) - width) > 0 and not any(map(is_score, record[: extra + 1])):
                record[: extra + 1] = [" ".join(record[: extra + 1])]
    return RawRows.of(raw.file, zip(raw.numbers[rows].tolist(), records, strict=True), " ")


def _attach_asides(fields: list[str]) -> list[str]:
    joined: list[str] = []
    for text in fields:
        follows_sign = joined and joined[-1].endswith(("±", "+/-", "+-"))
        is_aside = re.match(r"±|\+/?-|[(\[][\d.,±]+%?[)\]]$|[*•◦†v]$|%$", text)
        if follows_sign or (joined and is_aside and is_score(joined[-1])):
            joined[-1] += f" {text}"
        else:
            joined.append(text)
    return joined


def _find_scores(raw: RawRows, options: Options) -> Sheet:
    notices = list(raw.notices)
    rows = rows_with_text(raw, options)
    head = raw.texts(rows[:HEAD_ROWS])
    # Names are taken for markup only beside scores that are, since a name may be any text.
    if has_markup := any(is_marked_up_score(text) for row in head for text in row):
        head = [list(map(without_markup, row)) for row in head]
    main = first_row(raw, rows, _undecorated(head), options)
    block = _header_block(raw, rows, head, main) if options.header else range(main, main)
    if block.start:
        notices.append(f"Skipped {count(block.start, 'row')} above the table.")
    top, body = rows[main], rows[block.stop :]
    for position in block:
        body = without_repeats_of(raw.texts(rows[position : position + 1])[0], raw, body, notices)
    body, sections = _without_notes(raw, body, notices)
    scored = _score_columns(head[block.stop :])
    names, levels, common = _merge([head[position] for position in block], scored)
    cells = cut_columns(raw, top, names, body, notices)
    if sections and "section" not in cells.columns:
        cells.columns["section"] = pa.array(sections, TEXT)
    titles = [raw.caption, *(" ".join(row) for row in head[: block.start]), *common]
    return Sheet(cells, levels, titles, has_markup)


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


def _score_columns(rows: list[list[str]]) -> set[int]:
    scored = {j for row in rows for j, text in enumerate(row) if is_score(text)}
    return {j for j in scored if j or all(is_score(row[0]) for row in rows if row[0])}


def _header_block(raw: RawRows, rows: np.ndarray, head: list[list[str]], main: int) -> range:
    """The main row, with those next to it that also have names over the scores."""
    scored = _score_columns(head[main + 1 :])

    def names(position: int) -> list[str]:
        return [text for j, text in enumerate(head[position]) if j in scored and bare(text)]

    def is_aligned(position: int) -> bool:
        return not raw.separator or raw.widths[rows[position]] >= raw.extents[rows[main]]

    start, stop = main, main + 1
    while start > max(0, main - 2) and is_aligned(start - 1) and names(start - 1):
        start -= 1
    while stop < min(len(head) - 1, main + 3) and not any(map(is_score, head[stop])):
        # pandas may give the name of its index a row to itself.
        names_index = len(head[stop]) == 1 and not head[stop - 1][0]
        names_index &= stop - start > 1 or names_a_role(head[stop][0])
        if not is_aligned(stop) or not (len(names(stop)) > 1 or names_index):
            break
        stop += 1
    return range(start, stop)


def _merge(
    block: list[list[str]], scored: set[int]
) -> tuple[list[str], dict[str, tuple[str, ...]], list[str]]:
    """One name a column, the levels of those that have several, and what all columns share."""
    block = [row for i, row in enumerate(block) if row not in block[:i]]  # longtable repeats it
    if len(block) < 2:
        return (block[0] if block else []), {}, []
    width = max(map(len, block))
    block = [row + [""] * (width - len(row)) for row in block]
    names = [next(filter(None, reversed(column)), "") for column in zip(*block, strict=True)]
    for row in block:
        names = [top if names_a_role(top) else name for top, name in zip(row, names, strict=True)]
    over = [j for j in sorted(scored) if j < width and names[j]]
    varied = [row for row in block if len({row[j] for j in over} - {""}) > 1]
    common = [text for row in block if row not in varied for text in row if text]
    if not varied:
        return names, {}, common
    *uppers, lowest = varied
    # A name covers the empty cells to its right, as far as the row below it has names.
    for row in uppers:
        for j in range(1, width):
            row[j] = row[j] or (row[j - 1] if lowest[j] and lowest[j - 1] else "")
    own = [next((row[j] for row in reversed(varied) if row[j]), "") for j in over]
    if len(set(filter(None, own))) == len(list(filter(None, own))):
        # Two full rows of different names are one long name, or a name over its source.
        is_full = bool(uppers) and len({uppers[-1][j] for j in over}) == len(over)
        for j, name in zip(over, own, strict=True):
            names[j] = f"{uppers[-1][j]} {lowest[j]}".strip() if is_full else name
        return names, {}, common
    levels = {}
    for j in over:
        parts = tuple(row[j] for row in varied if row[j])
        names[j] = tidy(" ".join(parts))
        if len(parts) > 1:
            levels[names[j]] = parts
    return names, levels, common


def _without_notes(
    raw: RawRows, rows: np.ndarray, notices: list[str]
) -> tuple[np.ndarray, list[str]]:
    """The rows that are not headings or notes and, if it matters, the heading over each."""
    if len(rows) == 0:
        return rows, []
    usual = np.bincount(raw.widths[rows]).argmax()
    is_odd = (raw.widths[rows] != usual) | (raw.extents[rows] == 1)
    is_odd[-_FOOT_ROWS:] = True
    positions = np.flatnonzero(is_odd)
    notes, headings, end = {}, {}, len(rows)
    for position, row in reversed(list(zip(positions, raw.texts(rows[positions]), strict=True))):
        first_text, *rest = filter(None, row)
        is_ragged = raw.widths[rows[position]] != usual
        is_prose = not is_score(first_text) and (
            not rest or (is_ragged and not any(map(is_score, rest)))
        )
        at_foot = position == end - 1 > 0
        if is_prose and not rest and not at_foot:
            headings[position] = first_text
        if (is_prose and (at_foot or (is_ragged and not rest))) or (
            is_ragged and is_summary(first_text)
        ):
            notes[position] = first_text
            end -= int(at_foot)
    if notes:
        shown = listing([quoted(notes[position]) for position in sorted(notes)], 3)
        notices.append(f"Skipped, as headings or notes: {shown}.")
    kept = np.delete(np.arange(len(rows)), list(notes))
    firsts = raw.column(0, rows[kept])
    if not headings or len(firsts.unique()) == len(firsts):
        return rows[kept], []
    starts = sorted(headings)
    titles = ["", *(headings[start] for start in starts)]
    return rows[kept], [titles[i] for i in np.searchsorted(starts, kept, side="right")]

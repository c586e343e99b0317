"""CSV and its relatives. Arrow splits a rectangle, and the csv module anything less regular.

pandas would pad a short row, and so hide that its values have shifted.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from twinplane.data.formats.cells import TEXT, lowest_byte, trim
from twinplane.data.formats.raw_rows import HEAD_ROWS, RawRows, Record
from twinplane.data.options import Options, check_shape, option
from twinplane.errors import UserError

# On a tie the earlier wins: commas also occur inside numbers, and spaces inside anything.
_SEPARATORS = "\t;|,"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_PIECE = 1 << 18  # characters; decoding a large file at once takes three times as long
_LONGEST_FIELD = 1 << 24
_QUOTED = r'"(?:[^"]++|"")*+"'


def read_delimited(file: str, stream: TextIO, options: Options) -> RawRows:
    first = 1 + sum(1 for _ in islice(stream, options.skip_rows or 0))
    head = list(islice(stream, HEAD_ROWS))
    hint = _EXCEL_HINT.fullmatch(head[0]) if head else None
    if hint:
        head = head[1:]  # Excel shows no row for it
    separator = options.separator or (hint[1] if hint else _detect_separator(head))
    pieces = ["".join(head), *iter(lambda: stream.read(_PIECE), "")]
    widths = _widths(head, separator)
    check_shape(file, 1, max(widths, default=1))
    width = max(widths, key=widths.__getitem__, default=1)
    raw = _rectangle(file, pieces, separator, width, first)
    raw = raw or _split(file, "".join(pieces), separator, first)
    if separator == "\t" and _is_ragged(raw):
        text = re.sub(r"(?m)^\t+|\t+(?=\t|$)", "", "".join(pieces))
        aligned = _split(file, text, separator, first)
        if not _is_ragged(aligned):
            aligned.notices = ("Several tabs in a row are read as one.",)
            return aligned
    return raw


def _widths(head: Iterable[str], separator: str) -> Counter[int]:
    """How many rows have each number of fields, from two up."""
    if separator == " ":
        head = (line.strip().replace("\t", " ") for line in head)
    try:
        rows = csv.reader(head, delimiter=separator, skipinitialspace=True)
        return Counter(len(row) for row in rows if len(row) > 1)
    except csv.Error:  # a field of absurd length, as a wide table makes when split wrongly
        return Counter()


def _detect_separator(head: list[str]) -> str:
    """The one that splits the most rows into the same number of fields."""

    def agreeing_rows(separator: str) -> int:
        return max(_widths(head, separator).values(), default=0)

    best = max(_SEPARATORS, key=agreeing_rows)
    return " " if agreeing_rows(" ") > 4 * agreeing_rows(best) else best


def _is_ragged(raw: RawRows) -> bool:
    """Whether the rows differ in length, apart from titles, notes and trailing separators."""
    rows = np.flatnonzero(raw.extents > 1)[1:]
    return len(rows) > 0 and raw.extents[rows].max() > raw.widths[rows].min()


def _rectangle(
    file: str, pieces: list[str], separator: str, width: int, first: int
) -> RawRows | None:
    """The usual file: one width but for titles and notes, and no quote padded or left open."""
    if separator == " " or not separator.isascii() or not any(pieces):
        return None
    names, asides = list(map(str, range(width))), list[Record]()

    def set_aside(row: Any) -> str:
        asides.append((first + row.number - 1, row.text.split(separator)))
        has_quotes = '"' in row.text or any(text.lstrip()[:1] == "'" for text in asides[-1][1])
        return "error" if has_quotes or len(asides) > HEAD_ROWS else "skip"

    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(pa.array(pieces, TEXT).buffers()[2]),
            pyarrow.csv.ReadOptions(
                use_threads=False, block_size=max(1 << 20, 4096 * width), column_names=names
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, TEXT)),
        )
    except pa.ArrowInvalid:
        return None
    check_shape(file, *table.shape)
    columns = [trim(column.combine_chunks()) for column in table.columns]
    if any(map(_has_odd_quotes, columns)):
        return None
    numbers = first + np.delete(np.arange(len(table) + len(asides)), [n - first for n, _ in asides])
    raw = RawRows(file, columns, numbers, np.full(len(table), width), separator)
    return raw.with_rows_of(RawRows.of(file, asides)) if asides else raw


def _has_odd_quotes(column: pa.Array) -> bool:
    may_have = lowest_byte(column) <= ord("'")
    return may_have and bool(pc.any(pc.match_substring_regex(column, "^'|[\"\n]")).as_py())


def _split(file: str, text: str, separator: str, first: int) -> RawRows:
    ends = r" \t" if separator == " " else re.escape(separator)
    start = rf"(?<![^{ends}\n]) *+"
    if separator == " ":
        text = re.sub(rf"(?m)({start}{_QUOTED})|[ \t]+$|(\t)", _aligned_with_spaces, text)
    elif '" ' in text:  # the csv module takes padding before a quoted field, but not after it
        text = re.sub(rf"{start}({_QUOTED}) *", r"\1", text)
    # Weka and MATLAB put fields in single quotes. An apostrophe that never closes is text.
    if "'" in text and re.search(f"{start}'", text) and not re.search(f'{start}"', text):
        with suppress(UserError):
            rows = list(_records(file, text, separator, first, quotechar="'", escapechar="\\"))
            if len(rows) >= text.count("\n"):
                return RawRows.of(file, rows, separator)
    return RawRows.of(file, _records(file, text, separator, first), separator)


def _aligned_with_spaces(match: re.Match[str]) -> str:
    """A quoted field stays, a tab is a space, and the end of a line has none."""
    return match[1] or (" " if match[2] else "")


def _records(file: str, text: str, separator: str, number: int, **quotes: Any) -> Iterator[Record]:
    lines = (line[0] for line in re.finditer(r".*\n|.+", text))
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_FIELD))
    try:
        for row in csv.reader(
            lines, delimiter=separator, skipinitialspace=True, strict=True, **quotes
        ):
            yield number, row
            number += 1
    except csv.Error as error:
        raise UserError(
            f"{file}, row {number} has a quotation mark out of place ({error}). Close or remove "
            f"it. If fields are not separated by {separator!r}, set {option('separator')}."
        ) from error

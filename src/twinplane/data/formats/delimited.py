"""CSV and its relatives, parsed by Arrow."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, TextIO

import numpy as np
import pyarrow as pa
import pyarrow.csv

from twinplane.data.formats.cells import TEXT, bytes_of, trim
from twinplane.data.formats.quoting import ASCII_SEPARATOR, standardized, with_double_quotes
from twinplane.data.formats.raw_rows import HEAD_ROWS, RawRows, Record
from twinplane.data.options import MAX_VALUES, Options, check_shape, option
from twinplane.errors import UserError

# On a tie the earlier wins: commas also occur inside numbers, and spaces inside anything.
_SEPARATORS = "\t;|,"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_PIECE = 1 << 18  # characters; decoding a large file at once takes three times as long


def read_delimited(file: str, stream: TextIO, options: Options) -> RawRows:
    skipped = sum(1 for _ in islice(stream, options.skip_rows or 0))
    head = list(islice(stream, HEAD_ROWS))
    hint = _EXCEL_HINT.fullmatch(head[0]) if head else None
    if hint:
        head = head[1:]  # Excel shows no row for it
    separator = options.separator or (hint[1] if hint else _detect_separator(head))
    check_shape(file, 1, _usual_width(head, separator))
    pieces = ["".join(head), *iter(lambda: stream.read(_PIECE), "")]
    if any("'" in piece for piece in pieces):
        pieces = [with_double_quotes("".join(pieces), separator)]
    raw = _read(file, pieces, separator, skipped, merge_runs=separator == " ")
    if separator == "\t" and _is_ragged(raw):
        aligned = _read(file, pieces, separator, skipped, merge_runs=True)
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


def _usual_width(head: Iterable[str], separator: str) -> int:
    return next((width for width, _ in _widths(head, separator).most_common(1)), 1)


def _detect_separator(head: list[str]) -> str:
    """The one that splits the most rows into the same number of fields."""

    def agreeing_rows(separator: str) -> int:
        return max(_widths(head, separator).values(), default=0)

    best = max(_SEPARATORS, key=agreeing_rows)
    return " " if agreeing_rows(" ") > 4 * agreeing_rows(best) else best


def _is_ragged(raw: RawRows) -> bool:
    """Whether the rows differ in length, apart from titles, notes and trailing separators."""
    rows = raw.filled_rows()
    rows = rows[raw.extents[rows] > 1][1:]
    return len(rows) > 0 and raw.extents[rows].max() > raw.widths[rows].min()


def _read(file: str, pieces: list[str], separator: str, skipped: int, merge_runs: bool) -> RawRows:
    """Most text is standard as it is, and finding that out by parsing it is the quickest way."""
    if not merge_runs and separator.isascii():
        with suppress(pa.ArrowInvalid, csv.Error):
            raw, has_odd_quotes = _parse(file, pieces, separator, skipped)
            if not has_odd_quotes:
                return raw
    text = standardized(file, "".join(pieces), separator, skipped, merge_runs)
    try:
        raw, _ = _parse(
            file, [text], separator if separator.isascii() else ASCII_SEPARATOR, skipped
        )
    except (pa.ArrowInvalid, csv.Error) as error:
        raise UserError(
            f"{file} has a row of absurd length ({error}). If it is a table, set "
            f"{option('separator')} or {option('format')}."
        ) from error
    raw.separator = separator
    return raw


def _parse(file: str, pieces: list[str], separator: str, skipped: int) -> tuple[RawRows, bool]:
    """The rows, and whether a quote may have been padded or left open."""
    if not any(pieces):
        return RawRows.of(file, [], separator), False
    head = (line[0] for line in islice(re.finditer(r".+\n?", pieces[0]), HEAD_ROWS))
    names = [str(position) for position in range(_usual_width(head, separator))]
    if sum(map(len, pieces)) > MAX_VALUES:  # a value takes a character at least
        check_shape(file, sum(piece.count("\n") for piece in pieces), len(names))
    lines: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        """Titles, notes and faulty rows, whose widths are not the table's."""
        lines[row.number] = row.text
        return "skip"

    table = pyarrow.csv.read_csv(
        pa.BufferReader(pa.array(pieces, TEXT).buffers()[2]),
        pyarrow.csv.ReadOptions(
            use_threads=False, column_names=names, block_size=max(1 << 20, 4096 * len(names))
        ),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, TEXT)),
    )
    has_odd_quotes = any('"' in line for line in lines.values()) or (
        any('"' in piece for piece in pieces) and any(map(_has_quote_or_break, table.columns))
    )
    numbers = np.delete(np.arange(table.num_rows + len(lines) + 1), [0, *lines]) + skipped
    columns = [pa.chunked_array(list(map(trim, column.chunks)), TEXT) for column in table.columns]
    raw = RawRows(file, columns, numbers, np.full(len(numbers), len(names)), separator)
    if lines:
        others: Iterable[Record] = (
            (skipped + number, next(csv.reader([line], delimiter=separator), []))
            for number, line in lines.items()
        )
        raw = raw.with_rows_of(RawRows.of(file, others))
    return raw, has_odd_quotes


def _has_quote_or_break(column: pa.ChunkedArray) -> bool:
    return any(
        (content == ord(sign)).any()
        for content in map(bytes_of, column.chunks)
        if content.min(initial=255) <= ord('"')
        for sign in '"\n'
    )

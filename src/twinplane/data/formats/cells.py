"""What every format is read into: named columns of text or numbers, not yet interpreted."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twinplane.data.conventions import Conventions
from twinplane.data.options import Options, option
from twinplane.data.spelling import MISSING, fold, listing, quoted, tidy
from twinplane.errors import UserError, did_you_mean

TEXT = pa.large_string()
SAVED_INDEX = "a saved index"
_PADDING = " \t\r\n\u00a0\u200b\u200e\u200f\u202f\u3000\ufeff"


@dataclass
class Cells:
    """Columns, with enough of their origin to point at any cell in a message."""

    file: str
    columns: dict[str, pa.Array]  # TEXT or float64
    rows: np.ndarray  # numbered as an editor or a spreadsheet shows them
    notices: list[str] = field(default_factory=list)
    target: str | None = None  # if the format says which it is
    target_reason: str = "as the source lists it"
    categorical: set[str] = field(default_factory=set)  # columns whose numbers are codes
    # Types that the file itself states. In its text and categories, only a null is missing.
    declared: dict[str, Literal["numbers", "text", "categories"]] = field(default_factory=dict)
    unwanted: dict[str, str] = field(default_factory=dict)  # columns that are no features, and why
    separator: str | None = None  # of delimited text
    absent_is_zero: bool = False  # of sparse formats
    test_file: str = ""
    is_test: np.ndarray | None = None
    conventions: Conventions = field(default_factory=Conventions)

    @property
    def is_training(self) -> np.ndarray:
        return np.ones(len(self.rows), bool) if self.is_test is None else ~self.is_test

    def is_verbatim(self, name: str) -> bool:
        """Whether the column's values stand as they are, with no spellings to merge."""
        return self.declared.get(name) in ("text", "categories")

    def place(self, position: int) -> str:
        in_test = self.is_test is not None and self.is_test[position]
        return f"{self.test_file if in_test else self.file}, row {self.rows[position]}"

    def find(self, wanted: str, role: str) -> str:
        """The column that an option names: exactly, loosely, or by its number from 1."""
        if wanted in self.columns:
            return wanted
        for key in (fold(wanted), f"column {wanted}"):
            if len(matches := [name for name in self.columns if fold(name) == key]) > 1:
                raise UserError(
                    f"{self.file}: {option(role)} could mean {listing(matches)}. Spell it exactly."
                )
            if matches:
                return matches[0]
        if wanted.isdecimal() and 1 <= int(wanted) <= len(self.columns):
            return list(self.columns)[int(wanted) - 1]
        raise UserError(
            f"{self.file} has no column {quoted(wanted)} for {option(role)}."
            f"{did_you_mean(wanted, self.columns)}"
        )

    def only(self, mask: np.ndarray) -> Self:
        return replace(
            self,
            columns={name: column.filter(mask) for name, column in self.columns.items()},
            rows=self.rows[mask],
            is_test=None if self.is_test is None else self.is_test[mask],
        )

    def with_test_rows(self, test: "Cells", dropped: set[str]) -> Self:
        """Both files as one, so that a column has one type and one set of categories."""
        theirs = {fold(name): column for name, column in test.columns.items()}
        ours = dict(self.columns)
        if self.absent_is_zero:
            extra = [name for name in test.columns if name not in ours]
            ours |= dict.fromkeys(extra, pa.array(np.zeros(len(self.rows))))
        joined = {}
        for name, column in ours.items():
            other = test.columns.get(name, theirs.get(fold(name)))
            if other is None and test.absent_is_zero:
                other = pa.array(np.zeros(len(test.rows)))
            elif other is None and (name in dropped or name in self.unwanted):
                other = pa.nulls(len(test.rows), column.type)
            elif other is None:
                raise UserError(
                    f"{test.file} lacks the column {quoted(name)} of {self.file}. "
                    f"Add it, or leave it out with {option('drop')}."
                )
            if other.type != column.type:
                column, other = column.cast(TEXT), other.cast(TEXT)
            joined[name] = pa.concat_arrays([column, other])
        notices = self.notices + [f"Test file: {notice}" for notice in test.notices]
        known = set(map(fold, ours))
        if extra := [name for name in test.columns if fold(name) not in known]:
            notices.append(f"Left out, only in the test file: {listing(extra)}.")
        declared_too = set(map(fold, test.declared))
        return replace(
            self,
            columns=joined,
            declared={n: kind for n, kind in self.declared.items() if fold(n) in declared_too},
            rows=np.concatenate([self.rows, test.rows]),
            notices=notices,
            test_file=test.file,
            is_test=np.repeat([False, True], [len(self.rows), len(test.rows)]),
        )


def bytes_of(texts: pa.Array) -> np.ndarray:
    """The UTF-8 of all cells, end to end."""
    return np.frombuffer(texts.buffers()[2] or b"", np.uint8)


def trim(texts: pa.Array) -> pa.Array:
    # Most columns have no byte that could be padding, and looking is far quicker than trimming.
    content = bytes_of(texts).view(np.int8)  # past ASCII, bytes are negative
    return texts if content.min(initial=127) > ord(" ") else pc.utf8_trim(texts, _PADDING)


def as_mask(flags: pa.Array) -> np.ndarray:
    filled = flags.fill_null(False) if flags.null_count else flags
    if len(filled) == 0:
        return np.zeros(0, bool)
    # NumPy unpacks Arrow's bits several times faster than to_numpy does.
    bits = np.unpackbits(np.frombuffer(filled.buffers()[1], np.uint8), bitorder="little")
    return bits[filled.offset :][: len(filled)].view(bool)


def blank_missing(column: pa.Array, options: Options, verbatim: bool = False) -> pa.Array:
    """Make a null of every way to write that a value is missing."""
    if column.type != TEXT:
        return pc.if_else(pc.is_nan(column), pa.scalar(None, column.type), column)
    named = [word.strip() for word in options.missing]
    words = [word.lower() for word in (*named, *(() if verbatim else MISSING)) if word]
    starts = np.frombuffer(column.buffers()[1], np.int64)[column.offset :][: len(column) + 1]
    present = (starts[1:] > starts[:-1]) & as_mask(column.is_valid())
    # Comparing every cell would cost as much as parsing the file. Most columns have no byte as
    # high as a word needs, and in the others few cells end as a word does.
    content, spellings = bytes_of(column), [w.encode() for w in (*words, *map(str.upper, words))]
    if present.any() and content.max() >= min(map(max, spellings), default=256):
        is_last_byte = np.isin(np.arange(256), [spelling[-1] for spelling in spellings])
        suspects = present & is_last_byte.take(content.take(starts[1:] - 1))
        values = column.filter(suspects)
        is_missing = as_mask(pc.is_in(pc.utf8_lower(values), pa.array(words, TEXT)))
        if verbatim:  # where a and A are two values, naming one leaves the other
            exact = pc.is_in(values, pa.array(named, TEXT))
            others = pc.is_in(pc.utf8_lower(values), pc.utf8_lower(values.filter(exact)))
            is_missing &= as_mask(exact) | ~as_mask(others)
        present[suspects] = ~is_missing
    # The text is shared with ``column``; only the marks of what is present are new.
    marks = pa.array(np.concatenate([np.zeros(column.offset, bool), present])).buffers()[1]
    buffers = [marks, *column.buffers()[1:]]
    return pa.Array.from_buffers(TEXT, len(column), buffers, offset=column.offset)


def first_values(column: pa.Array, most: int) -> pa.Array:
    """The first values that are not missing, without copying the rest."""
    start = column[: 2 * most].drop_null()
    return (start if len(start) >= most else column.drop_null())[:most]


def unique_names(header: list[str], notices: list[str]) -> list[str]:
    """Tidied names, of which the second ``x`` becomes ``x (2)``."""
    names, seen, repeated = [], Counter[str](), []
    for position, cell in enumerate(header, 1):
        name = base = tidy(cell) or f"column {position}"
        while seen[name]:
            seen[base] += 1
            name = f"{base} ({seen[base]})"
        seen[name] = 1
        names.append(name)
        if name != base:
            repeated.append(name)
    if repeated:
        notices.append(f"Renamed, since an earlier column has the name: {listing(repeated)}.")
    return names

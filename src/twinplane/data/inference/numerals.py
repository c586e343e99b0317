"""Numbers as people write them: decimal commas, thousands marks, currency signs and units."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twinplane.data.formats.cells import TEXT, as_mask, blanked, first_values

# What a column of whole numbers with thousands points would look like throughout.
_MAYBE_THOUSANDS = r"^[-+]?(\d{1,3}|[1-9]\d{0,2}\.\d{3})$"
_UNIT = re.compile(
    r"-?([A-Z]{0,2}[$€£¥₹]|(?:EUR|USD|GBP|CHF)) ?-?[\d.,]+"
    r"|[-+]?(?:[\d.,]|(?<=\d) (?=\d{3}))*\d"
    r"( ?(?:[%$€£¥₹]|°[CF]?|[^\W\d]{1,5}(?:/[^\W\d]{1,5}[23]?)?)| [^\W\d]{1,9}[23]?)"
)
SCALES = ("k", "K", "m", "M", "B", "bn", "mn")
LARGEST = 1e150  # beyond it, a variance overflows
_SAMPLE = 200


@dataclass
class Readings:
    """A column's values under each decimal mark; NaN where a cell is not a number."""

    point: np.ndarray
    comma: np.ndarray
    unit: str = ""

    def under(self, mark: str) -> np.ndarray:
        return self.comma if mark == "," else self.point

    @cached_property
    def evident_mark(self) -> str | None:
        """The mark under which more cells are numbers, if there is one."""
        more_by_point = np.count_nonzero(np.isnan(self.comma)) - np.count_nonzero(
            np.isnan(self.point)
        )
        return None if more_by_point == 0 else "." if more_by_point > 0 else ","

    @property
    def is_ambiguous(self) -> bool:
        """Whether some cell, such as 1.234, is a different number under each mark."""
        return self.point is not self.comma and not np.isnan(self.comma[self.disagreements()]).all()

    def disagreements(self) -> np.ndarray:
        return np.flatnonzero((self.point != self.comma) & ~np.isnan(self.point))


def read_numbers(column: pa.Array, decimal: str | None, unit: str = "") -> Readings:
    """``unit`` is the one that cells may carry. Without it, any that most of them share."""
    if column.type != TEXT:
        values = _floats(column)
        return Readings(values, values)
    sample = first_values(column, _SAMPLE)
    if decimal != "," and (plain := _plain(column, sample)):
        return plain
    encoded = column.dictionary_encode()
    texts = _standard_signs(encoded.dictionary)
    if unit := unit or _shared_unit(_standard_signs(sample).to_pylist()):
        texts = pc.utf8_trim_whitespace(pc.replace_substring(texts, unit, ""))
    codes = encoded.indices.fill_null(-1).to_numpy()
    point, comma = (np.append(_floats(_parse(texts, mark)), np.nan).take(codes) for mark in ".,")
    return Readings(point, comma, unit)


def _standard_signs(texts: pa.Array) -> pa.Array:
    """Plain digits and spaces, and a hyphen in front for any way to write a minus."""
    texts = pc.replace_substring(pc.utf8_normalize(texts, "NFKC"), "\u2212", "-")
    in_accounts = r"^\(([$€£¥₹].*|.*[.,].*)\)$|^(\d.*[.,]\d+)-$"
    return pc.replace_substring_regex(texts, in_accounts, r"-\1\2")


def _plain(column: pa.Array, sample: pa.Array) -> Readings | None:
    """The usual column, which Arrow reads in one pass and which has no second meaning."""
    try:
        sample.cast(pa.float64())  # a cast that fails is slow, so try a few first
        values = _floats(column.cast(pa.float64()))
    except pa.ArrowInvalid:
        return None
    if not any(as_mask(pc.match_substring(part, ".")).any() for part in (sample, column)):
        return Readings(values, values)
    for part in (sample, column):
        if not pc.all(pc.match_substring_regex(part, _MAYBE_THOUSANDS)).as_py():
            return Readings(values, np.broadcast_to(np.nan, len(values)))
    return None


def _parse(texts: pa.Array, mark: str) -> pa.Array:
    thousands = f"[{',' if mark == '.' else '.'} '’]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({thousands}\d{{3}})+)"
    pattern = rf"(?i)^[-+]?(({whole}([{mark}]\d*)?|[{mark}]\d+)(e[-+]?\d+)?|inf|infinity|∞)$"
    texts = blanked(texts, ~as_mask(pc.match_substring_regex(texts, pattern)))
    texts = pc.replace_substring_regex(texts, rf"{thousands}|^\+", "")
    return pc.replace_substring(pc.replace_substring(texts, ",", "."), "∞", "inf").cast("float64")


def _shared_unit(sample: list[str]) -> str:
    """The one sign or unit that most cells carry, as in $5, 5% or 5 kg."""
    units = [(m[1] or m[2]).strip() for text in sample if (m := _UNIT.fullmatch(text))]
    shared = len(set(units)) == 1 and len(units) > len(sample) / 2
    # In 5k beside 800, the letter is part of the number.
    return units[0] if shared and (len(units) == len(sample) or units[0] not in SCALES) else ""


def _floats(column: pa.Array) -> np.ndarray:
    return column.to_numpy(zero_copy_only=False)


def declared_missing(words: tuple[str, ...]) -> np.ndarray:
    """The numbers among ``words``, so that -999 also matches -999.0, and -9,9 a workbook's -9.9."""
    with_comma = pa.array([word for word in words if "," in word], TEXT)
    numbers = _parse(pa.array(words, TEXT), "."), _parse(with_comma, ",")
    return _floats(pa.concat_arrays(numbers).drop_null())

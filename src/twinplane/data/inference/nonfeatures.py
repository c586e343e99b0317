"""Columns that say which row this is, or when, and nothing that would hold for a new row."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from twinplane.data.formats.cells import TEXT, as_mask, first_values
from twinplane.data.spelling import words_of

IDENTIFIERS = "identifiers or free text"
REPEATED_IDENTIFIERS = "identifiers that repeat"
DATES = "dates"
MANY = 20  # more distinct values than a list of codes usually has

_ID_WORDS = {"id", "uuid", "guid", "identifier", "mrn"}
_WEAK_ID_WORDS = {"index", "idx", "key", "no", "nr", "number", "row", "case", "patient", "subject"}
_INDEX_NAMES = {"index", "idx", "key", "no", "nr", "row", "case", "level0"}
# Whole names, since `lipid`, `platelet_number` and `cost_per_patient` are measurements.
_ID_NAME = re.compile(
    r"patient|subject|participant|ssn|[epsu]id|(patient|subject|participant|person|case|record|row"
    r"|sample|serial|customer|cust|client|user|member|student|employee|emp|passenger|account|order"
    r"|invoice|transaction|loan|policy|phone)(code)?(id|no|nr|num|number|key)"
)
_DATE_WORDS = {"date", "datetime", "timestamp", "dob", "datum"}
_TIME_WORDS = {"at", "time", "ts", "created", "updated"}
_FRACTION = r"^[-+]?\d*[.,]\d*[1-9]\d*$"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_CLOCK = r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(z|utc|gmt|[-+]\d\d:?(\d\d)?)?"
_DAY = "|".join(
    (
        r"\d{4}[-/.]\d\d?[-/.]\d\d?",
        r"\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})",
        r"(19|20)\d\d[-/](0\d|1[0-2])",
        rf"\d\d?(st|nd|rd|th|\.)?[- /]?{_MONTH}[- /,]*\d{{2,4}}",
        rf"{_MONTH}[- ](\d\d?(st|nd|rd|th)?,? )?\d{{4}}",
        rf"{_MONTH}-\d\d",
        r"\d{4}年\d\d?月\d\d?日",
    )
)
_DATE = re.compile(rf"([a-z]{{3,9}},? )?({_DAY})([t ,]+{_CLOCK})?|{_CLOCK}", re.IGNORECASE)


def dates_as_text(column: pa.Array) -> bool:
    if column.type != TEXT:
        return False
    if not any(map(_DATE.fullmatch, first_values(column, 50).to_pylist())):
        return False
    present = column.drop_null()
    sample = present.take(np.arange(0, len(present), max(1, len(present) // 50))).to_pylist()
    return sum(bool(_DATE.fullmatch(text)) for text in sample) > 0.8 * len(sample)


def has_identifiers_name(name: str) -> bool:
    words = words_of(name)
    return bool(
        _ID_WORDS.intersection(words[:1] + words[-1:]) or _ID_NAME.fullmatch("".join(words))
    )


def named_identifier(name: str, column: pa.Array) -> str | None:
    """Why a column such as ``patient_id`` is left out. One of fractions is a measurement."""
    if not has_identifiers_name(name):
        return None
    distinct, present = pc.count_distinct(column).as_py(), len(column) - column.null_count
    if as_mask(pc.match_substring_regex(column.cast(TEXT), _FRACTION)).sum() > present / 2:
        return None
    if distinct > 0.9 * present:
        return IDENTIFIERS
    return REPEATED_IDENTIFIERS if distinct > MANY else None


def padded_codes(column: pa.Array) -> bool:
    """Postcodes and account numbers: five digits or more, of one length, some with a leading 0."""
    if column.type != TEXT:
        return False
    for part in (first_values(column, 10), column):
        if not pc.all(pc.ascii_is_decimal(part)).as_py():
            return False
    if not pc.any(pc.starts_with(column, "0")).as_py():
        return False
    shortest, longest = pc.min_max(pc.binary_length(column)).as_py().values()
    return shortest == longest >= 5


def judge_text(column: pa.DictionaryArray) -> str | None:
    distinct, present = len(column.dictionary), len(column) - column.null_count
    return IDENTIFIERS if distinct > max(MANY, present / 2) or distinct == present > 5 else None


def judge_numbers(name: str, values: np.ndarray) -> str | None:
    """``values`` has no NaN."""
    words = words_of(name)
    # Spreadsheet serials from 1927 on, 20240131 and Unix times all exceed this.
    if not _DATE_WORDS.isdisjoint(words) and words[-2:] != ["to", "date"] and values.min() > 10_000:
        return DATES
    if not _TIME_WORDS.isdisjoint(words[-1:]) and any(
        values.min() > 1e9 * ticks and values.max() < 2.2e9 * ticks for ticks in (1, 1000)
    ):
        return DATES  # Unix times from 2001 to 2039, in seconds or milliseconds
    if not _are_whole(values):
        return None
    # Pay may lie in the same range, but a table seldom runs in its order.
    is_ordered = (np.diff(values) >= 0).all() or (np.diff(values) <= 0).all()
    if may_be_date_serials(values) and is_ordered:
        return DATES
    month, day = values // 100 % 100, values % 100
    if ((values > 19e6) & (values < 21e6) & (abs(month - 6.5) < 6) & (abs(day - 16) < 16)).all():
        return DATES
    span = values.max() - values.min() + 1
    is_counter = len(values) >= MANY and len(values) <= span <= 1.25 * len(values)
    # Measurements can all differ by chance, but then they seldom rise row by row.
    is_named = "".join(words) in _INDEX_NAMES or (
        not _WEAK_ID_WORDS.isdisjoint(words[-1:]) and bool((np.diff(values) > 0).all())
    )
    return (
        IDENTIFIERS if (is_counter or is_named) and len(np.unique(values)) == len(values) else None
    )


def _are_whole(values: np.ndarray) -> bool:
    return all(np.array_equal(part, np.round(part)) for part in (values[:100], values))


def may_be_date_serials(values: np.ndarray) -> bool:
    """Whole numbers that a spreadsheet would show as dates from 1990 to 2039."""
    return _are_whole(values) and values.min() >= 32_874 and values.max() < 51_136


def may_be_identifiers(values: np.ndarray, is_first: bool) -> bool:
    """Long whole numbers that seldom repeat, and that lead the table or rise down it."""
    if not _are_whole(values) or not (is_first or (values[1:] >= values[:-1]).all()):
        return False
    return np.median(values) >= 100_000 and len(np.unique(values)) > 0.8 * len(values)

"""Which columns are numbers, which are categories and which are left out."""

from collections import defaultdict

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from twinplane.data.formats.cells import Cells, as_mask, blank_missing
from twinplane.data.inference import nonfeatures
from twinplane.data.inference.categories import categorize, with_gaps_named
from twinplane.data.inference.numerals import LARGEST, Readings, declared_missing, read_numbers
from twinplane.data.options import Options, check_shape, option
from twinplane.data.spelling import EMPTY, count, listing, quoted
from twinplane.errors import UserError

_MEASURE = r"^[-+<>]? ?[$€£¥₹]?\d[\d.,]*( [^\d ]+|[%$€£¥₹])?$"
_FEW = 10  # levels of a scale
_ONE_VALUE = "one value and gaps"
_CURES = {
    _ONE_VALUE: "; if a gap means no, fill it in",
    nonfeatures.DATES: f"; {option('keep')} overrides this",
    nonfeatures.IDENTIFIERS: f"; {option('keep')} overrides this",
    nonfeatures.REPEATED_IDENTIFIERS: f"; {option('groups')} keeps such rows together in splits",
}
# Each is said once, of all the columns that it fits.
_STORED_AS_TEXT = (
    "Stored as text, but read as numbers since they hold many different ones: {}. "
    f"Name any that are codes in {option('categorical')}."
)
_IF_SO = f"If so, leave them out with {option('drop')}."
_MAY_BE_DATES = f"Read as numbers, but may be a spreadsheet's dates: {{}}. {_IF_SO}"
_MAY_BE_IDENTIFIERS = f"Read as numbers, but may be identifiers: {{}}. {_IF_SO}"
_NAMED_GAPS = f"Empty cells make a category of their own, {EMPTY}, in: {{}}."


def read_features(cells: Cells, names: list[str], options: Options) -> pd.DataFrame:
    """The usable columns among ``names``. What becomes of the others is added to the notices."""
    categorical = {cells.find(name, "categorical") for name in options.categorical}
    kept = categorical | {cells.find(name, "keep") for name in options.keep}
    categorical |= cells.categorical
    reasons: dict[str, str | None] = {}
    remarks: dict[str, list[str]] = defaultdict(list)
    readings = {}
    for name in names:
        column = cells.columns[name]
        reasons[name] = None if name in kept else _first_impression(name, cells)
        if column.null_count == len(column):
            reasons[name] = reasons[name] or "empty"
        may_be_numbers = not reasons[name] and name not in categorical
        if may_be_numbers and (reading := _as_numbers(name, cells, options)):
            readings[name] = reading
            if cells.declared.get(name) == "text":
                remarks[_STORED_AS_TEXT].append(name)
    marks = {mark for reading in readings.values() if (mark := reading.evident_mark)}
    if units := [f"{name} ({r.unit})" for name, r in readings.items() if r.unit]:
        cells.notices.append(f"Read as numbers, without their unit: {listing(units)}.")
    columns: dict[str, np.ndarray | pd.Categorical] = {}
    for name in [name for name in names if not reasons[name]]:
        if name in readings:
            columns[name] = values = _numbers(name, readings.pop(name), marks, cells, options)
            gaps = np.isnan(values)
            # Identifiers are judged without the test file, which may count from 1 again.
            if len(training := values[cells.is_training & ~gaps]) == 0:
                reasons[name] = "empty"
            elif training[0] == training[-1] and np.nanmin(values) == np.nanmax(values):
                reasons[name] = _ONE_VALUE if gaps.any() else "constant"
            elif name not in kept:
                reasons[name] = nonfeatures.judge_numbers(name, training)
                if not reasons[name] and (doubt := _doubt(name, training, cells)):
                    remarks[doubt].append(name)
            continue
        encoded = cells.columns[name].dictionary_encode()
        if name in kept or not (reason := nonfeatures.judge_text(encoded)):
            coded = categorize(cells, name, encoded, options)
            if _gaps_are_a_category(name, coded, cells):
                remarks[_NAMED_GAPS].append(f"{name} ({coded.isna().sum():,})")
                coded = with_gaps_named(coded)
            columns[name] = coded
            if len(coded.categories) < 2:
                reasons[name] = _ONE_VALUE if coded.isna().any() else "constant"
            elif cells.is_test is not None:
                cells.notices += _only_in_test(name, coded, cells)
        else:
            reasons[name] = reason
    left_out = _left_out(reasons)
    cells.notices += [remark.format(listing(fitted, 12)) for remark, fitted in remarks.items()]
    cells.notices += left_out
    features = pd.DataFrame({n: c for n, c in columns.items() if not reasons[n]}, copy=True)
    if features.empty:
        raise UserError(
            " ".join([f"{cells.file} has no column left to learn from.", *left_out])
            + f" Add features, or check {option('drop')}."
        )
    _check_encoded_size(cells.file, features)
    return features


def _as_numbers(name: str, cells: Cells, options: Options) -> Readings | None:
    """The column's readings, if it is meant to hold numbers."""
    column, declared = cells.columns[name], cells.declared.get(name)
    if declared == "numbers":
        return read_numbers(column, ".")
    if declared == "text":
        if pc.count_distinct(column).as_py() <= nonfeatures.MANY:
            return None
        column = blank_missing(column, options)
    if nonfeatures.padded_codes(column):
        return None
    reading = read_numbers(column, options.decimal)
    if declared != "text":
        return reading if _is_numeric(column, reading) else None
    # Measurements that were stored as text would make a category of nearly every row.
    if (np.isnan(reading.point) & np.isnan(reading.comma)).sum() > column.null_count:
        return None
    cells.columns[name] = column
    return reading


def _doubt(name: str, values: np.ndarray, cells: Cells) -> str | None:
    if nonfeatures.may_be_date_serials(values):
        return _MAY_BE_DATES
    is_first = name == next(iter(cells.columns))
    return _MAY_BE_IDENTIFIERS if nonfeatures.may_be_identifiers(values, is_first) else None


def _gaps_are_a_category(name: str, column: pd.Categorical, cells: Cells) -> bool:
    gaps = column.isna()[cells.is_training]
    # Weka writes a market basket as attributes of one value, which is there or missing.
    is_tick = cells.declared.get(name) == "categories" and len(column.categories) == 1
    return bool(not gaps.all() and gaps.mean() > (0 if is_tick else 0.5))


def _only_in_test(name: str, column: pd.Categorical, cells: Cells) -> list[str]:
    unseen = column.categories.difference(column[cells.is_training].dropna(), sort=False).tolist()
    notice = f"In {name}, only the test file has {listing(unseen)}, so no model learns from them."
    return [notice] if unseen else []


def _first_impression(name: str, cells: Cells) -> str | None:
    column = cells.columns[name]
    if name in cells.unwanted:
        return cells.unwanted[name]
    if cells.declared.get(name) != "numbers" and nonfeatures.dates_as_text(column):
        return nonfeatures.DATES
    return nonfeatures.named_identifier(name, column)


def _is_numeric(column: pa.Array, reading: Readings) -> bool:
    """Whether the column was meant to hold numbers, so that any word in it is a mistake."""
    if np.count_nonzero(np.isnan(reading.point)) == column.null_count:
        return True
    is_number = ~(np.isnan(reading.point) & np.isnan(reading.comma))
    word_count = len(column) - column.null_count - np.count_nonzero(is_number)
    if word_count == 0 or not is_number.any():
        return word_count == 0
    words = column.filter(~is_number).drop_null()
    distinct_words = pc.count_distinct(words).as_py()
    distinct_numbers = pc.count_distinct(column.filter(is_number)).as_py()
    if distinct_words > max(nonfeatures.MANY, len(column) / 10):
        # Codes such as ticket numbers, of which some are all digits; or 5 kg beside 7 and 80 g.
        return pc.mean(pc.match_substring_regex(words, _MEASURE)).as_py() > 0.9
    if (
        distinct_numbers + distinct_words <= _FEW
        and len(words) >= 3 * distinct_words
        and pc.all(pc.match_substring_regex(words, r"^[<>≤≥]|^\d+[+a-zA-Z]+$")).as_py()
    ):
        return False  # a scale such as 0, 1, 2, 3+ or 1, 2, 3a, 3b
    return is_number.sum() > len(words) or distinct_numbers > 5 * distinct_words


def _numbers(
    name: str, reading: Readings, marks: set[str], cells: Cells, options: Options
) -> np.ndarray:
    column = cells.columns[name]
    mark = "." if cells.declared.get(name) == "numbers" else options.decimal
    mark = mark or reading.evident_mark or _usual_mark(name, reading, marks, cells)
    values = reading.under(mark)
    if reading.unit:
        cells.conventions.units[name] = reading.unit
    if reading.evident_mark or reading.is_ambiguous:
        cells.conventions.marks[name] = mark
    strays = np.flatnonzero(np.isnan(values) & as_mask(column.is_valid()))
    if len(strays):
        others = f" ({count(len(strays), 'such cell')} in all)" if len(strays) > 1 else ""
        if np.isnan(reading.under("," if mark == "." else ".")[strays[0]]):
            cure = (
                f"Correct it, name it in {option('missing')} if it means that, or name the "
                f"column in {option('categorical')} or {option('drop')}."
            )
        else:
            cure = f"The decimal mark is taken to be {mark!r}: use one, or set {option('decimal')}."
        raise UserError(
            f"{cells.place(strays[0])}: the numeric column {quoted(name)} has "
            f"{quoted(column[strays[0]].as_py())}, which is not a number{others}. {cure}"
        )
    if options.missing:
        values = np.where(np.isin(values, declared_missing(options.missing)), np.nan, values)
    if len(infinite := np.flatnonzero(np.abs(values) > LARGEST)):
        raise UserError(
            f"{cells.place(infinite[0])}: the column {quoted(name)} has "
            f"{quoted(column[infinite[0]].as_py())}, which is infinite or nearly so. Correct it, "
            f"empty the cell so that it is imputed, or name the value in {option('missing')}."
        )
    return values


def _usual_mark(name: str, reading: Readings, marks: set[str], cells: Cells) -> str:
    """For a column that reads either way, as 1.234 and 1,234 do, go by the rest of the file."""
    if len(doubtful := reading.disagreements()) == 0:
        return "."
    text = cells.columns[name][doubtful[0]].as_py()
    if cells.separator is None:
        # Here real numbers were spelled with a point, whatever the text beside them uses.
        marks = {"."} if "." in text else marks - {"."}
    if len(marks) == 1:
        return next(iter(marks))
    if not marks and "." in text and cells.separator != ";":
        return "."
    raise UserError(
        f"{cells.place(doubtful[0])}: {quoted(text)} in the column {quoted(name)} could be "
        f"{reading.point[doubtful[0]]:g} or {reading.comma[doubtful[0]]:g}. "
        f"Set {option('decimal')} to '.' for the first or ',' for the second."
    )


def _left_out(reasons: dict[str, str | None]) -> list[str]:
    names = defaultdict(list)
    for name, reason in reasons.items():
        if reason:
            names[reason].append(name)
    return [
        f"Left out ({reason}): {listing(names[reason], 12)}{_CURES.get(reason, '')}."
        for reason in sorted(names)
    ]


def _check_encoded_size(file: str, features: pd.DataFrame) -> None:
    widths = {
        name: len(dtype.categories) if isinstance(dtype, pd.CategoricalDtype) else 1
        for name, dtype in features.dtypes.items()
    }
    widest = max(widths, key=widths.__getitem__)
    cure = f"Leave some out with {option('drop')}"
    if widths[widest] > 1:
        cure += f": {quoted(widest)} alone has {widths[widest]:,} categories"
    check_shape(f"{file}, one-hot encoded,", len(features), sum(widths.values()), f"{cure}.")

"""Read the numeric columns of new rows, with the units and missing values of training."""

import numpy as np
import pyarrow as pa

from twinplane.data.formats.cells import TEXT, Cells, as_mask, blank_missing
from twinplane.data.inference.numerals import (
    LARGEST,
    SCALES,
    Readings,
    declared_missing,
    read_numbers,
)
from twinplane.data.new_rows.rules import ReadingRules
from twinplane.data.options import option
from twinplane.data.spelling import count, listing, quoted
from twinplane.errors import UserError


def read_numeric(cells: Cells, rules: ReadingRules, decimal: str | None) -> dict[str, np.ndarray]:
    """``decimal`` is the mark of these cells, where that is certain."""
    readings = {}
    for name in [name for name, categories in rules.features.items() if categories is None]:
        column = cells.columns[name] = blank_missing(cells.columns[name], rules.options)
        readings[name] = read_numbers(column, decimal, rules.conventions.units.get(name, ""))
    _check_units(cells, readings, rules)
    shown = {mark for reading in readings.values() if (mark := reading.evident_mark)}
    columns = {}
    for name in list(readings):
        reading = readings.pop(name)
        mark = _mark(cells, name, reading, rules, decimal, shown)
        columns[name] = _values(cells, name, reading, mark, rules)
    return columns


def _check_units(cells: Cells, readings: dict[str, Readings], rules: ReadingRules) -> None:
    units = rules.conventions.units
    new = {name: r.unit for name, r in readings.items() if r.unit and name not in units}
    for name, unit in new.items():
        if unit in (*SCALES, "%"):
            raise UserError(
                f"{cells.file}: the values of {quoted(name)} carry {quoted(unit)}, which may "
                "change their size, and the training rows had plain numbers. Write them as those."
            )
    if new:
        named = listing([f"{name} ({unit})" for name, unit in new.items()])
        cells.notices.append(f"Read without their unit, which training did not name: {named}.")
    # A workbook shows 5% and holds 0.05.
    for name, reading in readings.items():
        if units.get(name) == "%" and not reading.unit and not np.isnan(reading.point).all():
            cells.notices.append(f"{name} has no % sign here. It is read in percent: 5 is 5%.")


def _mark(
    cells: Cells,
    name: str,
    reading: Readings,
    rules: ReadingRules,
    certain: str | None,
    shown: set[str],
) -> str:
    """A few rows may not show whether 1.234 is above a thousand, but the training file did."""
    if cells.declared.get(name) == "numbers":
        return "."
    if certain and cells.separator:
        return certain
    if not reading.is_ambiguous:  # in a sheet, text may differ from how its numbers were spelled
        return reading.evident_mark or "."
    if mark := certain or reading.evident_mark:
        return mark
    trained = rules.conventions.marks.get(name, rules.decimal)
    is_alike = cells.separator == rules.conventions.separator
    if trained and (trained in shown or (is_alike and not shown)):
        return trained
    if len(shown) == 1:
        return next(iter(shown))
    doubtful = reading.disagreements()[0]
    text = cells.columns[name][doubtful].as_py()
    if not shown and "." in text and cells.separator != ";" and trained != ",":
        return "."
    raise UserError(
        f"{cells.place(doubtful)}: {quoted(text)} in the column {quoted(name)} could be "
        f"{reading.point[doubtful]:g} or {reading.comma[doubtful]:g}. "
        f"Set {option('decimal')} to '.' for the first or ',' for the second."
    )


def _values(
    cells: Cells, name: str, reading: Readings, mark: str, rules: ReadingRules
) -> np.ndarray:
    column, values = cells.columns[name], reading.under(mark)
    if len(strays := np.flatnonzero(np.isnan(values) & as_mask(column.is_valid()))):
        unit = rules.conventions.units.get(name)
        is_other_mark = not np.isnan(reading.under("," if mark == "." else ".")[strays[0]])
        cure = (
            f"The decimal mark is taken to be {mark!r}: use one, or set {option('decimal')}."
            if is_other_mark
            else f"Correct it, or name it in {option('missing')} if it means that."
        )
        others = f" ({count(len(strays), 'such cell')} in all)" if len(strays) > 1 else ""
        raise UserError(
            f"{cells.place(strays[0])}: the column {quoted(name)} has "
            f"{quoted(column[strays[0]].as_py())}, and the model needs a number"
            f"{f' in {unit}' if unit else ''}{others}. {cure}"
        )
    if words := rules.options.missing:
        codes = declared_missing(words)
        if rules.decimal == ",":  # -99,9 is also the -99.9 of a workbook or a DataFrame
            with_comma = pa.array([word for word in words if "," in word], TEXT)
            codes = np.append(codes, read_numbers(with_comma, ",").comma)
        values = np.where(np.isin(values, codes), np.nan, values)
    if len(infinite := np.flatnonzero(np.abs(values) > LARGEST)):
        raise UserError(
            f"{cells.place(infinite[0])}: the column {quoted(name)} has "
            f"{quoted(column[infinite[0]].as_py())}, which is infinite or nearly so. Correct it, "
            "or empty the cell so that it is imputed."
        )
    return values

"""The values of numeric columns, in a training table and in new rows alike."""

import numpy as np
import pyarrow.compute as pc

from twinplane.data.conventions import ReadingRules, Span
from twinplane.data.formats.cells import TEXT, Cells, as_mask
from twinplane.data.inference.numerals import LARGEST, SCALES, Readings, declared_missing
from twinplane.data.options import Options, option
from twinplane.data.spelling import count, listing, quoted

_USUAL_PERCENTAGES = Span(0, 100, 30)  # for a model that has no record of its own


def number_columns(
    cells: Cells, readings: dict[str, Readings], options: Options, trained: ReadingRules | None
) -> dict[str, np.ndarray]:
    """This uses ``readings`` up. A column that cannot be read joins the faults of ``cells``."""
    known = trained.conventions.units if trained else {}
    if units := [f"{n} ({r.unit})" for n, r in readings.items() if r.unit and n not in known]:
        cells.notices.append(f"Read as numbers, without their unit: {listing(units)}.")
    shown = {r.evident_mark or "" for n, r in readings.items() if n not in cells.marks} - {""}
    columns, codes = {}, declared_missing(options.missing)
    for name in list(readings):
        reading = readings.pop(name)
        mark = "." if cells.declared.get(name) == "numbers" else options.decimal
        mark = mark or cells.marks.get(name) or reading.evident_mark
        mark = mark or _usual_mark(cells, name, reading, shown, trained)
        if reading.unit:
            cells.conventions.units[name] = reading.unit
        if reading.evident_mark or reading.is_ambiguous:
            cells.conventions.marks[name] = mark
        values = reading.under(mark)
        values = np.where(np.isin(values, codes), np.nan, values) if len(codes) else values
        _check(cells, name, reading, mark, values, trained)
        if name not in cells.faults:
            is_percent = "%" in (reading.unit, known.get(name))
            columns[name] = _on_one_scale(cells, name, values, trained) if is_percent else values
    return columns


def _usual_mark(
    cells: Cells, name: str, reading: Readings, shown: set[str], trained: ReadingRules | None
) -> str:
    """For a column that reads either way, as 1.234 does, go by the other columns or by training."""
    if not reading.is_ambiguous:
        return "."
    usual = None
    if trained and (usual := trained.conventions.marks.get(name, trained.decimal)):
        is_alike = cells.separator in (None, trained.conventions.separator)
        if usual in shown or (is_alike and not shown):
            return usual
    if len(shown) == 1:
        return next(iter(shown))
    row = reading.disagreements()[0]
    text = cells.columns[name][row].as_py()
    if shown or "." not in text or cells.separator == ";" or usual == ",":
        cells.faults[name] = (
            f"{cells.place(row)}: {quoted(text)} in the column {quoted(name)} could be "
            f"{reading.point[row]:g} or {reading.comma[row]:g}.",
            f"Set {option('decimal')} to '.' for the first or ',' for the second.",
        )
    return "."


def _check(
    cells: Cells,
    name: str,
    reading: Readings,
    mark: str,
    values: np.ndarray,
    trained: ReadingRules | None,
) -> None:
    column, unit = cells.columns[name], trained and trained.conventions.units.get(name)
    is_present = as_mask(column.is_valid())
    cure = f"Correct it, or name it in {option('missing')} if it means that."
    if len(rows := np.flatnonzero(np.isnan(reading.under(mark)) & is_present)):
        fault = f"is not a number{f' in {unit}' if unit else ''}"
        if not np.isnan(reading.under("," if mark == "." else ".")[rows[0]]):
            cure = f"The decimal mark is taken to be {mark!r}: use one, or set {option('decimal')}."
        elif not trained:
            cure += f" Or name the column in {option('categorical')} or {option('drop')}."
    elif len(rows := np.flatnonzero(abs(values) > LARGEST)):
        fault = "is infinite or nearly so"
    elif trained and not unit and reading.unit in SCALES:
        rows, fault = np.flatnonzero(is_present), "has a letter that may change its size"
        cure = "Write plain numbers, as the training rows had."
    else:
        return
    others = f" ({count(len(rows), 'such cell')} in all)" if len(rows) > 1 else ""
    cells.faults[name] = (
        f"{cells.place(rows[0])}: the numeric column {quoted(name)} has "
        f"{quoted(column[rows[0]].as_py())}, which {fault}{others}.",
        cure,
    )


def _on_one_scale(
    cells: Cells, name: str, values: np.ndarray, trained: ReadingRules | None
) -> np.ndarray:
    """A workbook shows 25% and holds 0.25. The range of the column says which a bare number is."""
    is_signed = as_mask(pc.match_substring(cells.columns[name].cast(TEXT), "%"))
    has_size, span = abs(values) > 0, trained.spans.get(name) if trained else None
    if trained and name not in trained.conventions.units:
        doubtful, factor, span = is_signed, 0.01, span or Span(0, 1, 0.3)
    else:
        doubtful, factor = ~is_signed, 100
        if not span and (is_signed & has_size).any():
            span = Span.of(values[is_signed])
    if len(sample := values[doubtful & has_size]) == 0:
        return values
    low, high, size = span or _USUAL_PERCENTAGES

    def misfit(scale: float) -> tuple[bool, float]:
        is_outside = (scale * sample > 2 * high - low) | (scale * sample < 2 * low - high)
        return is_outside.mean() > 0.25, abs(np.log(scale * Span.of(sample).size / size))

    scale = min((1, factor), key=misfit)
    written, read = (f"{sample[0] * each:g}" for each in (1, scale))
    example = f"{written} is read as {read}%" if factor > 1 else f"{written}% is read as {read}"
    cells.notices.append(f"In {name}, {example}, which suits the training rows.")
    return np.where(doubtful, np.round(values * scale, 12), values)

"""New values that lie far from all that the model has seen, as they do in another unit."""

import numpy as np

from twinplane.data.conventions import Span
from twinplane.data.formats.cells import Cells
from twinplane.data.options import option
from twinplane.data.spelling import count, listing, quoted

FEW_OUTLIERS = 3
VERY_FAR = 5  # times as far, which needs no more than a row to show


def check_range(cells: Cells, name: str, values: np.ndarray, span: Span, extrapolate: bool) -> None:
    """Outliers get a notice. If they are more than a few, the column is at fault."""
    if not (is_far := _is_far(values, span, 1)).any():
        return
    new, present = Span.of(values), np.count_nonzero(~np.isnan(values))
    trained = f"{span.low:g} to {span.high:g}"
    is_shifted = is_far.sum() > max(FEW_OUTLIERS, present / 4)
    if not extrapolate and (is_shifted or _is_far(values, span, VERY_FAR).sum() > present / 2):
        cells.faults[name] = (
            f"{cells.file}: the column {quoted(name)} runs from {new.low:g} to {new.high:g}, far "
            f"outside its range in training, {trained}.",
            f"If the unit differs, convert it. If the values are right, {option('extrapolate')} "
            "goes on.",
        )
    cells.notices.append(
        f"In {name}, {count(is_far.sum(), 'value')} far outside the range in training, {trained}: "
        f"row {listing(cells.rows[is_far].tolist())}."
    )


def _is_far(values: np.ndarray, span: Span, times: float) -> np.ndarray:
    # A narrow range far from zero, as of years, is soon outgrown.
    margin = times * max(span.high - span.low, abs(span.high) / 10)
    # Kilograms for grams stay within a range's width of it, but are of another size.
    least = max(span.low, -span.high) / (10 * times)
    is_tiny = (values != 0) & (abs(values) < least)
    return (values > span.high + margin) | (values < span.low - margin) | is_tiny

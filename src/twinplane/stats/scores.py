"""The two conventions that every test shares: ties and missing scores."""

import numpy as np

# Wide enough for a score that passed through single precision, and far below one test row.
RELATIVE_TOLERANCE = 1e-7
ABSOLUTE_TOLERANCE = 1e-12


def mean_of_known(values: np.ndarray, axis: int = -1) -> np.ndarray:
    """``np.nanmean``, without its warning where nothing is known."""
    with np.errstate(invalid="ignore"):
        return np.nansum(values, axis=axis) / np.isfinite(values).sum(axis=axis)


def deviation_of_known(values: np.ndarray) -> np.ndarray:
    """The sample standard deviation along the last axis; NaN with fewer than two values."""
    counts = np.isfinite(values).sum(axis=-1)
    squares = np.nansum((values - mean_of_known(values)[..., None]) ** 2, axis=-1)
    return np.sqrt(squares / np.where(counts > 1, counts - 1, np.nan))


def tied(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    size = np.maximum(np.abs(first), np.abs(second))
    with np.errstate(invalid="ignore"):
        close = np.abs(first - second) <= np.maximum(RELATIVE_TOLERANCE * size, ABSOLUTE_TOLERANCE)
    return (close & np.isfinite(size)) | (first == second)


def midranks(values: np.ndarray) -> np.ndarray:
    """Ranks from 1 for the smallest value. Values that differ by rounding error share theirs."""
    order = np.argsort(values)
    ascending = values[order]
    levels = np.zeros(len(values), int)
    levels[order[1:]] = np.cumsum(~tied(ascending[1:], ascending[:-1]))
    sizes = np.bincount(levels)  # SciPy's rankdata spends ten times as long on its checks
    return (sizes.cumsum() - (sizes - 1) / 2)[levels]


def rank_rows(merits: np.ndarray) -> np.ndarray:
    """Rank each row from 1 for its highest value, with missing values last."""
    return np.array([midranks(np.where(np.isnan(row), np.inf, -row)) for row in merits])


def margins(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """``first - second``, with 0 for a tie and an infinite loss for a missing value."""
    first, second = (np.where(np.isnan(side), -np.inf, side) for side in (first, second))
    with np.errstate(invalid="ignore"):
        return np.where(tied(first, second), 0.0, first - second)


def shared_margins(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The margins where both have a score. If only rounding error parts them, they are equal."""
    known = np.isfinite(first + second)
    found = margins(first[known], second[known])
    # Two margins carry the errors of four scores.
    error = 4 * RELATIVE_TOLERANCE * np.abs([first[known], second[known]]).max(initial=0)
    return np.full_like(found, found.mean()) if known.any() and np.ptp(found) <= error else found


def number(value: float | np.floating | np.ndarray) -> float | None:
    """A value for strict JSON, which has neither NaN nor infinity."""
    return float(value) if np.isfinite(value) else None

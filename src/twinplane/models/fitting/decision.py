"""From planes to classes: the nearest-plane rule, and one-against-one voting."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np


def nearest_plane(X: np.ndarray, z: np.ndarray, rule: str, tilt: float, lean: float) -> np.ndarray:
    """Each row's distance from plane 0, times ``tilt``, less its distance from plane 1.

    Where both planes are infinitely far from every row, the answer is ``lean``.
    """
    w, b = z[:, :-1], z[:, -1]
    values = X @ w.T + b
    first, second = np.abs(values[:, 0]) * tilt, np.abs(values[:, 1])
    if rule == "normalised":
        norms = np.sqrt((w * w).sum(axis=1)).tolist()
        if not any(norms):
            return np.full(len(values), lean)
        # A bias-only plane lies infinitely far from every row; keep that distance finite.
        first /= norms[0] or 1e-12 * abs(b[0]) + 1e-150
        second /= norms[1] or 1e-12 * abs(b[1]) + 1e-150
    # Exact optima leave groups of rows equally far from both planes; rounding must not decide.
    gap = first - second
    gap[np.abs(gap) <= 1e-9 * (first + second)] = 0.0
    return gap


def drop_last_bits(decision: np.ndarray) -> np.ndarray:
    """Round in place to about ten digits, so that rounding errors do not rank equal decisions."""
    bits = decision.view(np.int64)
    bits += 1 << 19
    bits &= -(1 << 20)
    return decision


def tilt_of(weights: tuple[float, float], sizes: np.ndarray) -> float:
    """How many times nearer to plane 0 than to plane 1 a row must be, to be given class 0.

    The nearest plane takes no account of class sizes, so weights from equal to balanced need no
    tilt, and one would lower balanced accuracy. The ratio beyond that weighs the squared distances.
    """
    ratio = weights[1] / weights[0]
    low, high = sorted([1.0, sizes[0] / sizes[1]])
    return float(ratio / min(max(ratio, low), high)) ** 0.5


def vote(decisions: Iterable[np.ndarray], n_rows: int, n_classes: int) -> np.ndarray:
    """A column a class, from the decisions of the pairs (0, 1), (0, 2), ..., (1, 2), ..."""
    votes, margins = np.zeros((2, n_rows, n_classes))
    for (i, j), decision in zip(combinations(range(n_classes), 2), decisions, strict=True):
        votes[:, i] += decision <= 0
        votes[:, j] += decision > 0
        margins[:, i] -= decision
        margins[:, j] += decision
    # Squeezed below half a vote, margins only break ties.
    return votes + margins / (3 * (1 + np.abs(margins)))


def class_codes(decision: np.ndarray) -> np.ndarray:
    """Positions in ``classes_`` that decision values stand for."""
    return (decision > 0).astype(np.intp) if decision.ndim == 1 else decision.argmax(axis=1)

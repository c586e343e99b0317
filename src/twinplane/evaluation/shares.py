"""How much each test row moved a score, which is what a test on the rows needs.

Shares are centred, and their squares add up to the variance that the draw of test rows gives the
score. Two classifiers' shares subtract, to those of the difference between their scores.
"""

from collections.abc import Callable

import numpy as np
from scipy.stats import rankdata

from twinplane.evaluation.metrics import Metric

MOST_UNITS = 500  # enough to tell a variance within a few percent, and small enough to store


def bundles_of(units: np.ndarray | None, rows: int) -> np.ndarray:
    """For each row of a table, its independent unit; of many units, a fixed random bundle."""
    numbers = np.arange(rows) if units is None else np.unique(units, return_inverse=True)[1]
    return np.random.RandomState(0).permutation(numbers.max() + 1)[numbers] % MOST_UNITS


def unit_shares(by_row: np.ndarray, bundles: np.ndarray, count: int) -> np.ndarray:
    """Centring took one degree of freedom from the units that were tested, which is given back."""
    tested = len(np.unique(bundles))
    return np.bincount(bundles, by_row, count) * np.sqrt(tested / max(tested - 1, 1))


def row_shares(
    metric: Metric, truth: np.ndarray, guesses: np.ndarray, values: np.ndarray | None
) -> np.ndarray:
    if metric.of_confusion:
        return _jackknife(metric.of_confusion, truth, guesses)
    return np.zeros(len(truth)) if values is None else _placements(truth, values)


def _jackknife(
    score: Callable[[np.ndarray], float], truth: np.ndarray, guesses: np.ndarray
) -> np.ndarray:
    """Rows in one cell of the confusion matrix are alike, so each cell is left out once."""
    if len(truth) < 2:
        return np.zeros(len(truth))
    labels = max(truth.max(), guesses.max()) + 1
    cells, cell_of_row = np.unique(truth * labels + guesses, return_inverse=True)
    counts, without = np.zeros(labels * labels), np.empty(len(cells))
    counts[cells] = np.bincount(cell_of_row)
    for place, cell in enumerate(cells):
        counts[cell] -= 1
        without[place] = score(counts.reshape(labels, labels))
        counts[cell] += 1
    by_row = without[cell_of_row]
    return (by_row.mean() - by_row) * (len(truth) - 1) / len(truth)


def _placements(truth: np.ndarray, values: np.ndarray) -> np.ndarray:
    """DeLong's: the share of the other side's rows against which a row is rightly ordered."""
    values = np.c_[-values, values] if values.ndim == 1 else values
    by_class = []
    for code, column in enumerate(values.T):
        if (inside := truth == code).any() and not inside.all():
            ranks, shares = rankdata(column), np.empty(len(truth))
            for side, sign in ((inside, 1), (~inside, -1)):
                others_below = ranks[side] - rankdata(column[side])
                shares[side] = sign * (others_below - others_below.mean())
            by_class.append(shares / (inside.sum() * (~inside).sum()))
    return np.mean(by_class, axis=0) if by_class else np.zeros(len(truth))

"""Tests and intervals on the differences between two classifiers."""

from collections.abc import Sequence

import numpy as np
from scipy import stats

from twinplane.records.comparisons import Interval
from twinplane.records.score_table import Resampling
from twinplane.stats.scores import ABSOLUTE_TOLERANCE, mean_of_known, midranks, shared_margins, tied

MOST_DATASETS_FOR_EXACT_TEST = 100
INDEPENDENT = Resampling(0.0)  # values that share no rows, such as those of different datasets


def signed_ranks(differences: np.ndarray) -> np.ndarray:
    """Ranks by size, with their signs. Zeros are ranked, and then count for neither side."""
    return np.sign(differences) * midranks(np.abs(differences))


def wilcoxon_p(differences: np.ndarray) -> float:
    """The two-sided signed-rank test."""
    signed = signed_ranks(differences)
    if not signed.any():
        return 1.0
    if len(signed) > MOST_DATASETS_FOR_EXACT_TEST:
        # SciPy 1.15 renamed this method "asymptotic", and kept the old name.
        return float(stats.wilcoxon(signed, zero_method="pratt", method="approx").pvalue)
    # Given ties, SciPy enumerates every pattern of signs (a second a pair at 13 datasets) and
    # beyond that approximates. Convolving the ranks, doubled to be whole, is exact and instant.
    steps = np.rint(2 * signed[signed != 0]).astype(int)
    chances = np.zeros(np.abs(steps).sum() + 1)
    chances[0] = 1.0
    for step in np.abs(steps):
        chances[step:] += chances[:-step].copy()
        chances /= 2
    smaller_sum = min(steps[steps > 0].sum(), -steps[steps < 0].sum())
    return min(1.0, 2 * float(chances[: smaller_sum + 1].sum()))


def split_margins(first: np.ndarray, second: np.ndarray, split: Resampling) -> np.ndarray:
    """The differences that the split's test can use. That of 5×2 needs both folds of a repeat."""
    if split.test == "combined-f":
        whole = np.isfinite(first + second).reshape(-1, 2).all(axis=1).repeat(2)
        first, second = first[whole], second[whole]
    return shared_margins(first, second)


def one_dataset_p(differences: np.ndarray, split: Resampling) -> float | None:
    return (combined_f_p if split.test == "combined-f" else corrected_t_p)(differences, split)


def difference_interval(
    differences: np.ndarray, alpha: float, split: Resampling
) -> Interval | None:
    """The true differences that the split's test would not reject."""
    if split.test != "combined-f":
        return mean_interval(differences[None], alpha, [split])
    count, centre = len(differences), float(differences.mean())
    room = stats.f.isf(alpha, count, count // 2) * _f_denominator(differences, split)
    if (square := room / count - differences.var()) <= 0:
        return None  # the repeats differ so much that the test rejects every value
    return [centre - square**0.5, centre + square**0.5]


def combined_f_p(differences: np.ndarray, split: Resampling) -> float | None:
    """Alpaydin's combined 5×2 F-test. The two folds of each repeat stand side by side."""
    if (count := len(differences)) < 4:
        return None
    if abs(differences.sum()) <= ABSOLUTE_TOLERANCE:  # neither could be named the better
        return 1.0
    f = (differences**2).sum() / _f_denominator(differences, split)
    return float(stats.f.sf(f, count, count // 2))


def _f_denominator(differences: np.ndarray, split: Resampling) -> float:
    """Twice the sum of the repeats' variances, or of one test row's square where all are 0."""
    first, second = differences.reshape(-1, 2).T
    if tied(first, second).all():
        return len(differences) / (split.test_rows or 1) ** 2
    return float(((first - second) ** 2).sum())


def corrected_t_p(differences: np.ndarray, split: Resampling) -> float | None:
    """Nadeau and Bengio's two-sided t-test over splits whose training sets overlap.

    Over the folds of repeated cross-validation, it is Bouckaert and Frank's test.
    """
    count = len(differences)
    if count < 2:
        return None
    if not differences.any():
        return 1.0
    if variance := variance_of_mean(differences, split):
        return float(2 * stats.t.sf(abs(differences.mean()) / np.sqrt(variance), count - 1))
    # With one test set such repeats are copies. Otherwise the sign test needs no variance.
    return None if split.fixed else 2.0 ** (1 - count)


def mean_interval(
    values: np.ndarray, alpha: float, splits: Sequence[Resampling]
) -> Interval | None:
    """A t interval for the mean of the rows' means, each row being one independent sample.

    Each row's variance is corrected for its split, and the degrees of freedom are Satterthwaite's.
    There is no interval where no spread can be told, which is not to say that there is none.
    """
    rows = [row[np.isfinite(row)] for row in values]
    counts = np.array([len(row) for row in rows])
    if (counts < 2).any():
        return None
    variances = np.array([variance_of_mean(*each) for each in zip(rows, splits, strict=True)])
    if not variances.any():
        return None
    freedom = variances.sum() ** 2 / (variances**2 / (counts - 1)).sum()
    half = float(stats.t.isf(alpha / 2, freedom) * np.sqrt(variances.sum()) / len(values))
    centre = float(mean_of_known(values).mean())
    return [centre - half, centre + half]


def variance_of_mean(values: np.ndarray, split: Resampling) -> float:
    """Nadeau and Bengio's estimate, or 0 where equal values leave nothing to estimate it from."""
    if not tied(values.min(), values.max()):
        deviation = float(values.std(ddof=1))
    elif split.test_rows and not split.fixed:
        deviation = 1 / split.test_rows  # a score cannot show a spread below one row
    else:
        return 0.0
    return deviation**2 * (1 / len(values) + split.test_to_train)


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Holm's step-down adjustment, over the tests that could be made."""
    made = sorted((p, index) for index, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for step, (p, index) in enumerate(made):
        highest = max(highest, min(1.0, (len(made) - step) * p))
        adjusted[index] = highest
    return adjusted

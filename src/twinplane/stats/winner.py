"""The winner's score, less what it gained by being picked as the best of several.

This is the bootstrap bias correction of Tsamardinos, Greasidou and Borboudakis (2018), applied to
the shares that units of test rows have in the scores, where the paper rescores predictions.
"""

from collections.abc import Sequence

import numpy as np

from twinplane.results.comparisons import Interval
from twinplane.stats.resampled import Measured, overlap

DRAWS = 2000


def corrected_score(candidates: Sequence[Sequence[Measured]], winner: int, sign: int = 1) -> float:
    """``candidates`` run over classifiers and datasets. ``sign`` is -1 where lower is better.

    Each draw picks the best on a resample of the units, and scores it on the units left out.
    """
    means = sign * np.array([np.mean([each.values.mean() for each in c]) for c in candidates])
    shares = np.hstack([_shares(on_dataset) for on_dataset in zip(*candidates, strict=True)])
    shares /= sign * len(candidates[0])
    if not (units := (shares := shares[:, shares.any(axis=0)]).shape[1]):
        return sign * float(means[winner])
    drawn = np.random.default_rng(0).multinomial(units, np.full(units, 1 / units), DRAWS)
    left_out = drawn[(drawn == 0).any(axis=1)] == 0
    picked = (means + drawn[(drawn == 0).any(axis=1)] @ shares.T).argmax(axis=1)
    if not len(picked):
        return sign * float(means[winner])
    # Measured against the winner's own, so that one who always wins keeps its score exactly.
    unseen = (left_out * (shares[picked] - shares[winner])).sum(axis=1) / left_out.mean(axis=1)
    return sign * float(min(means[winner], (means[picked] + unseen).mean()))


def corrected_interval(interval: Interval, gained: float) -> Interval:
    """Its better end moves half as far, since a winner that is truly the best gained nothing."""
    return [interval[0] - max(gained, gained / 2), interval[1] - min(gained, gained / 2)]


def _shares(candidates: Sequence[Measured]) -> np.ndarray:
    """By classifier and unit. Without rows, the splits are the units, at their corrected spread."""
    by_rows = [each.shares.mean(axis=0) for each in candidates if each.shares is not None]
    if len(by_rows) == len(candidates):
        return np.array(by_rows, np.float64)
    values = np.array([each.values for each in candidates])
    count = values.shape[1]
    scale = np.sqrt((1 / count + overlap(candidates[0])) / max(count - 1, 1))
    return (values - values.mean(axis=1, keepdims=True)) * scale

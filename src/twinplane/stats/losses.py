"""How much noise costs: the relative and the equalised loss of accuracy (Sáez et al. 2016)."""

from collections.abc import Sequence

import numpy as np

from twinplane.results.comparisons import Loss
from twinplane.stats.resampled import Measured, mean_interval


def noise_loss(accuracies: Sequence[tuple[Measured, Measured]], alpha: float) -> Loss:
    """From one classifier's clean and noisy accuracies on each dataset, split for split."""
    if not accuracies or not all(clean.values.any() for clean, _ in accuracies):
        return Loss(relative=None, relative_interval=None, equalised=None, equalised_interval=None)
    relative = [_lost(clean, noisy, from_clean=1) for clean, noisy in accuracies]
    equalised = [_lost(clean, noisy, from_clean=0) for clean, noisy in accuracies]
    ends = mean_interval(equalised, alpha)
    return {
        "relative": float(np.mean([each.values.mean() for each in relative])),
        "relative_interval": mean_interval(relative, alpha),
        "equalised": float(np.mean([each.values.mean() for each in equalised])),
        "equalised_interval": ends and [max(ends[0], 0.0), ends[1]],
    }


def _lost(clean: Measured, noisy: Measured, from_clean: int) -> Measured:
    """The fall from the clean accuracy, or else from 1, as a share of the clean accuracy.

    That is a ratio of two means. Each split and row gets its first-order part of it (the delta
    method), and those parts are treated as any other scores.
    """
    base = clean.values.mean()
    ratio = ((base if from_clean else 1) - noisy.values.mean()) / base
    moved = (from_clean - ratio) * (clean.values - base) - (noisy.values - noisy.values.mean())
    shares = None
    if clean.shares is not None and noisy.shares is not None:
        shares = ((from_clean - ratio) * clean.shares - noisy.shares) / base
    return Measured(ratio + moved / base, clean.split, shares)

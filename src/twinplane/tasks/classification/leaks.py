"""Columns that give the class away, so that every classifier would score 100% under any noise."""

import numpy as np
import pandas as pd

from twinplane.data.options import option
from twinplane.data.spelling import listing

_SAMPLE = 300  # rows that are looked at first, which is enough to clear most columns
_MISTAKES = 0.02  # allowed, as a share of those made by always guessing the commonest class
_CHANCE = 1e-3  # that some column of an unrelated table would agree so well


def leak_warnings(features: pd.DataFrame, labels: np.ndarray, target: str) -> list[str]:
    sample = np.random.default_rng(0).choice(len(labels), min(_SAMPLE, len(labels)), replace=False)
    leaks = []
    for name, column in features.items():
        is_coded = isinstance(column.dtype, pd.CategoricalDtype)
        values = column.array.codes if is_coded else column.to_numpy()
        if _mistakes(values[sample], labels[sample], not is_coded)[0] <= 5 * _MISTAKES:
            mistakes, log_chance = _mistakes(values, labels, not is_coded)
            if mistakes <= _MISTAKES and log_chance < np.log(_CHANCE / features.shape[1]):
                leaks.append(name)
    if not leaks:
        return []
    return [
        f"{listing(leaks)} {'gives' if len(leaks) == 1 else 'each give'} the class away: one "
        f"column alone tells {target} in all or nearly all rows. If it would not be known for a "
        f"new row, leave it out with {option('drop')}."
    ]


def _mistakes(values: np.ndarray, labels: np.ndarray, ordered: bool) -> tuple[float, float]:
    """Of guessing each value's commonest class: relative mistakes, and the log of their chance."""
    present = ~np.isnan(values) if ordered else values >= 0
    if present.mean() < 0.5:
        return 1.0, 0.0
    values, labels = values[present], labels[present].astype(np.intp)
    sizes = np.bincount(labels)
    if sizes.max() == len(labels):
        return 1.0, 0.0
    groups = np.unique(values, return_inverse=True)[1]
    if ordered and groups.max() >= min(len(values) / 3, 10 * len(sizes)):
        # Values that seldom repeat tell the class only if each class has a range to itself.
        order = np.lexsort([labels, values])
        groups[order] = np.cumsum(np.diff(labels[order], prepend=labels[order[0]]) != 0)
        tied = (np.diff(values[order]) == 0) & (np.diff(groups[order]) != 0)
        if groups.max() >= np.count_nonzero(sizes) or tied.any():
            return 1.0, 0.0
    counts = np.zeros((groups.max() + 1, len(sizes)))
    np.add.at(counts, (groups, labels), 1)
    right, guesses = counts.max(axis=1), counts.argmax(axis=1)
    # The first row of each value is right whatever its class, and so is no evidence.
    log_chance = ((right - 1) * np.log(sizes[guesses] / len(labels))).sum()
    return (len(labels) - right.sum()) / (len(labels) - sizes.max()), log_chance

"""Columns that give the class away, so that every classifier would score 100% under any noise."""

from math import lgamma

import numpy as np
import pandas as pd

from twinplane.data.options import option
from twinplane.data.spelling import EMPTY, listing

_SAMPLE = 300  # rows that are looked at first, which is enough to clear most columns
_MISTAKES = 0.02  # allowed, as a share of those made by always guessing the commonest class
_CHANCE = 1e-3  # that some column of an unrelated table would agree so well


def relabels(column: pd.Series, labels: np.ndarray) -> bool:
    """Whether it is filled or empty for exactly one class, or has one value for each class."""
    is_filled, sizes = _is_filled(column), np.bincount(labels)
    if not is_filled.all():
        filled = np.bincount(labels[is_filled], minlength=len(sizes))
        is_whole, is_empty = filled == sizes, filled == 0
        if (is_whole | is_empty).all() and 1 in (is_whole.sum(), is_empty.sum()):
            return _log_chance_of_gaps(is_filled) < np.log(_CHANCE)
    if column[:_SAMPLE][is_filled[:_SAMPLE]].nunique() > len(sizes):
        return False
    codes = np.where(is_filled, column.factorize()[0], -1)
    mistakes, log_chance = _mistakes(codes, labels, ordered=False)
    is_one_each = len(np.unique(codes[is_filled])) == np.count_nonzero(sizes)
    return is_one_each and mistakes == 0 and log_chance < np.log(_CHANCE)


def leak_warnings(features: pd.DataFrame, labels: np.ndarray, target: str) -> list[str]:
    sample = np.random.default_rng(0).choice(len(labels), min(_SAMPLE, len(labels)), replace=False)
    bar, telling, separating = np.log(_CHANCE / features.shape[1]), [], []

    def tells(values: np.ndarray, ordered: bool) -> bool:
        if _mistakes(values[sample], labels[sample], ordered)[0] > 5 * _MISTAKES:
            return False
        mistakes, log_chance = _mistakes(values, labels, ordered)
        return mistakes <= _MISTAKES and log_chance < bar

    for name, column in features.items():
        if _is_filled_within_a_class(_is_filled(column), labels, bar):
            telling.append(name)
        elif not isinstance(column.dtype, pd.CategoricalDtype):
            if tells(column.to_numpy(), ordered=True):
                separating.append(name)
        # A value that hardly recurs, such as a timestamp, says nothing about another row.
        elif tells(column.array.codes, ordered=False) and column.nunique() <= column.count() / 3:
            telling.append(name)
    return [
        f"{listing(names)} {one if len(names) == 1 else several}: one column alone tells {target} "
        "in all or most rows. If it would not be known for a new row, leave it out with "
        f"{option('drop')}."
        for names, one, several in (
            (telling, "gives the class away", "each give the class away"),
            (separating, "separates the classes", "each separate the classes"),
        )
        if names
    ]


def _is_filled(column: pd.Series) -> np.ndarray:
    is_coded = isinstance(column.dtype, pd.CategoricalDtype)
    return (column.notna() & (column != EMPTY) if is_coded else column.notna()).to_numpy()


def _log_chance_of_gaps(is_filled: np.ndarray) -> float:
    """That as many gaps, dealt at random, fall on just these rows."""
    rows, filled = len(is_filled), int(is_filled.sum())
    return lgamma(filled + 1) + lgamma(rows - filled + 1) - lgamma(rows + 1)


def _is_filled_within_a_class(is_filled: np.ndarray, labels: np.ndarray, bar: float) -> bool:
    """Whether it is filled, or else empty, in most rows of one class and hardly any other."""
    if is_filled.all() or not is_filled.any():
        return False
    for rows in (is_filled, ~is_filled):
        members = labels == np.bincount(labels[rows]).argmax()
        inside = np.count_nonzero(members & rows)
        is_within = inside >= (1 - _MISTAKES) * rows.sum() and inside > members.sum() / 2
        if is_within and inside * np.log(members.mean()) < bar:
            return True
    return False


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

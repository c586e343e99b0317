"""Rows with equal features: which of them are copies, and which contradict each other."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from twinplane.models.inputs.chance_matches import is_beyond_chance

MOST_COPIES = 20  # more equal rows are a common kind of case, and no slip of copying
MOST_LISTED = 10  # or a table of few patterns would list every row beside every other


def patterns_of(features: pd.DataFrame) -> np.ndarray:
    """A number for each row, which rows with equal features share. A gap equals a gap."""
    patterns = np.zeros(len(features), np.int64)
    for codes in _value_codes(features):
        patterns = pd.factorize(patterns * (codes.max() + 1) + codes)[0]
        if patterns.max() == len(patterns) - 1:  # all rows differ already
            break
    return patterns


def cases_of(features: pd.DataFrame, patterns: np.ndarray) -> np.ndarray:
    """A number for each row, which only the copies of one record share.

    A copy must not vouch for its original's label. But where the columns have few values, different
    cases are equal by chance, and each is the best evidence about the others.
    """
    rows, sizes = len(patterns), np.bincount(patterns)[patterns]
    if sizes.max() == 1:
        return patterns
    is_copy = (sizes <= MOST_COPIES) & is_beyond_chance(sizes, _value_codes(features))
    return pd.factorize(np.where(is_copy, patterns, rows + np.arange(rows)))[0]


def agreeing_rows(sets: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """How many rows of each row's set have its label, itself included."""
    pairs = pd.factorize(sets * (labels.max() + 1) + labels)[0]
    return np.bincount(pairs)[pairs]


def disagreeing_rows(sets: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """How many rows of each row's set have another label."""
    return np.bincount(sets)[sets] - agreeing_rows(sets, labels)


def contradicted_rows(patterns: np.ndarray, labels: np.ndarray) -> list[tuple[int, ...]]:
    """For each row, the positions of the first rows with its features and another label."""
    involved = np.flatnonzero(disagreeing_rows(patterns, labels))
    keys = list(zip(patterns[involved].tolist(), labels[involved].tolist(), strict=True))
    first: dict[int, dict[int, list[int]]] = {}
    for row, (pattern, label) in zip(involved.tolist(), keys, strict=True):
        if len(members := first.setdefault(pattern, {}).setdefault(label, [])) < MOST_LISTED:
            members.append(row)
    others = {(pattern, label): _first_others(first[pattern], label) for pattern, label in {*keys}}
    found: list[tuple[int, ...]] = [()] * len(labels)
    for row, key in zip(involved.tolist(), keys, strict=True):
        found[row] = others[key]
    return found


def _first_others(by_label: dict[int, list[int]], own: int) -> tuple[int, ...]:
    others = (row for label, rows in by_label.items() if label != own for row in rows)
    return tuple(sorted(others)[:MOST_LISTED])


def _value_codes(features: pd.DataFrame) -> Iterator[np.ndarray]:
    return (column.factorize()[0] + 1 for _, column in features.items())

"""Rows with equal features and different labels."""

import numpy as np
import pandas as pd

MOST_LISTED = 10  # or a table of few patterns would list every row beside every other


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

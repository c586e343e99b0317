"""Rows with equal features, and which of them are copies."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from twinplane.models.inputs.chance_matches import is_beyond_chance

MOST_COPIES = 20  # more equal rows are a common kind of case, and no slip of copying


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


def _value_codes(features: pd.DataFrame) -> Iterator[np.ndarray]:
    return (column.factorize()[0] + 1 for _, column in features.items())

"""Tell the copies of one record from different cases that are equal by chance."""

from collections.abc import Iterable

import numpy as np

# Equal rows are copies if they are this many times more than chance would make.
BEYOND_CHANCE = 20


def is_beyond_chance(sizes: np.ndarray, columns: Iterable[np.ndarray]) -> np.ndarray:
    """Whether so many rows are far more than independent columns would give each row's pattern.

    Each column numbers its values from 0.
    """
    rows = len(sizes)
    log_expected = np.full(rows, np.log(rows))
    for codes in columns:
        log_expected += np.log(np.bincount(codes)[codes] / rows)
    return np.log(sizes / BEYOND_CHANCE) > log_expected

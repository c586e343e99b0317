"""The rows that calibration holds out. Each part costs one fit of the winner."""

import numpy as np

from twinplane.evaluation.folds import spread_evenly

FOLDS = 3
ONE_PART_ABOVE = 20_000  # rows; a fifth of them is then enough to calibrate on
ONE_PART_SHARE, MOST_HELD_OUT = 0.2, 20_000


def held_out_parts(labels: np.ndarray, groups: np.ndarray | None, seed: int) -> list[np.ndarray]:
    """Masks of rows. A group is never divided, and every class keeps a row outside each mask."""
    rows = len(labels)
    units = np.arange(rows) if groups is None else groups
    places = spread_evenly(labels, units, seed)
    if rows > ONE_PART_ABOVE:
        limit = min(ONE_PART_SHARE, MOST_HELD_OUT / rows)
        parts = [places <= max(limit, places.min())]
    else:
        parts = [(places * FOLDS).astype(int) == fold for fold in range(FOLDS)]
    for part in parts:
        for label in np.setdiff1d(labels, labels[~part]):
            part[units == units[np.argmax(labels == label)]] = False
    return [part for part in parts if part.any()]

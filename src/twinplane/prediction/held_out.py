"""The rows that calibration holds out. Each part costs one fit of the winner."""

import numpy as np

FOLDS = 3
ONE_PART_ABOVE = 20_000  # rows; a fifth of them is then enough to calibrate on
ONE_PART_SHARE, MOST_HELD_OUT = 0.2, 20_000


def held_out_parts(labels: np.ndarray, groups: np.ndarray | None, seed: int) -> list[np.ndarray]:
    """Masks of rows. A group is never divided, and every class keeps a row outside each mask."""
    rows = len(labels)
    units = np.arange(rows) if groups is None else np.unique(groups, return_inverse=True)[1]
    places = _places(labels, units, np.random.RandomState(seed))[units]
    if rows > ONE_PART_ABOVE:
        limit = min(ONE_PART_SHARE, MOST_HELD_OUT / rows)
        parts = [places <= max(limit, places.min())]
    else:
        parts = [(places * FOLDS).astype(int) == fold for fold in range(FOLDS)]
    for part in parts:
        for label in np.setdiff1d(labels, labels[~part]):
            part[units == units[np.argmax(labels == label)]] = False
    return [part for part in parts if part.any()]


def _places(labels: np.ndarray, units: np.ndarray, random: np.random.RandomState) -> np.ndarray:
    """For each unit a number in [0, 1), spread evenly among the units of its rarest class.

    scikit-learn's StratifiedGroupKFold deals one group at a time, which is slow on a large table.
    """
    by_rarity = np.argsort(np.bincount(labels)[labels], kind="stable")
    strata = labels[by_rarity[np.unique(units[by_rarity], return_index=True)[1]]]
    places = np.empty(len(strata))
    for stratum in np.unique(strata):
        members = np.flatnonzero(strata == stratum)
        places[members] = (random.permutation(len(members)) + random.uniform()) / len(members)
    return places

"""Divide rows so that each part holds its share of every stratum, and no group is parted."""

import warnings

import numpy as np

MOST_DEALT = 2000  # scikit-learn deals groups one at a time, so more go in bundles


def groups_by_stratum(strata: np.ndarray, groups: np.ndarray) -> dict[int, np.ndarray]:
    """Each group goes with the rarest stratum that it holds, so that every part can get some.

    ``groups`` are numbered from 0 without a gap. The rarest stratum comes first.
    """
    by_rarity = np.argsort(np.bincount(strata), kind="stable")
    rarest = np.full(groups.max() + 1, len(by_rarity))
    np.minimum.at(rarest, groups, by_rarity.argsort()[strata])
    return {int(by_rarity[rank]): np.flatnonzero(rarest == rank) for rank in np.unique(rarest)}


def spread_evenly(strata: np.ndarray, groups: np.ndarray, seed: int) -> np.ndarray:
    """For each row its group's place in [0, 1), at even steps among the groups of its stratum."""
    random, groups = np.random.RandomState(seed), np.unique(groups, return_inverse=True)[1]
    places = np.empty(groups.max() + 1)
    for _, members in sorted(groups_by_stratum(strata, groups).items()):
        places[members] = (random.permutation(len(members)) + random.uniform()) / len(members)
    return places[groups]


def deal_folds(strata: np.ndarray, groups: np.ndarray | None, count: int, seed: int) -> np.ndarray:
    """Each row's fold. The rows of a group share one."""
    # Planning imports this module.
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    if groups is None:
        dealer = StratifiedKFold(count, shuffle=True, random_state=seed)
    else:
        dealer, groups = StratifiedGroupKFold(count), _bundled(_renumbered(groups, seed), strata)
    assigned = np.empty(len(strata), np.intp)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # the report says so
        for fold, (_, held_out) in enumerate(dealer.split(strata, strata, groups)):
            assigned[held_out] = fold
    return assigned


def _bundled(groups: np.ndarray, strata: np.ndarray) -> np.ndarray:
    """A stratum's groups go to the bundles in turn, so that a rare one can reach every fold."""
    if groups.max() < MOST_DEALT:
        return groups
    first_strata = strata[np.unique(groups, return_index=True)[1]]
    return (first_strata.argsort(kind="stable").argsort() % MOST_DEALT)[groups]


def _renumbered(groups: np.ndarray, seed: int) -> np.ndarray:
    """The shuffle of scikit-learn 1.9. That of 1.6 parts the groups from their class counts."""
    names, numbers = np.unique(groups, return_inverse=True)
    return np.random.RandomState(seed).permutation(len(names)).argsort()[numbers]

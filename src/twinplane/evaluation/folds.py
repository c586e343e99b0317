"""Deal rows into folds that each hold their share of every class."""

import warnings

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

MOST_DEALT = 2000  # scikit-learn deals groups one at a time, so more go in bundles


def deal_folds(labels: np.ndarray, groups: np.ndarray | None, count: int, seed: int) -> np.ndarray:
    """Each row's fold. The rows of a group share one."""
    if groups is None:
        dealer = StratifiedKFold(count, shuffle=True, random_state=seed)
    else:
        dealer, groups = StratifiedGroupKFold(count), _bundled(_renumbered(groups, seed), labels)
    assigned = np.empty(len(labels), np.intp)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # the report says so
        for fold, (_, held_out) in enumerate(dealer.split(labels, labels, groups)):
            assigned[held_out] = fold
    return assigned


def _bundled(groups: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A class's groups go to the bundles in turn, so that a rare class can reach every fold."""
    if groups.max() < MOST_DEALT:
        return groups
    first_labels = labels[np.unique(groups, return_index=True)[1]]
    return (first_labels.argsort(kind="stable").argsort() % MOST_DEALT)[groups]


def _renumbered(groups: np.ndarray, seed: int) -> np.ndarray:
    """The shuffle of scikit-learn 1.9. That of 1.6 parts the groups from their class counts."""
    names, numbers = np.unique(groups, return_inverse=True)
    return np.random.RandomState(seed).permutation(len(names)).argsort()[numbers]

"""Deal rows into folds that each hold their share of every class."""

import warnings

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold


def deal_folds(labels: np.ndarray, groups: np.ndarray | None, count: int, seed: int) -> np.ndarray:
    """Each row's fold. The rows of a group share one."""
    if groups is None:
        dealer = StratifiedKFold(count, shuffle=True, random_state=seed)
    else:
        dealer, groups = StratifiedGroupKFold(count), _renumbered(groups, seed)
    assigned = np.empty(len(labels), np.intp)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # the report says so
        for fold, (_, held_out) in enumerate(dealer.split(labels, labels, groups)):
            assigned[held_out] = fold
    return assigned


def _renumbered(groups: np.ndarray, seed: int) -> np.ndarray:
    """The shuffle of scikit-learn 1.9. That of 1.6 parts the groups from their class counts."""
    names, numbers = np.unique(groups, return_inverse=True)
    return np.random.RandomState(seed).permutation(len(names)).argsort()[numbers]

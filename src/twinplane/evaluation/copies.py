"""Rows that must stay on one side of every split: a group's, and the copies of one record."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from twinplane.data.table import Table
from twinplane.evaluation.duplicates import cases_of, patterns_of

FEWEST_CASES = 4  # in a stratum: two to test on, and two for the folds of the tuning
LARGEST_JOINED = 0.1  # of the rows


def cases_in(table: Table) -> np.ndarray:
    """A number for each row, which its copies share. In too small a stratum, rows stay apart."""
    cases = cases_of(table.features, patterns_of(table.features))
    scarce = np.isin(table.strata, _scarce_strata(cases, table.strata))
    return np.unique(np.where(scarce, -1 - np.arange(len(cases)), cases), return_inverse=True)[1]


def units_of(table: Table, copies: str = "together") -> np.ndarray | None:
    """The table's groups, joined wherever copies link them. None if each row stands alone."""
    if copies == "split" or (cases := cases_in(table)).max() + 1 == len(cases):
        return table.groups
    if table.groups is None:
        return cases
    groups = np.unique(table.groups, return_inverse=True)[1]
    size = groups.max() + cases.max() + 2
    links = coo_array((np.ones(len(cases)), (groups, groups.max() + 1 + cases)), (size, size))
    joined = connected_components(links, directed=False)[1][groups]
    # A chain of copies can link most groups, which would leave nothing to split.
    room = max(np.bincount(groups).max(), LARGEST_JOINED * len(cases))
    return joined if np.bincount(joined).max() <= room else table.groups


def copies_of_test_rows(table: Table, is_test: np.ndarray) -> np.ndarray:
    """The training rows to give up where the test rows are fixed, or groups were not joined."""
    cases = cases_in(table)
    return np.isin(cases, cases[is_test]) & ~is_test


def _scarce_strata(cases: np.ndarray, strata: np.ndarray) -> np.ndarray:
    held = np.unique(np.c_[strata, cases], axis=0)[:, 0]
    return np.flatnonzero(np.bincount(held) < FEWEST_CASES)

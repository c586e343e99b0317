"""A stratified sample of a table that has more rows than a study wants."""

from dataclasses import replace

import numpy as np
import pandas as pd

from twinplane.data.table import Table
from twinplane.errors import UserError

FEWEST_ROWS = 5  # of a class: enough for every protocol to train, tune and test on it


def sample_rows(table: Table, size: int, seed: int) -> Table:
    """``size`` rows, in the table's order. A fixed test set is sampled as a part of its own."""
    if (count := len(table.labels)) <= size:
        return table
    is_test = np.zeros(count, bool) if table.is_test is None else table.is_test
    strata = np.unique(2 * table.strata + is_test, return_inverse=True)[1]
    if size < (needed := np.minimum(np.bincount(strata), FEWEST_ROWS).sum()):
        raise UserError(
            f"`max_rows` is {size:,}, but {table.source} needs {needed:,} to keep {FEWEST_ROWS} "
            f"rows of each {table.target_kind.stratum}. Raise it."
        )
    order = np.random.RandomState(seed).permutation(count)  # its stream is frozen
    chosen = [
        _several_groups_first(order[strata[order] == stratum], table.groups)[:quota]
        for stratum, quota in enumerate(_quotas(np.bincount(strata), size))
    ]
    notices = [*table.notices, f"A stratified sample of {size:,} of its {count:,} rows is used."]
    return replace(table.take(np.sort(np.concatenate(chosen))), notices=notices, sampled_from=count)


def _quotas(sizes: np.ndarray, total: int) -> np.ndarray:
    """Shares in proportion to ``sizes``, above a floor, by Sainte-Laguë's method."""
    floors = np.minimum(sizes, FEWEST_ROWS)
    strata = np.repeat(np.arange(len(sizes)), sizes - floors)
    places = np.concatenate([np.arange(*ends) for ends in zip(floors, sizes, strict=True)])
    first = np.argsort((places + 0.5) / sizes[strata], kind="stable")[: total - floors.sum()]
    return floors + np.bincount(strata[first], minlength=len(sizes))


def _several_groups_first(rows: np.ndarray, groups: np.ndarray | None) -> np.ndarray:
    """A class whose few rows all came from one group could not be split."""
    if groups is None:
        return rows
    first = np.flatnonzero(~pd.Series(groups[rows]).duplicated())[:FEWEST_ROWS]
    return np.r_[rows[first], np.delete(rows, first)]

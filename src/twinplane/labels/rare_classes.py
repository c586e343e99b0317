"""Classes that cannot be learned once a row is held out. Many are slips of the keyboard."""

from difflib import get_close_matches

import numpy as np

from twinplane.data.options import MIN_CLASS_ROWS
from twinplane.data.spelling import count, fold
from twinplane.data.table import Table

ALIKE = 0.65  # difflib's ratio; "yse" and "yes" reach it


def rare_classes(table: Table, cases: np.ndarray) -> dict[int, str]:
    """Each such class, and why it is one."""
    classes = len(table.classes)
    sizes = np.bincount(table.labels, minlength=classes)

    def spread_over(sets: np.ndarray) -> np.ndarray:
        return np.bincount(np.unique(sets * classes + table.labels) % classes, minlength=classes)

    reasons = dict.fromkeys(np.flatnonzero(spread_over(cases) == 1), "only copies of one row")
    if table.groups is not None:
        reasons |= dict.fromkeys(np.flatnonzero(spread_over(table.groups) == 1), "only one group")
    for label in np.flatnonzero((sizes > 0) & (sizes < MIN_CLASS_ROWS)):
        reasons[label] = f"only {count(sizes[label], 'row')}"
    return {int(label): f"the class has {reasons[label]}" for label in sorted(reasons)}


def spelled_alike(label: int, names: list[str], candidates: list[int]) -> list[int]:
    """The candidates that the class's name may be a misspelling of. Numbers are not misspelled."""
    if not any(map(str.isalpha, names[label])):
        return []
    spellings = [fold(names[other]) for other in candidates]
    close = get_close_matches(fold(names[label]), spellings, len(names), ALIKE)
    return [other for other, name in zip(candidates, spellings, strict=True) if name in close]

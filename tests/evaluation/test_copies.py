"""No test row, and no row of a tuning fold, has a copy among those that train its model."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from tests.evaluation.conftest import blobs
from twinplane.evaluation.copies import units_of
from twinplane.evaluation.preparation import make_split
from twinplane.evaluation.protocols.holdout import PROTOCOL

ONCE = blobs(300)
TWICE = replace(
    ONCE, features=pd.concat([ONCE.features] * 2, ignore_index=True), labels=np.tile(ONCE.labels, 2)
)
ROWS = np.arange(600)


def shared(first, second):
    return set(map(bytes, first)) & set(map(bytes, second))


@pytest.mark.parametrize(
    "extras",
    [{}, {"groups": ROWS // 3}, {"groups": (ROWS + ROWS // 300) // 20}, {"is_test": ROWS > 500}],
    ids=["plain", "groups", "groups in a chain", "fixed test set"],
)
def test_copies_stay_on_one_side(extras):
    table = replace(TWICE, **extras)
    is_test = PROTOCOL.test_rows(replace(table, groups=units_of(table)), 0, 0.3)
    data = make_split(table, is_test, 0, 3, "train")
    assert 90 < len(data.X_test) < 250 and not shared(data.X_train, data.X_test)
    if not extras:
        for train, held_out in data.cross_validation():
            assert not shared(data.X_train[train], data.X_train[held_out])


def test_chance_matches_in_a_coarse_table_are_no_copies():
    coarse = replace(ONCE, features=(ONCE.features > 0.5).astype(float))
    assert coarse.features.duplicated().mean() > 0.9
    assert units_of(coarse) is None and units_of(TWICE, "split") is None

"""Noise on single values, and fewer rows."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evaluation.conftest import blobs, polluted, split_of

RATIOS = st.lists(st.floats(0, 0.99), min_size=2, max_size=2).map(sorted)
TABLE = blobs(300)
TABLE.features.insert(1, "constant", 1.0)
TABLE.features.insert(0, "site", pd.Categorical(np.resize(list("nnnsew"), 300)))
CLEAN = split_of(TABLE)  # four numbers, then four indicators


def changes(data):
    """By row and feature."""
    changed = data.X_train != CLEAN.X_train
    return np.c_[changed[:, :4], changed[:, 4:].any(axis=1)]


@pytest.mark.parametrize("kind", ["attribute", "missing"])
@given(ratios=RATIOS)
def test_each_feature_loses_its_share_of_values_and_a_higher_ratio_repeats_them(kind, ratios):
    low, high = (polluted(CLEAN, kind, ratio) for ratio in ratios)
    assert (abs(changes(high)[:, :4].sum(axis=0) - 210 * ratios[1]) <= 0.5 + 1e-6).all()
    changed = low.X_train != CLEAN.X_train
    if kind != "missing":  # whose filling follows the values that are left
        np.testing.assert_array_equal(low.X_train[changed], high.X_train[changed])
    for name in ("X_test", "y_train", "folds"):
        np.testing.assert_array_equal(getattr(high, name), getattr(CLEAN, name))


def test_a_replaced_value_is_one_of_its_column_and_a_category_stays_one():
    data = polluted(CLEAN, "attribute", 0.5)
    assert all(np.isin(data.X_train[:, j], CLEAN.X_train[:, j]).all() for j in range(4))
    assert changes(data)[:, 4].sum() > 50
    assert set(map(tuple, data.X_train[:, 4:])) == set(map(tuple, CLEAN.X_train[:, 4:]))
    assert 0.15 < (changes(data)[:, 0] & changes(data)[:, 1]).mean() < 0.35  # not whole rows


@pytest.mark.parametrize("normalize", ["train", "none"])
def test_a_missing_value_is_imputed_from_the_values_that_are_left(normalize):
    clean = split_of(TABLE, normalize=normalize)
    before, after = clean.X_train, polluted(clean, "missing", 0.5).X_train
    for column in range(4):
        lost = before[:, column] != after[:, column]
        [filling] = set(after[lost, column])
        assert filling == np.median(before[~lost, column]) != np.median(before[:, column])
    assert not polluted(clean, "missing", 1).X_train.any()


@given(RATIOS)
def test_dropping_rows_keeps_each_classs_share_and_every_fold_usable(ratios):
    more, fewer = (polluted(CLEAN, "drop-rows", ratio) for ratio in ratios)
    assert set(fewer.rows) <= set(more.rows)
    assert (abs(np.bincount(fewer.y_train) - max(2, 105 * (1 - ratios[1]))) <= 0.5 + 1e-6).all()
    kept = np.isin(CLEAN.rows, fewer.rows)
    for name in ("X_train", "y_train", "folds"):
        np.testing.assert_array_equal(getattr(fewer, name), getattr(CLEAN, name)[kept])
    assert all(set(fewer.y_train[train]) == {0, 1} for train, _ in fewer.cross_validation())
    np.testing.assert_array_equal(fewer.X_test, CLEAN.X_test)

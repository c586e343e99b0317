import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.evaluation.conftest import blobs, polluted, split_of
from twinplane.evaluation.draws import difference, record_draw

TABLE = blobs(1000)
TABLE.features["a"] *= 1e9  # which must not hide a change in the other columns
CLEAN = split_of(TABLE, normalize="none")
FEATURES = "the values of the features"


def differs(data, other=CLEAN):
    return difference(record_draw(data), record_draw(other))


@pytest.mark.parametrize("error", [1e-15, 1e-8])
def test_rounding_is_no_difference(error):
    data = copy.deepcopy(CLEAN)
    data.X_train *= 1 + error * np.random.default_rng(0).normal(size=data.X_train.shape)
    assert (data.X_train != CLEAN.X_train).any() and differs(data) is None


@given(st.sampled_from(["X_train", "X_test"]), st.integers(0, 299), st.integers(1, 3))
def test_one_changed_value_is(matrix, row, column):
    data = copy.deepcopy(CLEAN)
    getattr(data, matrix)[row, column] += 0.01
    assert differs(data) == FEATURES


def test_what_differs_is_named():
    assert differs(split_of(TABLE, seed=2, normalize="none")) == "the rows chosen for training"
    assert differs(polluted(CLEAN, "label-flip", 0.002)) == "the training labels"
    assert differs(polluted(CLEAN, "correlated", 0.1)) == FEATURES
    dealt, doubled = copy.deepcopy(CLEAN), copy.deepcopy(CLEAN)
    dealt.folds = dealt.folds[::-1]
    doubled.X_train, doubled.X_test = 2 * CLEAN.X_train, 2 * CLEAN.X_test
    assert (differs(dealt), differs(doubled)) == ("the folds for tuning", FEATURES)


def test_values_that_a_users_noise_left_missing_count_by_their_place():
    first, second = copy.deepcopy(CLEAN), copy.deepcopy(CLEAN)
    first.X_train[0, 1] = second.X_train[1, 1] = np.nan
    assert differs(first, first) is None and differs(first, second) == FEATURES

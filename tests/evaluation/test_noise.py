from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.evaluation.conftest import blobs, polluted, split_of
from twinplane.errors import UserError

CLEAN = split_of(blobs(3000, ("a", "b", "c")))


noisy = partial(polluted, CLEAN)


@pytest.mark.parametrize(
    "kind", ["gaussian", "heavy-tailed", "outlier", "label-flip", "pair-flip", "boundary-flip"]
)
@given(ratios=st.lists(st.floats(0, 1), min_size=2, max_size=2).map(sorted))
def test_a_higher_ratio_repeats_a_lower_one_and_spares_the_test_rows(kind, ratios):
    low, high = (noisy(kind, ratio) for ratio in ratios)
    assert abs(high.polluted.sum() - ratios[1] * 2100) <= 0.5 + 1e-6
    same = low.polluted | ~high.polluted
    np.testing.assert_array_equal(low.X_train[same], high.X_train[same])
    np.testing.assert_array_equal(low.y_train[same], high.y_train[same])
    for name in ("X_test", "y_test", "folds"):
        np.testing.assert_array_equal(getattr(high, name), getattr(CLEAN, name))


@pytest.mark.parametrize(
    ("kind", "law"), [("gaussian", stats.norm(scale=3)), ("heavy-tailed", stats.t(2, scale=3))]
)
def test_feature_noise_follows_its_law(kind, law):
    data = noisy(kind, 0.5, 3)
    assert (
        stats.kstest((data.X_train - CLEAN.X_train)[data.polluted].ravel(), law.cdf).pvalue > 0.01
    )


def test_outliers_move_by_exactly_the_scale():
    data = noisy("outlier", 0.1, 10)
    steps = (data.X_train - CLEAN.X_train)[data.polluted]
    np.testing.assert_allclose(np.linalg.norm(steps, axis=1), 10 * np.sqrt(4))


def test_extra_outliers_are_appended_inside_the_grown_box():
    data = noisy("extra-outlier", 0.2, 2)
    np.testing.assert_array_equal(data.X_train[~data.polluted], CLEAN.X_train)
    assert len(data.y_train) == len(data.folds) == 2520
    widths = np.ptp(data.X_train[data.polluted], axis=0) / np.ptp(CLEAN.X_train, axis=0)
    assert np.all((widths > 1.9) & (widths <= 2))


def test_labels_flip_from_one_class_to_another():
    data = noisy("label-flip", 0.1, **{"from": "c", "to": "a"})
    assert np.bincount(data.y_train).tolist() == [770, 700, 630]


def test_near_copies_reach_training_and_test_rows():
    data = noisy("correlated", 0.5, 0.1, copies=2)
    for X, clean in ((data.X_train, CLEAN.X_train), (data.X_test, CLEAN.X_test)):
        np.testing.assert_array_equal(X[:, :4], clean)
        distances = (X[:, 4:, None] - clean[:, None, :]).std(axis=0)
        np.testing.assert_allclose(distances.min(axis=1), [0.1] * 4, rtol=0.1)
        assert len(set(distances.argmin(axis=1))) == 2


def stuck(data, dose, column):
    data.X_train[dose.rows, column] = dose.scale


def shrinking(data, dose):
    data.X_train = data.X_train[1:]


def leaking(data, dose):
    data.X_test[0, 0] += 1


def test_a_users_function_gets_its_options_and_is_checked():
    assert (noisy(f"{__name__}.stuck", 0.1, 7, column=2).X_train[:, 2] == 7).sum() == 210
    with pytest.raises(UserError, match="may remove neither"):
        noisy(f"{__name__}.shrinking", 0.1)
    with pytest.raises(UserError, match="changed the test rows"):
        noisy(f"{__name__}.leaking", 0.1)
    with pytest.raises(UserError, match="raised IndexError"):
        noisy(f"{__name__}.stuck", 0.1, column=9)

import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import null_space
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import scale

from reference.rnpsvm import split
from tests.models.samples import blobs, crossing_lines, planes, sine
from twinplane import GEPSVM, L1NPSVM
from twinplane.data.normalize import make_preprocessor
from twinplane.data.sources.loading import load_dataset
from twinplane.models import l1npsvm
from twinplane.solvers.proximal.eigenplanes import ratio_plane
from twinplane.solvers.proximal.ratio_ascent import rounded_start

pytestmark = pytest.mark.usefixtures("unstandardised")

RATES = [0.0005, 0.001, 0.005, 0.01, 0.05]


def ratio(A, B, z):
    return np.abs(B @ z).sum() / np.abs(A @ z).sum()


def plain_ascent(A, B, z, rate, steps):
    met = [z]
    for _ in range(steps):
        gradient = B.T @ np.sign(B @ z) / np.abs(B @ z).sum()
        gradient -= A.T @ np.sign(A @ z) / np.abs(A @ z).sum()
        z = (z + rate * gradient) / np.linalg.norm(z + rate * gradient)
        met.append(z)
    return max(met, key=lambda z: ratio(A, B, z))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@given(st.integers(0, 999), st.sampled_from(RATES), st.integers(1, 12), st.booleans())
def test_the_steps_are_those_of_plain_gradient_ascent(seed, rate, columns, at_random):
    X, y = blobs(150, columns, seed=seed, gap=1)
    steps = max(int(0.5 / rate), 100) - 1  # the stop rule needs two windows
    if at_random:
        model = L1NPSVM(rate, max_iter=steps, random_state=seed)
        starts = np.random.RandomState(seed).rand(2, columns + 1)
        starts /= np.linalg.norm(starts, axis=1, keepdims=True)
    else:
        model, starts = L1NPSVM(rate, max_iter=steps, start="gepsvm"), planes(GEPSVM().fit(X, y))
    found = planes(model.fit(X, y))
    for k, start in enumerate(starts):
        A, B = split(X, y, k)
        assert ratio(A, B, found[k]) == pytest.approx(
            ratio(A, B, plain_ascent(A, B, rounded_start(X, start), rate, steps)), rel=1e-9
        )


@pytest.mark.parametrize("rate", RATES[:3])
def test_a_small_rate_does_not_stop_short(rate):
    """With the signs of Bz held, the best ratio is a linear programme's."""
    X, y = blobs(300, 6, gap=1)
    for k, z in enumerate(planes(L1NPSVM(rate).fit(X, y))):
        A, B = split(X, y, k)
        m, n = A.shape
        best = linprog(
            np.r_[np.zeros(n), np.ones(2 * m)],
            A_eq=np.block([[A, np.eye(m), -np.eye(m)], [np.sign(B @ z) @ B, np.zeros(2 * m)]]),
            b_eq=np.r_[np.zeros(m), 1],
            bounds=[(None, None)] * n + [(0, None)] * (2 * m),
        )
        assert ratio(A, B, z) == pytest.approx(1 / best.fun, rel=5e-3)


def test_outliers_turn_it_less_than_gepsvm():
    X, y = crossing_lines()
    X[[0, 2, 4], 1] += 8
    true = np.array([0.7, -1, 0])
    assert sine(planes(L1NPSVM(0.001).fit(X, y))[0], true) < 0.05
    assert sine(planes(GEPSVM().fit(X, y))[0], true) > 0.2


@given(st.integers(0, 999), st.sampled_from([1e-9, 1, 1e9]), st.sampled_from([0, 1e4]))
def test_rounding_the_start_hardly_moves_it(seed, unit, offset):
    X, y = blobs(60, 5, seed=seed)
    X[:, 0], X[:, 1], X[:, 2] = X[:, 0] * unit, X[:, 1] + offset, 0
    rows = np.column_stack([X, np.ones(len(X))])
    for z in planes(GEPSVM().fit(X, y)):
        before, after = (
            values / np.abs(values).max() for values in (rows @ z, rows @ rounded_start(X, z))
        )
        assert after == pytest.approx(before, abs=2**-11)


def test_the_last_digits_of_the_start_change_nothing(monkeypatch):
    X, y = load_breast_cancer(return_X_y=True)
    expected = planes(L1NPSVM(0.05, start="gepsvm").fit(scale(X), y))
    error = 1e-14 * np.random.default_rng(0).normal(size=X.shape[1] + 1)
    monkeypatch.setattr(l1npsvm, "ratio_plane", lambda *args: ratio_plane(*args) + error)
    assert np.array_equal(planes(L1NPSVM(0.05, start="gepsvm").fit(scale(X), y)), expected)


def test_gepsvms_start_gives_the_released_planes(monkeypatch):
    released = Path(__file__).parents[1] / "released"
    monkeypatch.syspath_prepend(released / "project")
    model, X, y, *_ = pickle.loads((released / "models.pickle").read_bytes())["L1NPSVM"]
    del sys.modules["band"]
    assert np.array_equal(planes(L1NPSVM(start="gepsvm").fit(X, y)), planes(model))
    assert not np.array_equal(planes(L1NPSVM().fit(X, y)), planes(model))


def test_the_default_start_is_not_drawn_to_hypothyroids_rare_flags():
    """A flag that one class never has gives it a perfect plane, which holds nearly every row."""
    table = load_dataset({"name": "hypothyroid"})
    X, y = make_preprocessor().fit_transform(table.features), table.labels
    assert L1NPSVM(start="gepsvm").fit(X, y).score(X, y) < 0.5
    assert L1NPSVM().fit(X, y).score(X, y) > 0.9


@pytest.mark.parametrize("shape", [(80, 4), (12, 30)])
def test_the_random_start_has_no_part_that_the_rows_cannot_see(shape):
    X, y = blobs(*shape)
    X = np.column_stack([X, np.zeros(len(X)), X[:, 0]])
    unseen = null_space(np.column_stack([X, np.ones(len(X))]))
    assert np.abs(planes(L1NPSVM().fit(X, y)) @ unseen).max() < 1e-3

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from reference import rnpsvm as paper
from tests.models.samples import blobs, planes
from twinplane import RNPSVM

pytestmark = pytest.mark.usefixtures("unstandardised")

seeds = st.integers(0, 999)
powers = st.integers(-5, 5).map(lambda exponent: 2.0**exponent)
shapes = st.sampled_from([(40, 1), (70, 6), (90, 17), (120, 40), (14, 45)])


def merits(model, X, y):
    return np.array(
        [
            paper.merit(*paper.split(X, y, k), z, model.nu, model.eta)
            for k, z in enumerate(planes(model))
        ]
    )


@pytest.mark.parametrize(("nu", "eta", "delta"), [(1, 1, 1), (0.25, 1.2, 4), (1.5, 0.1, 0.5)])
@pytest.mark.parametrize("shape", [(60, 3), (70, 8), (14, 40)])
def test_it_reaches_the_objective_of_the_papers_algorithms(shape, nu, eta, delta):
    X, y = blobs(*shape)
    for k, z in enumerate(planes(RNPSVM(nu, eta, delta).fit(X, y))):
        A, B = paper.split(X, y, k)
        theirs = paper.algorithm_1(A, B, nu, eta, delta, paper.igepsvm_plane(A, B, nu), 60)
        target = paper.objective(A, B, theirs, nu, eta, delta)
        assert target > 0
        assert paper.objective(A, B, z, nu, eta, delta) >= target * (1 - 2e-3)


def test_where_the_paper_shrinks_to_zero_the_plane_has_the_best_ratio():
    X, y = blobs(60, 3)
    model = RNPSVM(nu=16).fit(X, y)
    assert model.collapsed_.all()
    assert np.linalg.norm(planes(model), axis=1) == pytest.approx([1, 1])
    for k, merit in enumerate(merits(model, X, y)):
        A, B = paper.split(X, y, k)
        theirs = paper.algorithm_1(A, B, 16, 1, 1, paper.igepsvm_plane(A, B, 16), 12)
        assert np.linalg.norm(theirs) < 1e-4
        best = minimize(
            lambda z, A, B: -paper.merit(A, B, z, 16, 1), theirs * 1e10, (A, B), "Nelder-Mead"
        )
        assert 1 + merit == pytest.approx(1 - best.fun, rel=2e-3)


@given(seeds, shapes, powers, powers | st.just(0.0))
def test_the_history_never_falls_and_ends_at_the_true_objective(seed, shape, nu, eta):
    X, y = blobs(*shape, seed=seed)
    model = RNPSVM(nu, eta).fit(X, y)
    assert model.converged_
    assert model.n_iter_ == max(map(len, model.objective_history_)) - 1
    for k, merit in enumerate(merits(model, X, y)):
        history = model.objective_history_[k]
        assert (np.diff(history) >= -1e-10 * (1 + np.abs(history[1:]))).all()
        assert history[-1] == pytest.approx(merit, rel=1e-6, abs=1e-6)
        assert model.collapsed_[k] == (merit <= 0)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@given(seeds, powers, powers)
def test_each_iteration_raises_the_true_objective(seed, nu, eta):
    X, y = blobs(70, 6, seed=seed)
    path = [merits(RNPSVM(nu, eta, max_iter=steps).fit(X, y), X, y) for steps in range(1, 9)]
    assert (np.diff(path, axis=0) >= -1e-9).all()


@given(seeds, powers, powers, powers)
def test_delta_only_scales_the_planes(seed, nu, eta, delta):
    X, y = blobs(seed=seed)
    model, unit = RNPSVM(nu, eta, delta).fit(X, y), RNPSVM(nu, eta).fit(X, y)
    np.testing.assert_array_equal(model.predict(X), unit.predict(X))
    scales = np.where(model.collapsed_, 1, delta)[:, None]
    np.testing.assert_allclose(planes(model) * scales, planes(unit))


def test_the_default_tolerance_is_near_a_tight_run():
    X, y = blobs(200, 10, gap=1.5)
    shortfalls = []
    for nu in 2.0 ** np.arange(-5, 6):
        for eta in 2.0 ** np.arange(-5, 6, 2):
            loose, tight = (merits(RNPSVM(nu, eta, tol=t).fit(X, y), X, y) for t in (1e-4, 1e-10))
            shortfalls.append((tight - loose) / np.where(tight > 0, tight, 1 + tight))
    assert 0 < np.mean(shortfalls) < 1e-3


def test_a_bias_only_plane_is_exact_and_never_the_nearer():
    rng = np.random.default_rng(0)
    X, y = 0.1 * rng.normal(size=(200, 3)), (np.arange(200) < 20).astype(int)
    model = RNPSVM(nu=1, eta=8).fit(X, y)
    assert not model.coef_[1].any()
    assert abs(model.intercept_[1]) == pytest.approx(180 - 20 - 8 * np.sqrt(200))
    assert not model.predict(X).any()


def test_a_zero_in_the_start_does_not_stay():
    """The columns are orthogonal, so IGEPSVM uses the first alone; the L1 norm gains from both."""
    other = np.array([[9, 2], [1, -6], [1, -6], [1, -6]])
    X, y = np.vstack([np.zeros((8, 2)), other * [2, 1], other * [-2, -1]]), np.repeat([0, 1], 8)
    assert paper.igepsvm_plane(*paper.split(X, y, 0), 1)[1] == 0
    w = RNPSVM(eta=0.1).fit(X, y).coef_[0]
    assert abs(w[1]) > 0.3 * abs(w[0])


def test_restarts_are_seeded_and_only_help():
    X, y = blobs(100, 8, gap=0.5)
    once, restarted = RNPSVM().fit(X, y), RNPSVM(n_init=10).fit(X, y)
    gains = merits(restarted, X, y) - merits(once, X, y)
    assert gains.min() >= -1e-9
    assert gains.max() > 0.01
    np.testing.assert_array_equal(planes(RNPSVM(n_init=10).fit(X, y)), planes(restarted))


def test_a_weight_of_two_is_each_row_twice_in_the_losses():
    X, y = blobs()
    twice = np.append(np.arange(len(y)), np.flatnonzero(y == 1))
    weighted = RNPSVM(eta=0, tol=1e-9, class_weight={1: 2}).fit(X, y)
    repeated = RNPSVM(eta=0, tol=1e-9).fit(X[twice], y[twice])
    np.testing.assert_allclose(planes(weighted), planes(repeated), rtol=1e-3, atol=1e-3)


def test_memory_is_a_small_multiple_of_the_data():
    X, y = blobs(20_000, 20)
    RNPSVM().fit(X[:100], y[:100])
    tracemalloc.start()
    RNPSVM().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert X.nbytes < peak < 2 * X.nbytes

"""RNPSVM's loop for wide tables, against the compiled loop and the paper's objective."""

import numpy as np
import pytest
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from reference import rnpsvm as paper
from tests.models.samples import blobs, planes
from tests.models.searches import assert_agree
from twinplane import RNPSVM
from twinplane.models import rnpsvm
from twinplane.solvers.proximal import wide_rows
from twinplane.solvers.proximal.wide_reweighting import is_wide
from twinplane.solvers.proximal.wide_rows import WideRows

pytestmark = [
    pytest.mark.filterwarnings(
        "error::RuntimeWarning", "error::sklearn.exceptions.ConvergenceWarning"
    ),
    pytest.mark.usefixtures("unstandardised"),
]


def one_hot(rows, levels):
    X, y = blobs(rows, 2, gap=1.5)
    return scale(np.c_[X, np.eye(levels)[np.arange(rows) % levels]]), y


TABLES = {"one-hot": one_hot(600, 120), "dense": blobs(300, 20), "short": blobs(30, 100)}


def fit_by(wide, model, *data):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rnpsvm, "is_wide", lambda R: wide)
        return model.fit(*data)


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("weighted", [False, True])
def test_every_layout_of_the_rows_is_the_same_matrix(name, weighted, monkeypatch):
    monkeypatch.setattr(wide_rows, "BLOCK_ROWS", 64)
    monkeypatch.setattr(wide_rows, "BLOCK_ENTRIES", 1)
    monkeypatch.setattr(wide_rows, "thread_count", lambda: 1 + weighted)
    X, rng = TABLES[name][0], np.random.default_rng(0)
    (counts, v), (diagonal, z) = (rng.uniform(0.1, 2, (2, n)) for n in (len(X), X.shape[1] + 1))
    rows = WideRows(X, counts if weighted else None)
    A = np.c_[X, np.ones(len(X))] * (counts[:, None] if weighted else 1)
    assert isinstance(rows._S, np.ndarray) == (name != "one-hot")
    np.testing.assert_allclose(rows.times(z), A @ z, atol=1e-9)
    np.testing.assert_allclose(rows.weighted_sum(v), A.T @ v, atol=1e-9)
    expected = np.linalg.solve((A.T * v) @ A + np.diag(diagonal), z)
    np.testing.assert_allclose(rows.solve(v, diagonal, z, 0.0), expected, atol=1e-6)


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize(("nu", "eta"), [(1, 1), (0.25, 4), (4, 0), (2, 32)])
def test_it_ends_as_high_as_the_compiled_loop_and_reports_the_true_merit(name, nu, eta):
    X, y = TABLES[name]
    wide, narrow = (fit_by(choice, RNPSVM(nu, eta), X, y) for choice in (True, False))
    np.testing.assert_array_equal(wide.collapsed_, narrow.collapsed_)
    for k, history in enumerate(wide.objective_history_):
        merit = paper.merit(*paper.split(X, y, k), planes(wide)[k], nu, eta)
        expected = narrow.objective_history_[k][-1]
        assert history[-1] == pytest.approx(merit, rel=1e-8)
        assert np.diff(history).min() >= -1e-12 * np.abs(history).max()
        assert merit > expected - 0.005 * (expected if expected > 0 else 1 + expected)


@pytest.mark.parametrize("name", TABLES)
def test_row_weights_enter_the_merit(name):
    X, y = TABLES[name]
    weights = 0.5 + np.arange(len(y)) % 3
    model = fit_by(True, RNPSVM(), X, y, weights)
    for k, z in enumerate(planes(model)):
        # Twice these weights are whole, and doubling every row doubles all but the trace lasso.
        rows = np.arange(len(y)).repeat((2 * weights).astype(int))
        doubled = paper.merit(*paper.split(X[rows], y[rows], k), z, 1, 2**0.5)
        assert 2 * model.objective_history_[k][-1] == pytest.approx(doubled)


@pytest.mark.filterwarnings("ignore::twinplane.errors.OneClassWarning")
def test_a_plane_that_tends_to_the_bias_alone_reaches_it():
    X, y = blobs(200, 5, gap=0)
    model = fit_by(True, RNPSVM(0.1, 1), X / 100, y)
    assert not model.coef_[1].any()
    exact = paper.merit(*paper.split(X / 100, y, 1), planes(model)[1], 0.1, 1)
    assert model.objective_history_[1][-1] == pytest.approx(exact)


@pytest.mark.filterwarnings("ignore::twinplane.errors.OneClassWarning")
@pytest.mark.parametrize("eta", [0, 1])
def test_constant_and_repeated_columns_give_finite_planes(eta):
    X, y = blobs(60, 4)
    X = np.c_[X, X, np.zeros(60), np.full(60, 3.0)]
    assert fit_by(True, RNPSVM(2, eta), X, y).score(X, y) > 0.8
    assert np.isfinite(planes(fit_by(True, RNPSVM(2, eta), 0 * X, y))).all()


def test_stopping_early_is_reported():
    with pytest.warns(UserWarning, match="did not converge in 2 iterations"):
        fit_by(True, RNPSVM(max_iter=2), *TABLES["dense"])


def test_only_wide_tables_take_this_loop(monkeypatch):
    assert not any(is_wide(np.empty(shape)) for shape in [(101, 101), (250, 250), (30, 50_000)])
    monkeypatch.setattr(rnpsvm, "maximise_merit", None)
    X, y = one_hot(600, 270)
    fits = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            fits.append(planes(RNPSVM().fit(X, y)))
    np.testing.assert_array_equal(*fits)


def test_a_search_agrees_with_separate_fits(monkeypatch):
    monkeypatch.setattr(rnpsvm, "is_wide", lambda R: True)
    assert_agree(RNPSVM(), {"nu": [0.5, 2], "n_init": [1, 2]}, *TABLES["dense"])

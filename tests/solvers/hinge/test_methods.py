"""Each method on its own, so that no fallback can hide a fault in it."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference.hinge_qp import HingeQP
from twinplane.solvers.arithmetic.cholesky import cholesky, cholesky_solve
from twinplane.solvers.arithmetic.dense import weighted_gram
from twinplane.solvers.hinge import row_sampling, solver
from twinplane.solvers.hinge.active_set import active_set
from twinplane.solvers.hinge.interior_point import interior_point
from twinplane.solvers.hinge.line_search import line_search
from twinplane.solvers.hinge.terms import Terms
from twinplane.solvers.hinge_problem import HingeProblem, Loss, Rows

seeds = st.integers(0, 10_000)


def random_qp(seed):
    random = np.random.default_rng(seed)
    m, n = random.integers(4, 120), random.integers(2, 14)
    rows = np.c_[random.normal(size=(m, n - 1)).round(random.choice([0, 8])), np.ones(m)]
    root = random.normal(size=(n, n))
    Q = root @ root.T + 0.1 * np.eye(n)
    if seed % 2:
        Q[-1] = Q[:, -1] = 0
    signs = np.where(np.arange(m) % 3, 1.0, -1.0)
    costs = 2.0 ** random.integers(-5, 6) * random.integers(1, 4, size=m)
    return HingeQP(Q, signs[:, None] * rows, np.ones(m), costs)


def run_interior_point(qp):
    return interior_point(qp.Q, np.zeros(len(qp.Q)), qp.G.T.copy(), qp.h, qp.c, 0.0, 1e-9, 200)


@given(seeds)
def test_the_interior_point_reaches_the_optimum(seed):
    qp = random_qp(seed)
    z, steps, converged = run_interior_point(qp)
    assert converged and steps < 30
    assert qp.objective(z) == pytest.approx(qp.optimum(), rel=1e-7)


@given(seeds)
def test_the_active_set_reaches_one_optimum_from_any_start(seed):
    qp = random_qp(seed)
    m, n = qp.G.shape
    answers = []
    for start in (np.zeros(n), np.random.default_rng(seed).normal(size=n)):
        z, _, optimal = active_set(
            qp.Q, qp.G.T.copy(), qp.h, qp.c, np.ones(n), start, np.ones(m), 1000
        )
        assert optimal
        answers.append(z)
    assert qp.objective(z) == pytest.approx(qp.optimum(), rel=1e-8)
    np.testing.assert_allclose(*answers, rtol=1e-10)


@given(seeds)
def test_the_line_search_is_exact(seed):
    random = np.random.default_rng(seed)
    shortfall, rate, c = random.normal(size=200), random.normal(size=200), random.random(200)
    slope, curvature = -random.lognormal(2, 2), random.lognormal(0, 3)
    scratch = np.empty(200), np.empty(200, np.int64)
    side = np.sign(shortfall)
    step, kink, passed = line_search(slope, curvature, shortfall, rate, side, c, *scratch)

    def value(t):
        return slope * t + curvature * t**2 / 2 + c @ np.maximum(side * (t * rate - shortfall), 0)

    assert value(step) <= min(value(step * 0.9999), value(step * 1.0001))
    crossed = set(np.flatnonzero(side * (shortfall - step * rate) < 0)) - {kink}
    assert set(scratch[1][200 - passed :]) == crossed


@pytest.mark.parametrize(("n", "m"), [(1, 3), (4, 17), (7, 1100)])
def test_the_normal_equations_match_numpy(n, m):
    random = np.random.default_rng(0)
    G, weight, v = random.normal(size=(n, m)), random.random(m), random.normal(size=n)
    expected, H = np.linalg.solve(np.eye(n) + G * weight @ G.T, v), np.eye(n)
    H += weighted_gram(G, weight)
    cholesky(H)
    cholesky_solve(H, v)
    np.testing.assert_allclose(v, expected)


def svm(X, y):
    """The same problem for the solvers and for the reference."""
    Q = np.diag(np.r_[np.ones(X.shape[1]), 0])
    problem = HingeProblem(Rows(X, y), Q, (Loss(1.0, upper=-1.0), Loss(1.0, lower=1.0)))
    ones = np.ones(len(y))
    return problem, HingeQP(Q, (2.0 * y - 1)[:, None] * np.c_[X, ones], ones, ones)


def test_equal_rows_of_a_class_become_one_term():
    random = np.random.default_rng(0)
    X, y = random.integers(3, size=(500, 3)).astype(float), random.integers(2, size=500)
    problem, _ = svm(X, y)
    counts = np.unique(np.c_[X, y], axis=0, return_counts=True)[1]
    assert sorted(Terms(problem).costs(problem)) == sorted(counts)


def many_rows(kind, m=30_000):
    random = np.random.default_rng(0)
    y = (random.random(m) < (0.001 if kind == "rare class" else 0.3)).astype(np.intp)
    shift = {"separable": 6, "uninformative": 0}.get(kind, 0.6)
    X = random.normal(size=(m, 6)) + shift * y[:, None]
    if kind == "rare values":
        X[:, :3] = random.random((m, 3)) < 2e-4
    if kind == "heavy tails":
        X *= random.standard_t(2, (m, 1))
    return svm(X.round() if kind == "discrete" else X, y)


@pytest.mark.parametrize(
    "kind",
    ["plain", "rare class", "separable", "uninformative", "rare values", "heavy tails", "discrete"],
)
def test_sampling_reaches_the_optimum_of_all_rows(kind):
    problem, qp = many_rows(kind)
    found = row_sampling.solve_by_sampling(problem, 1e-9, 200)
    assert found.converged
    assert qp.objective(found.z) == pytest.approx(qp.objective(run_interior_point(qp)[0]), rel=1e-7)


def test_sampling_solves_small_samples_only(monkeypatch):
    # The labels come from seed 0, whose stream the sample must not share.
    sizes = []

    def watched(Q, p, G, *rest):
        sizes.append(G.shape[1])
        return interior_point(Q, p, G, *rest)

    monkeypatch.setattr(row_sampling, "interior_point", watched)
    solver.HingeSolver().solve(many_rows("plain")[0], solver.Settings())
    assert set(sizes) == {row_sampling.sample_size(7)}


def test_the_interior_point_takes_over_when_the_active_set_gives_up(monkeypatch):
    monkeypatch.setattr(solver, "active_set", lambda *args: active_set(*args[:-1], 1))
    problem, qp = many_rows("plain", 200)
    found = solver.HingeSolver().solve(problem, solver.Settings())
    assert found.converged
    assert qp.objective(found.z) == pytest.approx(qp.optimum(), rel=1e-7)


def test_auto_changes_to_admm_at_its_crossover(monkeypatch):
    problem, _ = many_rows("plain", 200)
    monkeypatch.setattr(solver, "admm", lambda *args: "admm")
    assert solver.HingeSolver().solve(problem, solver.Settings()) != "admm"
    monkeypatch.setattr(solver, "ADMM_FROM", problem.rows.width)
    assert solver.HingeSolver().solve(problem, solver.Settings()) == "admm"


def test_a_grid_is_walked_to_and_fro():
    points = [(first, second) for second in (3.0, 1.0) for first in (2.0, 1.0, 4.0)]
    walked = [points[index] for index in solver.path_order(points)]
    assert walked == [(1, 1), (1, 3), (2, 3), (2, 1), (4, 1), (4, 3)]

"""RNPSVM's compiled loop against its plain statement, and that against the paper's objective."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import rnpsvm as paper
from reference.plain_reweighting import maximise_merit_plainly
from twinplane.solvers.proximal.class_pair import ClassPair
from twinplane.solvers.proximal.reweighting import maximise_merit

seeds = st.integers(0, 999)
powers = st.integers(-4, 3).map(lambda exponent: 2.0**exponent)


def both_loops(seed, columns, nu, eta, tol, max_iter):
    """Each loop's direction and history, and then A and B. A fills its tiles exactly."""
    rng = np.random.default_rng(seed)
    y = (np.arange(93) >= 48).astype(int)
    X = rng.normal(size=(93, columns)) + 0.5 * rng.normal(size=(93, 1))
    X[:, 0] += 3 * y + 1
    (A, B), pair = paper.split(X, y, 0), ClassPair(X, y)
    start = paper.igepsvm_plane(A, B, nu).copy()
    fast = maximise_merit(*pair.tiles, pair.root, nu, eta, start, tol, max_iter)
    return fast[:2], maximise_merit_plainly(A, B, nu, eta, start, tol, max_iter), (A, B)


@given(seeds, powers, st.tuples(st.integers(1, 12), st.just(0.0)) | st.tuples(st.just(1), powers))
def test_every_step_is_the_same_where_one_sweep_is_exact(seed, nu, case):
    """That is with two columns, which one rotation makes orthogonal, or with no trace lasso."""
    columns, eta = case
    (z, history), (plain_z, plain_history), _ = both_loops(seed, columns, nu, eta, 1e-4, 1000)
    assert history[:-1] == pytest.approx(plain_history[:-1], rel=1e-6)
    if z[:-1].any():
        assert z == pytest.approx(plain_z, abs=1e-5)
    assert history[-1] >= plain_history[-1] - 1e-6 * abs(plain_history[-1])


@given(seeds, st.integers(2, 12), powers, powers)
def test_the_first_step_is_the_same_for_any_table(seed, columns, nu, eta):
    (z, history), (plain_z, plain_history), _ = both_loops(seed, columns, nu, eta, 1e-16, 1)
    assert history[0] == pytest.approx(plain_history[0], rel=1e-9)
    if z[:-1].any():
        assert z == pytest.approx(plain_z, abs=1e-6)


@pytest.mark.parametrize("columns", [3, 10, 40])
def test_both_end_as_high_over_a_grid(columns):
    """The problem is not convex, so a rare pair of runs parts for good."""
    gaps = []
    for seed, (nu, eta) in enumerate(product((0.25, 1.0, 8.0), (0.1, 1.0, 8.0))):
        (z, _), (plain_z, history), (A, B) = both_loops(seed, columns, nu, eta, 1e-6, 1000)
        fast, plain = (paper.merit(A, B, direction, nu, eta) for direction in (z, plain_z))
        assert history[-1] == pytest.approx(plain)
        assert np.diff(history).min() > -1e-9
        gaps.append(abs(fast - plain) / (plain if plain > 0 else 1 + plain))
    assert np.median(gaps) < 1e-4
    assert max(gaps) < 0.02

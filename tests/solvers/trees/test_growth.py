import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import twin_trees as reference
from tests.models.samples import blobs
from twinplane.solvers.trees.cuts import MOST_BINS, best_cut
from twinplane.solvers.trees.growth import grow
from twinplane.solvers.trees.tree import Tree
from twinplane.solvers.trees.twin_planes import twin_normals

seeds = st.integers(0, 10_000)


def weighted_blobs(seed, **shape):
    X, y = blobs(seed=seed, gap=1.0, **shape)
    return X.astype(np.float32), y, np.random.default_rng(seed).uniform(0.2, 3, len(y))


def grown(X, y, weights, alone, together):
    rows, rng = np.arange(len(y)), np.random.default_rng(0)
    *arrays, masses = grow(X, y, weights, rows, int(y.max()) + 1, alone, together, rng)
    return Tree(*arrays), masses


@given(seeds, st.integers(2, 9))
def test_the_normals_are_those_of_the_formula(seed, columns):
    X, y, weights = weighted_blobs(seed, columns=columns, classes=3)
    X = X.astype(float)
    expected = reference.twin_normals(X, y, weights, 2, 0)
    assert twin_normals(X.T.copy(), y, weights, 2, 0) == pytest.approx(expected, abs=1e-6)


@given(seeds, st.integers(6, 60), st.integers(2, 4))
def test_the_cut_is_the_best_edge_by_ginis_index(seed, rows, classes):
    X, y, weights = weighted_blobs(seed, rows=rows, classes=classes)
    values, totals = X[:, 0].astype(float), np.bincount(y, weights)
    purity, edge = best_cut(values, y, weights, totals, np.empty(MOST_BINS * classes))
    expected = reference.best_gain(values, y, weights)
    assert reference.gain(values < edge, y, weights) == pytest.approx(expected)
    assert purity - totals @ totals / totals.sum() == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_every_node_takes_the_best_of_its_features_and_planes(seed):
    X, y, weights = weighted_blobs(seed, rows=150)
    tree, _ = grown(X, y, weights, 4, 4)
    members, kinds = reference.members(tree, X), set()
    for node in np.flatnonzero(tree.rights):
        own = members[node]
        expected, is_plane = reference.gain_of_node(X[own].astype(float), y[own], weights[own])
        assert reference.gain(members[node + 1, own], y[own], weights[own]) == pytest.approx(
            expected
        )
        assert tree.starts[node + 1] - tree.starts[node] == (4 if is_plane else 1)
        kinds.add(is_plane)
    assert kinds == {True, False}


@given(seeds, st.integers(2, 5), st.booleans())
def test_a_tree_grows_until_a_leafs_rows_agree_or_are_equal(seed, classes, has_ties):
    X, y, weights = weighted_blobs(seed, columns=5, classes=classes)
    X = np.sign(X) if has_ties else X
    tree, masses = grown(X, y, weights, 2, 3)
    members = reference.members(tree, X)
    assert masses == pytest.approx((members * weights) @ np.eye(classes)[y], rel=1e-6)
    leaves = tree.leaves(X, np.arange(len(y)))
    assert members[leaves, np.arange(len(y))].all()
    assert set(leaves) == set(np.flatnonzero(tree.rights == 0))
    for leaf in set(leaves):
        assert len(set(y[leaves == leaf])) == 1 or not np.ptp(X[leaves == leaf], axis=0).any()


def test_a_threshold_lies_midway_between_the_sides():
    X = np.array([[0], [1], [7], [8]], np.float32)
    tree, _ = grown(X, np.array([0, 0, 1, 1]), np.ones(4), 1, 1)
    assert tree.thresholds[0] == 4

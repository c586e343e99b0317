from statistics import median_low

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import cdist

from tests.models.samples import blobs
from twinplane.fingerprint import fingerprint
from twinplane.models.screens import SCREENS, rows_to_keep
from twinplane.models.screens.outliers import neighbour_distances
from twinplane.models.twin_forest import TwinForest

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
every_screen = pytest.mark.parametrize("screen", SCREENS)
seeds = st.integers(0, 10_000)


def with_far_rows(rows=200, columns=6, seed=0, scale=30):
    """The first tenth of the rows is noisy."""
    X, y = blobs(rows, columns, seed=seed, gap=2.0)
    is_far = np.arange(rows) < rows // 10
    X[is_far] += scale * np.random.default_rng(seed + 1).normal(size=(rows // 10, columns))
    return X, y, is_far


@given(seeds, st.integers(1, 8), st.sampled_from([2, 4, 10]))
def test_the_outlier_screen_follows_its_definition(seed, columns, scale):
    X, y, _ = with_far_rows(columns=columns, seed=seed, scale=scale)
    X[y == 1] *= 1.5
    points = (X - np.median(X, axis=0)) / X.std(axis=0)

    def is_beyond(distances, times):
        usual = {k: max(median_low(distances), median_low(distances[y == k])) for k in (0, 1)}
        return distances > times * np.array([usual[label] for label in y])

    fifth = np.sort(cdist(points, points), axis=1)[:, 5]
    is_outlier = is_beyond(fifth, 3) & is_beyond(np.linalg.norm(points, axis=1), 2)
    assert (rows_to_keep(X, y) == ~is_outlier).all()


def test_neighbours_in_a_sample_are_those_that_brute_force_finds():
    rng = np.random.default_rng(0)
    points, references = rng.normal(size=(300, 5)), rng.permutation(300)[:40]
    distances = cdist(points, points[references])
    expected = np.sort(np.where(distances > 0, distances, np.inf), axis=1)[:, 4]
    assert neighbour_distances(points, references) == pytest.approx(expected)


@pytest.mark.parametrize("columns", [20, 100])
def test_a_table_larger_than_the_sample_loses_its_noisy_rows_alone(columns):
    X, y, is_far = with_far_rows(3000, columns, scale=6)
    is_dropped = ~rows_to_keep(X, y)
    assert is_dropped[is_far].mean() > 0.95
    assert is_dropped[~is_far].mean() < 0.005


def test_copies_of_a_far_row_do_not_vouch_for_each_other():
    X, y, is_far = with_far_rows()
    rows = np.r_[np.arange(200), np.zeros(8, int), np.repeat(100, 500)]
    assert (rows_to_keep(X[rows], y[rows]) == ~is_far[rows]).all()


def test_noisy_rows_go_though_they_outnumber_the_distinct_clean_ones():
    rng = np.random.default_rng(0)
    X, y = rng.choice([-1.0, 1.0], (1000, 5)), np.arange(1000) % 2
    X[:200] += 10 * rng.normal(size=(200, 5))
    is_kept = rows_to_keep(X, y)
    assert is_kept[200:].all()
    assert is_kept[:200].mean() < 0.3


def test_a_far_cluster_a_diffuse_class_and_a_rare_category_stay():
    X, y = blobs(300, 6)
    X[:12] += 50
    X[12:40], y[12:40] = 20 * X[12:40], 2
    assert rows_to_keep(X, y)[:12].all()
    assert rows_to_keep(X, y)[12:40].mean() > 0.9
    X, y = blobs(300, 6)
    assert rows_to_keep(np.c_[X, np.arange(300) == 7, np.ones(300)], y)[7]


def test_units_and_order_change_nothing():
    X, y, _ = with_far_rows(1500, scale=4)
    order = np.random.default_rng(0).permutation(1500)
    moved = X[order] * [1e-200, 1, 1e200, 3, 5, 7] + [0, 1e6, 0, 0, 0, 0]
    assert (rows_to_keep(moved, y[order]) == rows_to_keep(X, y)[order]).all()


def test_the_label_screen_drops_rows_that_the_forest_finds_unlikely():
    X, truth = blobs(300, classes=3, gap=4.0)
    y = np.where(np.arange(300) < 30, (truth + 1) % 3, truth)
    is_dropped = ~rows_to_keep(X, y, "labels", 3)
    chances = TwinForest(random_state=3).fit(X, y).oob_decision_function_
    assert (is_dropped == (chances.max(axis=1) > 2 * chances[np.arange(300), y])).all()
    assert is_dropped[:30].mean() > 0.9
    assert is_dropped[30:].mean() < 0.02


@every_screen
@pytest.mark.parametrize("size", [1, 4, 8, 30])
def test_a_class_keeps_five_rows_and_half_of_them(screen, size):
    X, y = blobs(300)
    y[:size] = 2  # at random, so each label looks wrong
    X[: size // 2] *= 1e3
    assert rows_to_keep(X, y, screen)[:size].sum() >= max(min(size, 5), size / 2)


@every_screen
@pytest.mark.parametrize("rows", [1, 2, 6, 7])
@pytest.mark.parametrize("spread", [0, 1])
def test_a_tiny_or_constant_table_stays_whole(screen, rows, spread):
    X = spread * np.random.default_rng(0).standard_cauchy((rows, 2))
    assert rows_to_keep(X, np.arange(rows) % 2, screen).tolist() == [True] * rows


@every_screen
def test_a_row_without_weight_is_not_looked_at(screen):
    X, y, _ = with_far_rows()
    counts = np.arange(200) % 2 == 0
    is_kept = rows_to_keep(X, y, screen, sample_weight=counts)
    assert is_kept[~counts].all()
    assert (is_kept[counts] == rows_to_keep(X[counts], y[counts], screen)).all()


def test_sparse_rows_gaps_and_text_are_screened():
    X, y, is_far = with_far_rows()
    gappy = np.c_[X, np.full(200, np.nan)]
    gappy[50:60, 0] = np.nan
    frame = pd.DataFrame(gappy).assign(colour=["red", "blue", None, "red"] * 50, on=y > 0)
    for table in (sparse.coo_array(X), gappy, frame, frame.convert_dtypes()):
        is_kept = rows_to_keep(table, y)
        assert is_kept[~is_far].all()
        assert is_kept[is_far].mean() <= 0.2


def test_the_label_screen_reads_a_column_of_text():
    frame = pd.DataFrame({"colour": ["red", "blue"] * 100, "noise": np.sin(np.arange(200))})
    y = np.arange(200) % 2 ^ (np.arange(200) < 4)
    assert np.flatnonzero(~rows_to_keep(frame, y, "labels")).tolist() == [0, 1, 2, 3]


def test_what_cannot_be_screened_is_refused():
    X, y = blobs()
    with pytest.raises(ValueError, match="'outliers' or 'labels', not 'noise'"):
        rows_to_keep(X, y, "noise")
    with pytest.raises(ValueError, match="TruncatedSVD"):
        rows_to_keep(sparse.csr_array((90, 10**6)), y)
    with pytest.raises(ValueError, match="infinity"):
        rows_to_keep(X + np.inf, y)


def test_an_edit_to_the_forest_concerns_only_what_may_run_it():
    forest = TwinForest.__module__
    assert forest not in fingerprint(rows_to_keep.__module__, *SCREENS["outliers"].code).modules
    assert forest in fingerprint(SCREENS["labels"].suspicion).modules
    modules = fingerprint("twinplane.models.screens.screened").modules
    assert all(fingerprint(*s.code).modules.keys() <= modules.keys() for s in SCREENS.values())

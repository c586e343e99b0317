import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV, ParameterGrid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC

from tests.evaluation.conftest import blobs, split_of
from twinplane.evaluation.cell import run_cell
from twinplane.evaluation.lookup import search_path
from twinplane.evaluation.searches.sampled import draw_points
from twinplane.pipeline.config.boosters import OPTIONAL_PACKAGES
from twinplane.results.grids import points_of
from twinplane.tasks.classification.models import BUILTIN_CLASSIFIERS

VALUES = st.lists(st.integers(0, 3), min_size=1, max_size=3, unique=True)
GRIDS = st.lists(st.dictionaries(st.sampled_from("abc"), VALUES), min_size=1, max_size=3)
SEARCHER = GridSearchCV(SVC(), {"C": np.array([1e-3, 1]), "class_weight": [{0: 1, 1: 1}]})
PIPED = make_pipeline(
    StandardScaler(),
    GridSearchCV(make_pipeline(StandardScaler(), SVC()), {"standardscaler": [MinMaxScaler()]}),
)


def texts(points):
    return [json.dumps(point, sort_keys=True) for point in points]


@given(GRIDS)
def test_points_are_in_scikit_learns_order(grid):
    assert points_of(grid) == list(ParameterGrid(grid))


@given(GRIDS, st.integers(1, 30), st.integers(0, 99))
def test_a_budget_draws_distinct_points_and_a_larger_one_keeps_them(grid, budget, seed):
    drawn, whole = texts(draw_points(grid, budget, seed)), set(texts(points_of(grid)))
    assert len(drawn) == len(set(drawn)) == min(budget, len(whole))
    assert set(drawn) <= set(texts(draw_points(grid, budget + 1, seed))) <= whole


def test_every_point_is_as_likely_and_a_grid_may_be_huge():
    drawn = Counter(p["a"] for seed in range(2000) for p in draw_points({"a": range(10)}, 2, seed))
    assert len(drawn) == 10 and max(abs(times - 400) for times in drawn.values()) < 70
    huge = draw_points({f"p{i}": list(range(100)) for i in range(40)}, 20, 0)
    assert all(len({point[name] for point in huge}) > 10 for name in huge[0])


@pytest.mark.parametrize(
    ("estimator", "grid"),
    [
        (
            "twinplane.TBSVM",
            [{"C": [0.1, 1], "alpha": [1, 9]}, {"kernel": ["rbf"], "gamma": [1, 2]}],
        ),
        ("sklearn.svm.SVC", [{"C": [0.01, 1, 9], "gamma": [1]}, {"kernel": ["linear"]}, {}]),
    ],
)
def test_a_sample_of_listed_grids_scores_as_those_points_do_in_the_full_search(
    data, estimator, grid
):
    full = run_cell(data, estimator, {}, grid, search_path("grid"))
    cell = run_cell(data, estimator, {}, grid, search_path("sampled"), budget=3)
    assert full["grid"] == list(ParameterGrid(grid)) and len(cell["grid"]) == 3
    assert cell["fold_scores"] == [full["fold_scores"][full["grid"].index(p)] for p in cell["grid"]]
    assert cell["params"] == cell["grid"][np.mean(cell["fold_scores"], axis=1).argmax()]


@pytest.mark.parametrize(
    ("name", "choice"),
    [
        ("SEARCHER", {"C": 1.0, "class_weight": {"0": 1, "1": 1}}),
        ("PIPED", {"gridsearchcv__standardscaler": "MinMaxScaler()"}),
    ],
)
def test_an_estimators_own_search_is_recorded_as_plain_data(data, name, choice):
    assert run_cell(data, f"{__name__}.{name}", {}, {})["own_choice"] == choice


@pytest.mark.parametrize("name", ["KNN", "ExtraTrees", *OPTIONAL_PACKAGES])
def test_a_baseline_copes_with_few_rows_and_a_class_that_noise_emptied(name, tmp_path, monkeypatch):
    pytest.importorskip(OPTIONAL_PACKAGES.get(name, "sklearn"))
    monkeypatch.chdir(tmp_path)
    table, entry = blobs(36, "abcd"), BUILTIN_CLASSIFIERS[name]
    table.features += 5 * table.labels[:, None]
    data = split_of(table)
    data.y_train[data.y_train == 1] = 0
    grid = {key: [values[0], values[-1]] for key, values in list(entry.grid.items())[:1]}
    cell = run_cell(data, entry.estimator, entry.params, grid, search_path("grid"))
    assert set(cell["predictions"]) == {0, 2, 3}
    assert np.mean(np.equal(cell["predictions"], cell["truth"])) > 0.6
    assert list(tmp_path.iterdir()) == []


def test_xgboost_heeds_class_weights(data):
    pytest.importorskip("xgboost")
    params = {"class_weight": {"yes": 1000, "no": 1}, "max_depth": 1, "n_estimators": 3}
    cell = run_cell(data, BUILTIN_CLASSIFIERS["XGBoost"].estimator, params, {})
    assert np.mean(cell["predictions"]) > 0.85

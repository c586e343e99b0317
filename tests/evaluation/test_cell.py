import errno

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.evaluation.conftest import blobs, polluted, split_of
from twinplane import IGEPSVM, PlaneSearchCV, Screened
from twinplane.evaluation.cell import run_cell, write_cell
from twinplane.evaluation.lookup import search_path
from twinplane.files import read_json
from twinplane.metrics.classification import METRICS
from twinplane.pipeline.config.boosters import OPTIONAL_PACKAGES
from twinplane.tasks.classification.models import BUILTIN_CLASSIFIERS

GRID_SEARCH = search_path("grid")
FOREST = make_pipeline(StandardScaler(), ExtraTreesClassifier(3))
SEEN = []


class Spy(GaussianNB):
    def fit(self, X, y):
        SEEN.append(("fit", X))
        return super().fit(X, y)

    def predict(self, X):
        SEEN.append(("predict", X))
        return super().predict(X)


class Mine(IGEPSVM):
    pass


class PlainlyTuned(IGEPSVM):
    preferred_search = None


class Gambler(GaussianNB):
    def predict(self, X):
        return np.random.randint(2, size=len(X))


class NoRoom(GaussianNB):
    def fit(self, X, y):
        raise OSError(errno.ENOSPC, "No space left on device")


def test_test_rows_are_seen_once_after_the_last_fit(data):
    SEEN.clear()
    run_cell(data, f"{__name__}.Spy", {}, {"var_smoothing": [1e-9, 1]}, GRID_SEARCH)
    *tuning, refit, final = SEEN
    assert len(tuning) == 2 * 4 * 2
    assert not any(np.isin(X, data.X_test).any() for _, X in tuning)
    np.testing.assert_equal([refit, final], [("fit", data.X_train), ("predict", data.X_test)])


@pytest.mark.parametrize("classes", ["ab", "abc"])
@pytest.mark.parametrize("metric", METRICS)
def test_both_searches_tune_every_metric_alike(metric, classes):
    data, grid = split_of(blobs(classes=classes)), {"nu": [0.1, 1, 10]}
    fast, plain = (
        run_cell(data, estimator, {}, grid, GRID_SEARCH, METRICS[metric].scorer)
        for estimator in ("twinplane.IGEPSVM", f"{__name__}.PlainlyTuned")
    )
    for key in ("params", "fold_scores", "predictions"):
        assert fast[key] == plain[key]


def test_a_users_subclass_gets_the_fast_search_and_its_planes_are_kept(data, monkeypatch):
    searched, fit = [], PlaneSearchCV.fit
    monkeypatch.setattr(PlaneSearchCV, "fit", lambda *given: searched.append(fit(*given)))
    mine, ours = (
        run_cell(data, estimator, {}, {"nu": [0.1, 1]}, GRID_SEARCH)
        for estimator in (f"{__name__}.Mine", "twinplane.IGEPSVM")
    )
    assert len(searched) == 2
    assert mine["planes"] == ours["planes"] and len(mine["planes"]["coef"]) == 2


def test_the_global_generator_does_not_carry_over_from_an_earlier_cell(data):
    first, again = (run_cell(data, f"{__name__}.Gambler", {}, {}) for _ in range(2))
    assert first["predictions"] == again["predictions"]


def test_the_parts_of_a_pipeline_are_seeded_by_the_split(data):
    first, again = (run_cell(data, f"{__name__}.FOREST", {}, {}) for _ in range(2))
    data.seed += 1
    other = run_cell(data, f"{__name__}.FOREST", {}, {})
    assert first["decision_values"] == again["decision_values"] != other["decision_values"]


def test_class_weights_go_by_the_classes_names(data):
    weighted = {"class_weight": {"yes": 1000, "no": 1}}
    cell = run_cell(data, "sklearn.linear_model.LogisticRegression", weighted, {})
    assert np.mean(cell["predictions"]) > 0.85


def test_non_convergence_and_collapse_are_recorded(data):
    assert not run_cell(data, "twinplane.RNPSVM", {"max_iter": 1}, {})["converged"]
    cell = run_cell(data, "twinplane.RNPSVM", {"nu": 32}, {})
    assert cell["collapsed"] and cell["converged"]


def test_a_bad_grid_point_fails_the_cell_but_a_full_disk_does_not(data, tmp_path):
    data.save(noisy := tmp_path / "noisy.npz")
    svm = {"estimator": "sklearn.svm.SVC", "params": {}, "grid": {"C": [-1, 1]}}
    write_cell(tmp_path / "svm.json", noisy, search=GRID_SEARCH, **svm)
    assert "'C' parameter" in read_json(tmp_path / "svm.json")["message"]
    with pytest.raises(OSError, match="No space"):
        write_cell(
            tmp_path / "full.json", noisy, estimator=f"{__name__}.NoRoom", params={}, grid={}
        )
    assert not (tmp_path / "full.json").exists()


@pytest.mark.parametrize("name", sorted(set(BUILTIN_CLASSIFIERS) - {"Majority"}))
def test_every_built_in_classifier_learns(data, name):
    pytest.importorskip(OPTIONAL_PACKAGES.get(name, "sklearn"))
    entry = BUILTIN_CLASSIFIERS[name]
    grid = {key: values[len(values) // 2 :][:2] for key, values in entry.grid.items()}
    cell = run_cell(data, entry.estimator, entry.params, grid, grid and GRID_SEARCH)
    assert np.mean(np.equal(cell["predictions"], cell["truth"])) > 0.6


def test_a_screen_drops_the_noisy_rows_before_tuning_as_screened_does(data):
    noisy = polluted(data, "outlier", 0.2, 20)
    expected = Screened(GaussianNB()).fit(noisy.X_train, noisy.y_train)
    outliers = noisy.X_train[noisy.polluted]
    SEEN.clear()
    grid = {"var_smoothing": [1e-9]}
    cell = run_cell(noisy, f"{__name__}.Spy", {}, grid, GRID_SEARCH, screen="outliers")
    assert not any(np.isin(X, outliers).any() for _, X in SEEN)
    assert cell["dropped"] == np.flatnonzero(expected.dropped_).tolist()
    assert cell["predictions"] == expected.predict(data.X_test).tolist()

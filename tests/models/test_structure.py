import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

from twinplane import SNPSVM, SRSVM, STWSVM, PlaneSearchCV
from twinplane.models.hinge import structure

MODELS = [STWSVM, SNPSVM, SRSVM]


def five_blobs():
    X, blob = make_blobs(200, centers=12 * np.eye(5), random_state=0)
    return X, (blob >= 2).astype(int), blob


@pytest.mark.parametrize(
    ("model", "form"), [*((model, np.asarray) for model in MODELS), (SNPSVM, sparse.csr_array)]
)
def test_the_fitted_model_shows_the_planted_clusters(model, form):
    X, y, blob = five_blobs()
    fitted = model().fit(form(X), y)
    assert fitted.n_clusters_.tolist() == [2, 3]
    assert adjusted_rand_score(blob, fitted.clusters_ + 10 * y) == 1


@pytest.mark.parametrize("n_clusters", ["auto", 1, 50])
@pytest.mark.parametrize("model", MODELS)
def test_classes_of_two_rows_or_of_equal_rows(model, n_clusters):
    X, y = np.array([[0, 0], [0, 1], [5, 5], [5, 5], [5, 5]]), np.array([0, 0, 1, 1, 1])
    fitted = model(n_clusters=n_clusters).fit(X, y)
    assert fitted.n_clusters_.tolist() == [2 if n_clusters == 50 else 1, 1]
    assert fitted.score(X, y) == 1


def test_a_search_clusters_each_class_once_a_fold(monkeypatch):
    calls, ward_clusters = [], structure.ward_clusters
    monkeypatch.setattr(
        structure, "ward_clusters", lambda *args: calls.append(1) or ward_clusters(*args)
    )
    X, y, _ = five_blobs()
    PlaneSearchCV(SNPSVM(), {"C": [1, 2], "lam": [1, 2]}, cv=3, refit=False).fit(X, y)
    assert len(calls) == 2 * 3

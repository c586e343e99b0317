"""Other libraries' tools that need ``sample_weight``, around our models."""

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_circles, make_moons
from sklearn.ensemble import AdaBoostClassifier
from sklearn.preprocessing import scale

from tests.models.samples import MODELS, blobs, planes
from twinplane import LSTSVM, RNPSVM, SRSVM, TBSVM, PlaneSearchCV

pytestmark = pytest.mark.filterwarnings("ignore::twinplane.errors.OneClassWarning")


def moons():
    X, y = make_moons(600, noise=0.15, random_state=0)
    return (scale(X)[:300], y[:300]), (scale(X)[300:], y[300:])


@pytest.mark.parametrize("Model", MODELS)
def test_adaboost_starts_from_the_plain_fit_and_then_moves_the_planes(Model):
    train, _ = moons()
    first, second = AdaBoostClassifier(Model(), n_estimators=2, random_state=0).fit(*train)
    plain = Model(random_state=first.random_state).fit(*train)
    np.testing.assert_array_equal(planes(first), planes(plain))
    assert (first.predict(train[0]) != second.predict(train[0])).any()


@pytest.mark.parametrize("Model", MODELS)
def test_adaboost_makes_a_strong_model_of_a_weak_one(Model):
    train, test = moons()
    weak = Model(kernel="rbf", gamma=2, n_components=3)
    boosted = AdaBoostClassifier(weak, n_estimators=15, random_state=0).fit(*train)
    assert boosted.score(*test) > boosted[0].score(*test) + 0.1


@pytest.mark.parametrize(
    "model",
    [SRSVM(standardise=False), PlaneSearchCV(SRSVM(standardise=False), {"C": [1, 4]}, cv=2)],
    ids=str,
)
def test_adaboost_closes_a_ring_of_straight_lines(model):
    X, y = make_circles(600, noise=0.1, factor=0.4, random_state=0)
    train, test = (scale(X)[:300], y[:300]), (scale(X)[300:], y[300:])
    boosted = AdaBoostClassifier(model, n_estimators=30, random_state=0).fit(*train)
    assert boosted.score(*test) > boosted[0].score(*test) + 0.1


@pytest.mark.parametrize("Model", [RNPSVM, TBSVM, LSTSVM])
@pytest.mark.filterwarnings("error:.*sample_weight")
def test_cleanlab_finds_flipped_labels_and_refits_with_weights(Model, monkeypatch):
    classification = pytest.importorskip("cleanlab.classification")
    X, y = blobs(400, gap=5)
    flipped, given, fit = np.arange(400) % 10 == 0, [], Model.fit

    def recording_fit(self, X, y, sample_weight=None):
        given.append(sample_weight)
        return fit(self, X, y, sample_weight)

    monkeypatch.setattr(Model, "fit", recording_fit)
    cleaner = classification.CleanLearning(
        CalibratedClassifierCV(Model(), cv=3), seed=0, find_label_issues_kwargs={"n_jobs": 1}
    )
    cleaner.fit(scale(X), np.where(flipped, 1 - y, y))
    flagged = cleaner.get_label_issues()["is_label_issue"].to_numpy()
    assert flagged[flipped].mean() > 0.7
    assert flagged[~flipped].mean() < 0.05
    assert np.ptp(given[-1]) > 0
    assert cleaner.score(scale(X), y) > 0.95

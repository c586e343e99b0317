"""Users' subclasses: their hooks, and their code in a search."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.preprocessing import StandardScaler

from tests.models.samples import blobs, planes
from tests.models.searches import assert_agree
from twinplane import GEPSVM, IGEPSVM, NPSVM, TBSVM, PlaneClassifier, PlaneSearchCV
from twinplane.models.base import Planes
from twinplane.models.fitting.subclasses import RETIRED_HOOKS
from twinplane.models.limits import POSITIVE


class OwnFit(IGEPSVM):
    def fit(self, X, y):
        return super().fit(X[::2], y[::2])


class OwnPredict(IGEPSVM):
    def predict(self, X):
        return self.classes_[(self.decision_function(X) > 0.7).astype(int)]


class OwnDecision(IGEPSVM):
    def decision_function(self, X):
        return super().decision_function(X) + np.asarray(X)[:, 0]


class OwnScore(IGEPSVM):
    def score(self, X, y):
        return float(np.mean(self.predict(X) == 1))


class OwnSetParams(IGEPSVM):
    def set_params(self, **params):
        super().set_params(**params)
        self.rule = "raw" if self.nu > 0.5 else "normalised"
        self.nu *= 3
        return self


class OwnInit(IGEPSVM):
    def __init__(self, nu=1.0):
        super().__init__(nu, rule="raw")
        self.seen = []

    @classmethod
    def solve_planes(cls, data, candidates):
        for model in candidates:
            model.seen.append(len(data.y))
            model.nu *= len(model.seen)
        return super().solve_planes(data, candidates)


class InitWithoutParent(IGEPSVM):
    def __init__(self, nu=1.0):
        self.nu = nu


class NuAsProperty(IGEPSVM):
    nu = property(lambda self: self._nu, lambda self, value: setattr(self, "_nu", value))


@dataclass(eq=False, repr=False)
class OwnGenerator(IGEPSVM):
    generator: np.random.RandomState = field(default_factory=lambda: np.random.RandomState(0))

    @classmethod
    def solve_planes(cls, data, candidates):
        found = super().solve_planes(data, candidates)
        jitter = [model.generator.normal(size=found[0].z.shape) for model in candidates]
        return [Planes(one.z + shift / 4) for one, shift in zip(found, jitter, strict=True)]


class PredictsLate:
    def predict(self, X):
        return np.roll(super().predict(X), 1)


class Mixed(PredictsLate, IGEPSVM):
    pass


SUBCLASSES = [OwnFit, OwnPredict, OwnDecision, OwnScore, OwnSetParams, OwnInit, InitWithoutParent]


@pytest.mark.parametrize("Model", [*SUBCLASSES, NuAsProperty, OwnGenerator, Mixed])
@pytest.mark.parametrize("scoring", [None, "balanced_accuracy", "roc_auc"])
@pytest.mark.parametrize("table", [np.asarray, lambda X: pd.DataFrame(X, columns=[*"abcd"])])
@pytest.mark.filterwarnings("error")
def test_a_search_runs_the_subclasss_own_code(Model, scoring, table):
    X, y = blobs(gap=1.5)
    assert_agree(Model(), {"nu": [0.25, 1, 8]}, table(X), y, cv=2, scoring=scoring)


def test_a_fit_that_takes_missing_values_and_row_weights():
    class Imputing(IGEPSVM):
        def fit(self, X, y, sample_weight):
            return super().fit(np.nan_to_num(X)[sample_weight > 0], y[sample_weight > 0])

        def decision_function(self, X):
            return super().decision_function(np.nan_to_num(X))

    X, y = blobs(gap=1.5)
    X[::7, 1] = np.nan
    assert_agree(Imputing(), {"nu": [0.25, 8]}, X, y, sample_weight=np.arange(90) % 3)


def test_a_grid_reaches_into_a_parameter_that_is_an_estimator():
    @dataclass(eq=False, repr=False)
    class Scaling(IGEPSVM):
        scaler: StandardScaler = field(default_factory=StandardScaler)

        def decision_function(self, X):
            return super().decision_function(self.scaler.fit_transform(X))

    assert_agree(Scaling(), {"scaler__with_mean": [True, False]}, *blobs(gap=1.5))


@pytest.mark.parametrize("Parent", [IGEPSVM, OwnPredict, OwnInit])
def test_a_subclass_keeps_the_shared_work(Parent):
    sizes = []

    class Counting(Parent):
        @classmethod
        def solve_planes(cls, data, candidates):
            sizes.append(len(candidates))
            return super().solve_planes(data, candidates)

    PlaneSearchCV(Counting(), {"nu": [1, 2, 4]}, cv=2, refit=False).fit(*blobs())
    assert sizes == [3, 3]


def test_hooks_reach_those_of_their_parents():
    class Swapping:  # a mixin, which is no model itself
        def hinge_problems(self, training):
            return super().hinge_problems(training)[::-1]

    class Doubling(Swapping, TBSVM):
        def plane_of(self, training, k, solution):
            return 2 * super().plane_of(training, k, solution)

        def fitted_details(self, training):
            return {**super().fitted_details(training), "rows_": len(training.y)}

    class Child(Doubling):
        def plane_of(self, training, k, solution):
            return 4 * super().plane_of(training, k, solution)

    X, y = blobs()
    model = Child().fit(X, y)
    np.testing.assert_array_equal(planes(model), 8 * planes(TBSVM().fit(X, y))[::-1])
    assert model.rows_ == 90


def test_a_subclasss_class_attributes_take_effect():
    @dataclass(eq=False, repr=False)
    class Own(PlaneClassifier):
        delta: float = 0.5
        rule: str = "normalised"

        weights_tilt_rule = True
        parameter_limits = {"delta": POSITIVE}  # noqa: RUF012

        @classmethod
        def solve_planes(cls, data, candidates):
            return GEPSVM.solve_planes(data, candidates)

    class Dense(NPSVM):
        accepts_sparse = False

    X, y = blobs()
    ours, theirs = (Model(0.5, class_weight={1: 9}).fit(X, y) for Model in (Own, GEPSVM))
    np.testing.assert_array_equal(ours.decision_function(X), theirs.decision_function(X))
    with pytest.raises(ValueError, match="'delta' parameter"):
        Own(0).check_parameters()
    with pytest.raises(TypeError, match="dense data is required"):
        Dense().fit(sparse.csr_array(X), y)


@pytest.mark.parametrize(("old", "new"), RETIRED_HOOKS.items())
def test_a_hook_under_its_retired_name_is_refused_and_not_passed_by(old, new):
    hook = getattr(TBSVM, new)
    model = type("Model", (type("Mixin", (), {old: hook}), TBSVM), {})()
    for fitted in (model, PlaneSearchCV(model, {"C": [1, 2]}, refit=False)):
        with pytest.raises(TypeError, match=f"Mixin defines {old}, which is now {new}"):
            fitted.fit(*blobs())
    type("Helped", (TBSVM,), {old: None, new: hook})().fit(*blobs())  # its own use of the name

"""By default, no model's answer depends on the units of the columns."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import load_breast_cancer
from sklearn.preprocessing import maxabs_scale, scale

from tests.models.samples import MODELS, blobs, planes
from twinplane import IGEPSVM, L1NPSVM, RNPSVM, SNPSVM, TBSVM, PlaneSearchCV
from twinplane.evaluation.estimators import build_estimator

X, y = blobs(200)
IN_OTHER_UNITS = X * [1e6, 1e-5, 1, 32] + [0, 1e-3, -400, 7]


@pytest.mark.parametrize("Model", [RNPSVM, IGEPSVM, L1NPSVM])
def test_breast_cancer_in_its_own_units(Model):
    table = load_breast_cancer(return_X_y=True)
    assert Model().fit(*table).score(*table) > (0.95 if Model is RNPSVM else 0.8)


@pytest.mark.parametrize("Model", MODELS)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_model_is_that_of_the_standardised_table(Model, kernel):
    options = {"kernel": kernel, "n_components": 20}
    expected = Model(standardise=False, **options).fit(scale(X), y).predict(scale(X))
    found = Model(**options).fit(IN_OTHER_UNITS, y).predict(IN_OTHER_UNITS)
    assert np.mean(found == expected) >= (0.97 if Model is L1NPSVM else 1)


@pytest.mark.parametrize("Model", [IGEPSVM, TBSVM])
def test_the_planes_are_in_the_callers_units(Model):
    ours, plain = Model().fit(IN_OTHER_UNITS, y), Model(standardise=False).fit(scale(X), y)
    values = IN_OTHER_UNITS @ ours.coef_.T + ours.intercept_
    np.testing.assert_allclose(values, scale(X) @ plain.coef_.T + plain.intercept_, atol=1e-5)
    np.testing.assert_allclose(ours.scale_, IN_OTHER_UNITS.std(axis=0))


def test_a_sparse_table_is_scaled_but_not_centred():
    rows = np.where(X > 1, X, 0) * [1e6, 1e-5, 1, 32]
    ours = SNPSVM().fit(sparse.csr_array(rows), y)
    expected = SNPSVM(standardise=False).fit(sparse.csr_array(maxabs_scale(rows)), y)
    np.testing.assert_allclose(ours.coef_ * ours.scale_, expected.coef_, atol=1e-4)
    np.testing.assert_array_equal(ours.predict(rows), ours.predict(sparse.csr_array(rows)))


def test_a_search_can_try_both():
    table = load_breast_cancer(return_X_y=True)
    search = PlaneSearchCV(RNPSVM(), {"standardise": [False, True]}, cv=3).fit(*table)
    without, with_it = search.cv_results_["mean_test_score"]
    assert without < 0.5 < 0.85 < with_it


def test_a_study_takes_its_own_scaling_unless_it_is_told_otherwise():
    assert not build_estimator("twinplane.RNPSVM", {}).standardise
    assert build_estimator("twinplane.RNPSVM", {"standardise": True}).standardise


def test_rnpsvm_does_not_depend_on_the_order_of_the_rows():
    order = np.random.default_rng(0).permutation(len(y))
    first, second = (RNPSVM(8, 8).fit(X[rows], y[rows]) for rows in (order, slice(None)))
    np.testing.assert_array_equal(planes(first), planes(second))


def test_a_subclass_that_could_not_turn_it_off_takes_the_rows_as_they_are():
    class Mine(TBSVM):
        def __init__(self, C=1.0):
            super().__init__(C)

    expected = TBSVM(standardise=False).fit(X, y)
    np.testing.assert_array_equal(planes(Mine().fit(X, y)), planes(expected))

"""GEPSVM and IGEPSVM against SciPy on the papers' equations."""

import numpy as np
import pytest
import scipy.linalg
from hypothesis import given
from hypothesis import strategies as st

from reference.rnpsvm import split
from tests.models.samples import blobs, crossing_lines, planes, sine
from twinplane import GEPSVM, IGEPSVM, L1NPSVM, RNPSVM

pytestmark = pytest.mark.usefixtures("unstandardised")

powers = st.integers(-5, 5).map(lambda exponent: 2.0**exponent)
shapes = st.sampled_from([(60, 1), (60, 7), (41, 20), (12, 30)])


def in_row_space(X, y, k):
    A, B = split(X, y, k)
    basis = scipy.linalg.orth(np.vstack([A, B]).T)
    return A @ basis, B @ basis, basis


def table(seed, shape, dependent):
    X, y = blobs(*shape, seed=seed)
    if dependent:
        X, y = (
            np.column_stack([X, X[:, 0], np.ones(len(X))])[[0, *range(len(X))]],
            y[[0, *range(len(X))]],
        )
    return X, y


@given(st.integers(0, 999), shapes, st.booleans(), powers)
def test_gepsvm_solves_equation_5(seed, shape, dependent, delta):
    X, y = table(seed, shape, dependent)
    for k, z in enumerate(planes(GEPSVM(delta).fit(X, y))):
        A, B, basis = in_row_space(X, y, k)
        vectors = scipy.linalg.eigh(B.T @ B, A.T @ A + delta * np.eye(A.shape[1]))[1]
        assert sine(z, basis @ vectors[:, -1]) < 1e-6


@given(st.integers(0, 999), shapes, st.booleans(), powers, powers)
def test_igepsvm_solves_equation_12(seed, shape, dependent, nu, delta):
    X, y = table(seed, shape, dependent)
    for k, z in enumerate(planes(IGEPSVM(nu, delta).fit(X, y))):
        A, B, basis = in_row_space(X, y, k)
        vectors = scipy.linalg.eigh(nu * A.T @ A - B.T @ B + delta * np.eye(A.shape[1]))[1]
        assert sine(z, basis @ vectors[:, 0]) < 1e-6


# A fixed rate zigzags about a sharp optimum, so L1NPSVM needs a small one to come this close.
@pytest.mark.parametrize(
    "model", [GEPSVM(0), IGEPSVM(1e6), L1NPSVM(1e-4), RNPSVM(8, 0.1)], ids=repr
)
def test_crossing_lines_are_found(model):
    model.fit(*crossing_lines(noise=0))
    assert -model.coef_[:, 0] / model.coef_[:, 1] == pytest.approx([0.7, -0.3], abs=1e-3)


@pytest.mark.parametrize("Model", [GEPSVM, IGEPSVM])
def test_a_weight_of_two_is_each_row_twice(Model):
    X, y = blobs()
    twice = np.append(np.arange(len(y)), np.flatnonzero(y == 1))
    weighted = Model(class_weight={1: 2}).fit(X, y)
    np.testing.assert_allclose(planes(weighted), planes(Model().fit(X[twice], y[twice])), atol=1e-9)


def test_gepsvm_without_delta_does_not_care_about_units():
    X, y = blobs()
    units = np.array([1e-7, 1, 1e7, 1, 1])
    rescaled = planes(GEPSVM(0).fit(X * units[:-1], y)) * units
    for z, expected in zip(rescaled, planes(GEPSVM(0).fit(X, y)), strict=True):
        assert sine(z, expected) < 1e-9


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_values_that_would_overflow_are_refused():
    X, y = blobs()
    with pytest.raises(ValueError, match="standardise"):
        GEPSVM().fit(X * 1e200, y)

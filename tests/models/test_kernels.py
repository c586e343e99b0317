import numpy as np
import pytest
from scipy import sparse

from tests.models.samples import blobs
from twinplane import TBSVM
from twinplane.models.inputs.kernel_rank import kernel_rank
from twinplane.models.inputs.kernels import fit_feature_map

X = blobs(rows=40)[0]
KERNELS = {
    "rbf": np.exp(-0.3 * ((X[:, None] - X) ** 2).sum(axis=2)),
    "poly": (0.3 * X @ X.T + 1) ** 2,
}


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("n_components", [None, 40, 1000])
@pytest.mark.filterwarnings("error")
def test_full_rank_is_the_exact_kernel(kernel, n_components):
    features = fit_feature_map(X, kernel, 0.3, 2, n_components, 0).transform(X)
    np.testing.assert_allclose(features @ features.T, KERNELS[kernel], atol=1e-7)


def test_low_rank_is_exact_against_its_own_rows():
    feature_map = fit_feature_map(X, "rbf", 0.3, 2, 7, 0)
    features, chosen = feature_map.transform(X), feature_map.component_indices_
    assert features.shape == (40, 7)
    np.testing.assert_allclose(features[chosen] @ features.T, KERNELS["rbf"][chosen], atol=1e-9)


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_gamma_scale_is_that_of_svc(form):
    gamma = fit_feature_map(form(X), "rbf", "scale", 3, 5, 0).gamma
    assert gamma == pytest.approx(1 / (4 * X.var()))


@pytest.mark.parametrize(
    ("rows", "rank"),
    [(40, 40), (500, 500), (1250, 791), (50_000, 1000), (200_000, 250), (10**7, 100)],
)
def test_the_default_rank_is_exact_while_that_is_cheap_and_then_grows_within_memory(rows, rank):
    assert kernel_rank("auto", rows) == rank


def test_a_model_takes_that_rank():
    assert TBSVM(kernel="rbf").fit(*blobs(300)).feature_map_.n_components == 300

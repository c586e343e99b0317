"""At full rank the feature map gives the kernel models that their duals define."""

import clarabel
import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC

from reference.hinge_qp import run_clarabel
from twinplane import NPSVM, SNPSVM, SRSVM

pytestmark = pytest.mark.usefixtures("unstandardised")

C, EPSILON, GAMMA = 2.0, 0.1, 0.5


def rings(rows, seed):
    X = np.random.default_rng(seed).normal(size=(rows, 2))
    return X, ((X**2).sum(axis=1) > 1.3).astype(int)


def dual_plane(K, K_new, y, k, P):
    """Plane k at new rows, from the dual. ``P`` is such that λΣ = Φ'PΦ.

    By Woodbury's identity, Φ(I + λΣ)⁻¹Φ' = K (I + PK)⁻¹ takes the place of the kernel.
    """
    identity = np.eye(len(y))
    shrink = np.linalg.inv(identity + P @ K)
    signs = np.vstack([identity[y == k], -identity[y == k], -identity[y != k]])
    h = np.r_[np.full(2 * (y == k).sum(), -EPSILON), np.ones((y != k).sum())]
    count = len(h)
    constraints = np.vstack([signs.sum(axis=1), -np.eye(count), np.eye(count)])
    alpha = run_clarabel(
        (
            sparse.csc_matrix(np.triu(signs @ K @ shrink @ signs.T)),
            -h,
            sparse.csc_matrix(constraints),
            np.r_[0, np.zeros(count), np.full(count, C)],
            [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(2 * count)],
        ),
        1e-11,
    )
    expansion = shrink @ signs.T @ alpha
    on_kink = np.argmax(np.minimum(alpha, C - alpha))
    bias = (h - signs @ K @ expansion)[on_kink] * signs[on_kink].sum()
    return K_new @ expansion + bias


@pytest.mark.parametrize("kernel", ["rbf", "poly"])
@pytest.mark.parametrize("lam", [None, 3.0])
def test_full_rank_npsvm_and_snpsvm_match_their_duals(kernel, lam):
    (X, y), (new, _) = rings(50, 0), rings(30, 1)
    params = {"epsilon": EPSILON, "kernel": kernel, "gamma": GAMMA, "n_components": None}
    model = (NPSVM(C, **params) if lam is None else SNPSVM(C, lam=lam, **params)).fit(X, y)

    P = np.zeros((len(y), len(y)))
    if lam is not None:
        together = (model.clusters_[:, None] == model.clusters_) & (y[:, None] == y)
        sizes = together.sum(axis=1)[:, None]
        P = lam * (np.eye(len(y)) - together / sizes) / sizes
    K, K_new = (pairwise_kernels(rows, X, metric=kernel, gamma=GAMMA) for rows in (X, new))
    first, second = (np.abs(dual_plane(K, K_new, y, k, P)) for k in (0, 1))
    np.testing.assert_allclose(model.decision_function(new), first - second, atol=1e-4)


def test_full_rank_srsvm_without_structure_is_the_kernel_svc():
    (X, y), (new, _) = rings(50, 0), rings(30, 1)
    ours = SRSVM(C, lam=0, kernel="rbf", gamma=GAMMA, n_components=None).fit(X, y)
    theirs = SVC(C=C, gamma=GAMMA, tol=1e-9).fit(X, y)
    np.testing.assert_allclose(
        ours.decision_function(new), theirs.decision_function(new), atol=1e-4
    )

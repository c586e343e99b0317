"""The structural term w'Σw: Σ sums the covariance matrices of the clusters inside each class."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from scipy import sparse

from twinplane.models.hinge.training import Training, with_ridge
from twinplane.models.limits import COUNT, NON_NEGATIVE, Limit, one_of
from twinplane.solvers.arithmetic.dense import scatter_about
from twinplane.solvers.hinge_problem import SparsePenalty
from twinplane.solvers.ward import ward_clusters


class Structural:
    """What a model with the parameters ``lam`` and ``n_clusters`` checks, and reports."""

    n_clusters: int | str
    parameter_limits: ClassVar[Mapping[str, Limit]] = {
        "lam": NON_NEGATIVE,
        "n_clusters": COUNT | one_of("auto"),
    }
    row_attributes: ClassVar[Mapping[str, float]] = {"clusters_": -1}

    def fitted_details(self, training: Training) -> dict[str, Any]:
        structure = Structure.of(training, self.n_clusters)
        return {"clusters_": structure.clusters, "n_clusters_": structure.counts}


class Structure:
    """The clusters of a training set. ``clusters`` numbers each row's from 0 within its class.

    Row weights count in each cluster's mean and covariance, but not in finding the clusters.
    """

    def __init__(self, training: Training, n_clusters: int | str) -> None:
        self._X, self._y, self._rows = training.X, training.y, training.rows
        self._members = [np.flatnonzero(training.y == k) for k in range(2)]
        labels = training.each(
            lambda k: ward_clusters(self._X, self._members[k], n_clusters), (0, 1)
        )
        self.clusters = np.empty(len(training.y), dtype=np.intp)
        for rows, found in zip(self._members, labels, strict=True):
            self.clusters[rows] = found
        self.counts = np.array([found.max() + 1 for found in labels])
        if not sparse.issparse(self._X):
            self._covariances = training.each(self._class_covariance, (0, 1))

    @staticmethod
    def of(training: Training, n_clusters: int | str) -> "Structure":
        return training.once(("structure", n_clusters), lambda: Structure(training, n_clusters))

    def covariance(self, classes: tuple[int, ...]) -> np.ndarray:
        """Σ over these classes of dense rows, with a zero row and column for the bias."""
        first, *others = (self._covariances[k] for k in classes)
        return sum(others, first)

    def _class_covariance(self, k: int) -> np.ndarray:
        X, rows = self._X, self._members[k]
        clusters, counts = self.clusters[rows], self._rows.counts[rows]
        shares = counts / np.bincount(clusters, counts)[clusters]
        averaging = sparse.csr_array((shares, (clusters, rows)), (self.counts[k], len(X)))
        covariance = np.zeros((X.shape[1] + 1,) * 2)
        covariance[:-1, :-1] = scatter_about(X, rows, clusters, averaging @ X, shares)
        return covariance

    def operator(self, classes: Sequence[int], lam: float) -> SparsePenalty:
        """P with X'PX = λΣ: it centres values on their cluster's mean and divides by its size."""
        clusters = self.clusters + self.counts[0] * self._y
        sizes, weigh = np.bincount(clusters, self._rows.weights), self._rows.weigh
        shares = weigh(lam * np.isin(self._y, classes) / sizes[clusters])

        def centred(values: np.ndarray) -> np.ndarray:
            return shares * (values - (np.bincount(clusters, weigh(values)) / sizes)[clusters])

        return centred


def structural_penalty(
    training: Training, n_clusters: int | str, lam: float, classes: tuple[int, ...] = (0, 1)
) -> np.ndarray | SparsePenalty:
    """½‖w‖² + λ/2 w'Σw, with Σ over ``classes`` and the bias free."""
    structure = Structure.of(training, n_clusters)
    if sparse.issparse(training.X):
        return structure.operator(classes, lam)
    Q = with_ridge(lam * structure.covariance(classes), 1.0)
    Q[-1, -1] = 0.0
    return Q

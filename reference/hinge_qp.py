"""Each hinge model's problem, written out from its definition, and Clarabel's answer to it."""

from typing import NamedTuple

import clarabel
import numpy as np
from scipy import sparse

from reference.fuzzy_scores import fuzzy_scores


class HingeQP(NamedTuple):
    """min ½z'Qz + Σ c_i (h_i − G_i·z)+"""

    Q: np.ndarray
    G: np.ndarray
    h: np.ndarray
    c: np.ndarray

    def objective(self, z):
        return 0.5 * z @ self.Q @ z + self.c @ np.maximum(self.h - self.G @ z, 0)

    def for_clarabel(self):
        """The variables are z and the losses ξ, with Gz + ξ ≥ h and ξ ≥ 0."""
        m, n = self.G.shape
        identity = sparse.eye(m)
        return (
            sparse.block_diag([sparse.triu(self.Q), sparse.csc_matrix((m, m))], format="csc"),
            np.r_[np.zeros(n), self.c],
            sparse.bmat([[sparse.csc_matrix(-self.G), -identity], [None, -identity]], format="csc"),
            np.r_[-self.h, np.zeros(m)],
            [clarabel.NonnegativeConeT(2 * m)],
        )

    def optimum(self):
        return self.objective(run_clarabel(self.for_clarabel(), 1e-10)[: len(self.Q)])


def run_clarabel(arguments, tol):
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.max_threads = 1
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = tol
    solution = clarabel.DefaultSolver(*arguments, settings).solve()
    assert str(solution.status) in ("Solved", "AlmostSolved"), solution.status
    return np.array(solution.x)


def scatter(X, counts):
    centred = X - np.average(X, axis=0, weights=counts)
    return (centred.T * counts) @ centred


def cluster_covariance(X, clusters, counts=None):
    counts = np.ones(len(X)) if counts is None else counts
    members = [clusters == cluster for cluster in np.unique(clusters)]
    return sum(scatter(X[rows], counts[rows]) / counts[rows].sum() for rows in members)


def stated_problem(model, X, y, k, weights=(1.0, 1.0), counts=None):
    """The problem of plane k of a linear model, for labels 0 and 1. Structure needs it fitted."""
    name, n = type(model).__name__, X.shape[1]
    with_ones = np.c_[X, np.ones(len(X))]
    A, B = with_ones[y == k], with_ones[y != k]
    C = np.broadcast_to(model.C, 2)[k]
    counts = np.ones(len(X)) if counts is None else counts
    own_counts = counts[y == k]
    ones, costs = np.ones(len(B)), C * weights[1 - k] * counts[y != k]

    if name == "RPTSVM":
        mean = np.average(X[y == k], axis=0, weights=own_counts)
        Q = weights[k] * scatter(X[y == k], own_counts) + model.alpha * np.eye(n)
        return HingeQP(Q, X[y != k] - mean, ones, costs)

    Q = np.zeros((n + 1, n + 1))
    if hasattr(model, "lam"):
        own = name == "STWSVM" or getattr(model, "structure", "both") == "own"
        for label in [k] if own else [0, 1]:
            rows = y == label
            Q[:n, :n] += model.lam * cluster_covariance(
                X[rows], model.clusters_[rows], counts[rows]
            )
    if name in ("TWSVM", "TBSVM", "STWSVM", "PinTSVM", "IFTSVM"):
        Q += weights[k] * (A.T * own_counts) @ A + getattr(model, "alpha", 1e-6) * np.eye(n + 1)
        if name == "PinTSVM":
            return HingeQP(Q, np.r_[-B, B], np.r_[ones, -ones], np.r_[costs, model.tau * costs])
        if name == "IFTSVM":
            Q[n, n] -= model.alpha
            costs = costs * fuzzy_scores(X, y, model.radius, counts)[y != k]
        return HingeQP(Q, -B, ones, costs)

    Q[:n, :n] += np.eye(n)
    if name == "SRSVM":
        signs = 2.0 * y - 1
        return HingeQP(
            Q, signs[:, None] * with_ones, np.ones(len(X)), C * np.take(weights, y) * counts
        )
    C_own = C if model.C_own is None else np.broadcast_to(model.C_own, 2)[k]
    return HingeQP(
        Q,
        np.vstack([A, -A, -B]),
        np.r_[np.full(2 * len(A), -model.epsilon), ones],
        np.r_[C_own * weights[k] * np.tile(own_counts, 2), costs],
    )


def fitted_solution(model, k):
    """The variables of ``stated_problem`` that the model found."""
    if type(model).__name__ == "RPTSVM":
        return model.coef_[k]
    return np.r_[model.coef_[k], model.intercept_[k]]


def relative_gaps(model, X, y, weights=(1.0, 1.0), counts=None):
    """How far above Clarabel's optimum each plane's objective is."""
    problems = [stated_problem(model, X, y, k, weights, counts) for k in range(len(model.coef_))]
    return [
        problem.objective(fitted_solution(model, k)) / problem.optimum() - 1
        for k, problem in enumerate(problems)
    ]

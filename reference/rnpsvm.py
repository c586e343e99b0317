"""Algorithms 1 and 2 of Chen et al. (2019), line by line in NumPy, sharing nothing with ours.

A and B have the column of ones appended. Two guards are added where the paper divides by zero:
Remark 4's ε, and a floor under the eigenvalues of the singular S.
"""

import time

import numpy as np

EPSILON = 1e-20


def split(X, y, k):
    """A and B for the plane of class k."""
    X = np.column_stack([X, np.ones(len(X))])
    return X[y == k], X[y != k]


def terms(A, B, z, nu, eta):
    """‖Bz‖₁, and the penalty ν‖Az‖₁ + η‖X Diag(z)‖_*."""
    trace_lasso = np.linalg.norm(np.vstack([A, B]) * z, "nuc")
    return np.abs(B @ z).sum(), nu * np.abs(A @ z).sum() + eta * trace_lasso


def objective(A, B, z, nu, eta, delta):
    """Eq. 14."""
    other, penalty = terms(A, B, z, nu, eta)
    return other - penalty - delta / 2 * z @ z


def merit(A, B, z, nu, eta):
    """What ``objective_history_`` records, for the direction of z."""
    other, penalty = terms(A, B, z / np.linalg.norm(z), nu, eta)
    return other - penalty if other > penalty else other / penalty - 1


def igepsvm_plane(A, B, nu):
    """Eq. 12."""
    return np.linalg.eigh(nu * A.T @ A - B.T @ B)[1][:, 0]


def algorithm_1(A, B, nu, eta, delta, start, max_rounds=1000, seconds=np.inf):
    """The plane z. No round begins after ``seconds`` of CPU time.

    ``start`` is a random generator, for the random starts as printed, or a vector, in which case
    each call of Algorithm 2 goes on from the last z, as the convergence proof assumes.
    """
    X = np.vstack([A, B])

    def initial(z):
        if isinstance(start, np.random.Generator):
            z = start.normal(size=X.shape[1])
            return z / np.linalg.norm(z)
        return z

    z, value, deadline = initial(start), -np.inf, time.process_time() + seconds
    for _ in range(max_rounds):
        eigenvalues, U = np.linalg.eigh(X @ np.diag(z**2) @ X.T)
        eigenvalues = np.maximum(eigenvalues, 1e-14 * eigenvalues[-1])
        S_inverse = (U / np.sqrt(eigenvalues)) @ U.T
        D_s = np.diag(np.diag(X.T @ S_inverse @ X))
        new_z = algorithm_2(A, B, nu, eta, delta, D_s, initial(z))
        new_value = objective(A, B, new_z, nu, eta, delta)
        if new_value <= value:
            break
        z, value = new_z, new_value
        if time.process_time() > deadline:
            break
    return z


def algorithm_2(A, B, nu, eta, delta, D_s, z, max_steps=1000):
    for _ in range(max_steps):
        p = np.where(B @ z >= 0, 1.0, -1.0)
        V = (A.T / np.sqrt((A @ z) ** 2 + EPSILON)) @ A
        u = B.T @ p
        previous, z = z, np.linalg.solve(nu * V + delta * np.eye(len(z)) + eta * D_s, u)
        if np.linalg.norm(z - previous) <= 1e-4:
            break
    return z

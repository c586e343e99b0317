"""The directions along which the active-set method moves (Best's conjugate directions).

With k terms held at their kinks, the rows of the square matrix T are

- n − k *free* directions, which leave every held term unchanged and are orthonormal under Q;
- then k *edges*, each of which changes one held term by 1 and no other, and is conjugate to the
  free directions.

So the one product T·gradient gives both Newton's step and the held terms' multipliers.
``term[j]`` names the term of edge j and ``curvature[j]`` is its t'Qt. A bias without a penalty
has no curvature and cannot be a free direction: while nothing is held, it waits in the last row.
"""

import numpy as np

from twinplane.solvers.arithmetic.dense import multiply, multiply_transposed
from twinplane.solvers.compiled import jit


@jit
def free_basis(L: np.ndarray) -> np.ndarray:
    """The directions when nothing is held: the inverse of Q's Cholesky factor L."""
    n = len(L)
    T = np.zeros((n, n))
    row = np.empty(n)
    for j in range(n):
        multiply_transposed(T, L[j, :j], row)
        row[j] = -1.0
        for i in range(j + 1):
            T[j, i] = -row[i] / L[j, j]
    return T


@jit
def _subtract_outer(T: np.ndarray, start: int, stop: int, a: np.ndarray, v: np.ndarray) -> None:
    """Subtract a[j]·v from the rows start ≤ j < stop of T."""
    for j in range(start, stop):
        factor = a[j]
        for i in range(len(v)):
            T[j, i] -= factor * v[i]


@jit
def hold(
    T: np.ndarray,
    curvature: np.ndarray,
    free: int,
    flat: bool,
    G: np.ndarray,
    term: int,
    work: np.ndarray,
) -> None:
    """Turn row ``free − 1`` into the edge of a term. ``flat`` says that this row is the bias."""
    n, first, last = len(T), np.intp(0), free - 1
    v, change = work[0], work[1]
    for i in range(n):
        v[i] = G[i, term]
    multiply(T, v, change)
    pivot = change[last]
    if not flat:
        # A Householder reflection leaves one free direction that changes the term.
        norm = 0.0
        for j in range(free):
            norm += change[j] * change[j]
        pivot = -np.sqrt(norm) if change[last] > 0.0 else np.sqrt(norm)
        change[last] -= pivot
        multiply_transposed(T, change[:free], v)
        factor = -1.0 / (pivot * change[last])
        for i in range(n):
            v[i] *= factor
        _subtract_outer(T, first, free, change, v)
    for i in range(n):
        v[i] = T[last, i] = T[last, i] / pivot
    if flat:
        _subtract_outer(T, first, last, change, v)
    curvature[last] = 0.0 if flat else 1.0 / (pivot * pivot)
    _subtract_outer(T, free, n, change, v)
    for j in range(free, n):
        curvature[j] += change[j] * change[j] * curvature[last]


@jit
def release(
    T: np.ndarray,
    curvature: np.ndarray,
    free: int,
    flat: bool,
    Q: np.ndarray,
    edge: int,
    work: np.ndarray,
) -> None:
    """Turn an edge into the free direction of row ``free``, whose own edge takes its place."""
    n = len(T)
    v, overlap, Qv = work[0], work[1], work[2]
    for i in range(n):
        v[i] = T[edge, i]
        T[edge, i] = T[free, i]
    curvature[edge] = curvature[free]
    if flat:
        for i in range(n):
            T[free, i] = 1.0 if i == n - 1 else 0.0
        return
    multiply(Q, v, Qv)
    norm = 0.0
    for i in range(n):
        norm += v[i] * Qv[i]
    factor = 1.0 / np.sqrt(max(norm, 1e-300))
    for i in range(n):
        v[i] *= factor
        Qv[i] *= factor
        T[free, i] = v[i]
    multiply(T[free:], Qv, overlap[free:])
    _subtract_outer(T, free + 1, n, overlap, v)
    for j in range(free + 1, n):
        curvature[j] = max(curvature[j] - overlap[j] * overlap[j], 1e-12 * curvature[j])

"""Products of plain C-ordered matrices.

At these sizes a BLAS call costs more than its arithmetic, and its rounding can vary with the
number of threads. ``G`` always holds one hinge term a column, so the inner loops are the long ones.
"""

import numpy as np

from twinplane.solvers.arithmetic.lanes import WIDTH, aligned_zeros, load, padded, store
from twinplane.solvers.arithmetic.tiles import add_gram, mirrored
from twinplane.solvers.compiled import jit

SPAN = 512  # rows in the tiles of a Gram product at a time, so that they stay in the cache


@jit
def dot(a: np.ndarray, b: np.ndarray) -> float:
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


@jit
def multiply(M: np.ndarray, v: np.ndarray, out: np.ndarray) -> None:
    """out = M v, four rows at a time."""
    rows, columns = M.shape
    whole = rows // 4
    for block in range(whole):
        j = 4 * block
        s0 = s1 = s2 = s3 = 0.0
        for i in range(columns):
            s0 += M[j, i] * v[i]
            s1 += M[j + 1, i] * v[i]
            s2 += M[j + 2, i] * v[i]
            s3 += M[j + 3, i] * v[i]
        out[j], out[j + 1], out[j + 2], out[j + 3] = s0, s1, s2, s3
    for j in range(4 * whole, rows):
        s0 = 0.0
        for i in range(columns):
            s0 += M[j, i] * v[i]
        out[j] = s0


@jit
def multiply_transposed(M: np.ndarray, v: np.ndarray, out: np.ndarray) -> None:
    """out = M'v over the first len(v) rows of M, four rows at a time."""
    rows, columns = len(v), M.shape[1]
    for i in range(columns):
        out[i] = 0.0
    whole = rows // 4
    for block in range(whole):
        j = 4 * block
        v0, v1, v2, v3 = v[j], v[j + 1], v[j + 2], v[j + 3]
        for i in range(columns):
            out[i] += v0 * M[j, i] + v1 * M[j + 1, i] + v2 * M[j + 2, i] + v3 * M[j + 3, i]
    for j in range(4 * whole, rows):
        v0 = v[j]
        for i in range(columns):
            out[i] += v0 * M[j, i]


@jit
def weighted_gram(G: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """G diag(weights) G', by the product of tiles, into which it copies a span at a time."""
    n, m = G.shape
    upper = np.zeros((padded(n), padded(n)))
    room = aligned_zeros(padded(min(m, SPAN)) * n)
    for start in range(0, m, SPAN):
        size = min(SPAN, m - start)
        tiles = room[: padded(size) * n].reshape((padded(size) // WIDTH, n, WIDTH))
        span_weights = np.zeros(padded(size))  # so what is left in the last tile counts for nothing
        for i in range(size):
            span_weights[i] = weights[start + i]
        for j in range(n):
            for t in range(size // WIDTH):
                store(tiles, (t, j, 0), load(G, (j, start + t * WIDTH)))
            for i in range(size // WIDTH * WIDTH, size):
                tiles[i // WIDTH, j, i % WIDTH] = G[j, start + i]
        add_gram(tiles, span_weights, upper)
    return mirrored(upper, n)


@jit
def scatter_about(
    X: np.ndarray, rows: np.ndarray, clusters: np.ndarray, centres: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Σ weight (x − centre)(x − centre)' over ``rows``, each with its cluster's centre."""
    n = X.shape[1]
    upper = np.zeros((padded(n), padded(n)))
    for start in range(0, len(rows), SPAN):
        size = min(SPAN, len(rows) - start)
        tiles = aligned_zeros(padded(size) * n).reshape((padded(size) // WIDTH, n, WIDTH))
        span_weights = np.zeros(padded(size))
        for i in range(size):
            row, cluster = rows[start + i], clusters[start + i]
            span_weights[i] = weights[start + i]
            for j in range(n):
                tiles[i // WIDTH, j, i % WIDTH] = X[row, j] - centres[cluster, j]
        add_gram(tiles, span_weights, upper)
    return mirrored(upper, n)

"""The rows of one class, laid out for vector arithmetic, and the products that solvers need.

``tiles[t, j]`` holds column j of rows 8t to 8t + 7. The last column is the ones of the bias, and
rows of zeros fill the last tile; they add nothing to any sum.
"""

import numpy as np

from twinplane.solvers.arithmetic.lanes import (
    WIDTH,
    Lanes,
    any_less,
    broadcast,
    if_less,
    lane_sum,
    load,
    store,
)
from twinplane.solvers.compiled import jit

Four = tuple[Lanes, Lanes, Lanes, Lanes]

# The Gram matrix reads each row many times, so it takes them in runs that stay in the cache.
RUN_BYTES = 256 * 1024


@jit
def fill(X: np.ndarray, members: np.ndarray, tiles: np.ndarray) -> None:
    """Copy the rows of ``X`` whose numbers are in ``members`` into tiles of zeros."""
    n = X.shape[1]
    for i in range(len(members)):
        for j in range(n):
            tiles[i // WIDTH, j, i % WIDTH] = X[members[i], j]
        tiles[i // WIDTH, n, i % WIDTH] = 1.0


@jit
def project(tiles: np.ndarray, z: np.ndarray, out: np.ndarray) -> None:
    """``out = Az``."""
    last = len(tiles) - 1
    for t0 in range(0, last + 1, 4):
        # Four tiles at once hide the latency of the additions; at the end, the last one repeats.
        t1, t2, t3 = min(t0 + 1, last), min(t0 + 2, last), min(t0 + 3, last)
        s0 = s1 = s2 = s3 = broadcast(0.0)
        for j in range(tiles.shape[1]):
            s0 += load(tiles, (t0, j, 0)) * z[j]
            s1 += load(tiles, (t1, j, 0)) * z[j]
            s2 += load(tiles, (t2, j, 0)) * z[j]
            s3 += load(tiles, (t3, j, 0)) * z[j]
        store(out, t0 * WIDTH, s0)
        store(out, t1 * WIDTH, s1)
        store(out, t2 * WIDTH, s2)
        store(out, t3 * WIDTH, s3)


@jit
def add_gram(tiles: np.ndarray, weights: np.ndarray, out: np.ndarray) -> None:
    """Add ``A' Diag(weights) A`` to the upper triangle of ``out``, and some of it below.

    ``out`` has at least ``padded(n)`` rows and columns, and what lies beyond n is overwritten.
    """
    n = tiles.shape[1]
    run = max(RUN_BYTES // (8 * WIDTH * n), 16)
    for start in range(0, len(tiles), run):
        for i in range(0, n, 4):
            for j in range(i, n, 4):
                zero = broadcast(0.0)
                s0 = s1 = s2 = s3 = (zero, zero, zero, zero)
                for t in range(start, min(start + run, len(tiles))):
                    weight = load(weights, t * WIDTH)
                    left, right = _four_columns(tiles, t, i), _four_columns(tiles, t, j)
                    s0 = _add_products(s0, left[0] * weight, right)
                    s1 = _add_products(s1, left[1] * weight, right)
                    s2 = _add_products(s2, left[2] * weight, right)
                    s3 = _add_products(s3, left[3] * weight, right)
                _add_totals(out, i, j, s0)
                _add_totals(out, i + 1, j, s1)
                _add_totals(out, i + 2, j, s2)
                _add_totals(out, i + 3, j, s3)


@jit
def mirrored(upper: np.ndarray, n: int) -> np.ndarray:
    """The symmetric n × n matrix whose upper triangle ``add_gram`` left in ``upper``."""
    gram = np.empty((n, n))
    for i in range(n):
        for j in range(i, n):
            gram[i, j] = gram[j, i] = upper[i, j]
    return gram


@jit(forceinline=True)
def _four_columns(tiles: np.ndarray, t: int, j: int) -> Four:
    last = tiles.shape[1] - 1
    return (
        load(tiles, (t, j, 0)),
        load(tiles, (t, min(j + 1, last), 0)),
        load(tiles, (t, min(j + 2, last), 0)),
        load(tiles, (t, min(j + 3, last), 0)),
    )


@jit(forceinline=True)
def _add_products(sums: Four, x: Lanes, y: Four) -> Four:
    return sums[0] + x * y[0], sums[1] + x * y[1], sums[2] + x * y[2], sums[3] + x * y[3]


@jit(forceinline=True)
def _add_totals(out: np.ndarray, i: int, j: int, sums: Four) -> None:
    out[i, j] += lane_sum(sums[0])
    out[i, j + 1] += lane_sum(sums[1])
    out[i, j + 2] += lane_sum(sums[2])
    out[i, j + 3] += lane_sum(sums[3])


@jit(fastmath=False)  # L1NPSVM needs the same bits on every processor
def update_signed_sum(
    tiles: np.ndarray, values: np.ndarray, signs: np.ndarray, out: np.ndarray
) -> None:
    """Keep ``out = A' signs`` true while ``signs`` becomes the polarity of ``values`` (eq. 20).

    Start both from zeros. After the first call few rows change sides, and only those are read.
    """
    for t in range(len(tiles)):
        new = if_less(load(values, t * WIDTH), 0.0, -1.0, 1.0)
        change = new - load(signs, t * WIDTH)
        if any_less(0.0, abs(change)):
            store(signs, t * WIDTH, new)
            for j in range(tiles.shape[1]):
                out[j] += lane_sum(load(tiles, (t, j, 0)) * change)

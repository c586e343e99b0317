"""An exact active-set method for  min ½z'Qz + Σ c_i (h_i − g_i·z)+.

At the optimum each term pays a loss, pays none, or is *held* on its kink by a multiplier between
0 and c_i. Each step goes in Newton's direction among the held terms, as far as an exact line
search says. It holds the term on whose kink it ends, and releases one whose multiplier is out of
range. From a neighbouring optimum that takes few steps.

The answer is computed afresh from the final partition of the terms, so it does not depend on the
start: a warm-started search gets the planes of separate fits.
"""

import numpy as np

from twinplane.solvers.arithmetic.cholesky import cholesky
from twinplane.solvers.arithmetic.dense import dot, multiply, multiply_transposed
from twinplane.solvers.compiled import jit
from twinplane.solvers.hinge.conjugate_basis import free_basis, hold, release
from twinplane.solvers.hinge.line_search import line_search
from twinplane.solvers.hinge.partition import (
    centre_bias,
    clear_rounding,
    partition_minimum,
    total_pull,
)

# Far more than n kinks can meet in one point (at w = 0 a whole class does), where the method
# would circle. It therefore works on kinks that are moved apart by about this much.
SEPARATION = 1e-9
ROUNDS = 8


@jit
def active_set(
    Q: np.ndarray,
    G: np.ndarray,
    h: np.ndarray,
    c: np.ndarray,
    scale: np.ndarray,
    point: np.ndarray,
    side: np.ndarray,
    max_steps: int,
) -> tuple[np.ndarray, int, bool]:
    """Return z, the steps taken, and whether z is optimal.

    ``point`` and ``side`` (1 pays, −1 does not, 0 held) give the start, and are left as the start
    for a next problem with the same G and h. ``scale`` is the typical size of each row of G.
    """
    n, m = G.shape
    free_bias = Q[n - 1, n - 1] == 0.0
    L = Q.copy()
    cholesky(L)
    nothing_held = free_basis(L)
    moved, shortfall, pull = np.empty(m), np.empty(m), np.empty(n)
    for i in range(m):
        scrambled = ((i + 1) * 2654435761) & 0xFFFFFFFF
        scrambled = ((scrambled ^ (scrambled >> 15)) * 739982445) & 0xFFFFFFFF
        moved[i] = h[i] - SEPARATION * (1.0 + scrambled / 2.0**32)
    term, curvature, work = np.empty(n, np.int64), np.empty(n), np.empty((3, n))

    # A round rebuilds all that updates let drift. One that changes nothing proves optimality.
    total = 0
    for _ in range(ROUNDS):
        T, free = nothing_held.copy(), n
        for i in range(m):
            if side[i] == 0.0:
                hold(T, curvature, free, free_bias and free == n, G, i, work)
                free -= 1
                term[free] = i
        multiply_transposed(G, point, shortfall)
        for i in range(m):
            shortfall[i] = moved[i] - shortfall[i]
        for i in range(m):
            if side[i] * shortfall[i] < -1e-3 * SEPARATION:
                side[i] = -side[i]
        total_pull(G, c, side, pull)
        steps, changed = _descend(
            Q, G, c, T, term, curvature, free, pull, point, shortfall, side, max_steps - total
        )
        total += steps
        if total >= max_steps:
            break
        if not changed:
            z = partition_minimum(Q, G, h, T, term, free, pull)
            if free_bias and free == n - 1:
                z = centre_bias(L, G, h, c, side, term[free], z)
            clear_rounding(Q, c, scale, z)
            return z, total, True
    return point.copy(), total, False


@jit
def _descend(
    Q: np.ndarray,
    G: np.ndarray,
    c: np.ndarray,
    T: np.ndarray,
    term: np.ndarray,
    curvature: np.ndarray,
    free: int,
    pull: np.ndarray,
    z: np.ndarray,
    shortfall: np.ndarray,
    side: np.ndarray,
    max_steps: int,
) -> tuple[int, bool]:
    """Step until no step helps. Return their number and whether the partition changed."""
    n, m = G.shape
    free_bias = Q[n - 1, n - 1] == 0.0
    gradient, along, direction, work = np.empty(n), np.empty(n), np.empty(n), np.empty((3, n))
    rate, when, terms = np.empty(m), np.empty(m), np.empty(m, np.int64)
    paid = 0.0
    for i in range(m):
        paid += c[i] * max(side[i], 0.0)
    # Put the held terms back on their kinks.
    for j in range(n):
        along[j] = shortfall[term[j]] if j >= free else 0.0
    multiply_transposed(T, along, direction)
    multiply_transposed(G, direction, rate)
    for j in range(n):
        z[j] += direction[j]
    for i in range(m):
        shortfall[i] -= rate[i]

    changed = settled = False
    for step in range(max_steps):
        multiply(Q, z, gradient)
        for j in range(n):
            gradient[j] -= pull[j]
        multiply(T, gradient, along)

        # Release the edge that promises the largest fall, if that beats the free directions.
        best, edge, noise = 0.0, np.intp(-1), abs(paid)
        for j in range(free, n):
            noise += abs(along[j])
        for j in range(free, n):
            excess = max(-along[j], along[j] - c[term[j]])
            if excess > 1e-12 * noise:
                promise = excess * excess / max(curvature[j], 1e-150)
                if promise > best:
                    best, edge = promise, np.intp(j)
        if edge >= 0 and (settled or best > dot(along[:free], along[:free])):
            i = term[edge]
            side[i], shortfall[i] = (1.0 if along[edge] > 0.0 else -1.0), 0.0
            if side[i] > 0.0:
                paid += c[i]
                for j in range(n):
                    pull[j] += c[i] * G[j, i]
                    gradient[j] -= c[i] * G[j, i]
            release(T, curvature, free, free_bias and free == n - 1, Q, edge, work)
            term[edge] = term[free]
            along[free] = dot(T[free], gradient)
            free += 1
            changed = True
        elif settled:
            return step, changed

        flat = free_bias and free == n
        if flat:
            for j in range(n):
                direction[j] = 0.0
            downhill = along[n - 1] if abs(along[n - 1]) > 1e-12 * noise else 0.0
            if downhill == 0.0:  # level: any kink will do, and term 0 has one
                downhill = -side[0] * G[n - 1, 0]
            direction[n - 1] = -1.0 if downhill > 0.0 else 1.0
            slope, bend = min(direction[n - 1] * along[n - 1], 0.0), 0.0
        else:
            multiply_transposed(T, along[:free], direction)
            for j in range(n):
                direction[j] = -direction[j]
            bend = dot(along[:free], along[:free])
            slope = -bend
            if bend == 0.0:
                settled = True
                continue
        multiply_transposed(G, direction, rate)
        length, kink, passed = line_search(slope, bend, shortfall, rate, side, c, when, terms)

        for j in range(n):
            z[j] += length * direction[j]
        for i in range(m):
            shortfall[i] -= length * rate[i]
        for position in range(m - passed, m):
            i = terms[position]
            side[i] = -side[i]
            paid += side[i] * c[i]
            for j in range(n):
                pull[j] += side[i] * c[i] * G[j, i]
        if kink >= 0:
            if side[kink] > 0.0:
                paid -= c[kink]
                for j in range(n):
                    pull[j] -= c[kink] * G[j, kink]
            side[kink] = 0.0
            hold(T, curvature, free, flat, G, kink, work)
            free -= 1
            term[free] = kink
        settled = kink < 0 and passed == 0 and not flat
        changed = changed or not settled
    return max_steps, True

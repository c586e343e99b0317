"""RNPSVM's solver: Algorithms 1 and 2 of its paper, as one loop on the unit sphere.

Write ``F(z) = ‖Bz‖₁ − P(z)``, with the penalty ``P(z) = ν‖Az‖₁ + η‖X Diag(z)‖_*``. F is
homogeneous, so eq. 14 is solved by the unit direction that maximises F, scaled by F/δ. Where F is
nowhere positive that scale is zero, and the paper's iterates shrink along the direction that
maximises ``‖Bz‖₁ / P``. One *merit* covers both cases: F where it is positive, else ``F / P``.

Each iteration updates S (step 3 of Algorithm 1, see ``trace_lasso.py``), takes the step of eq. 22
at the best scale, and then doubles that step for as long as the merit rises. A step that does not
raise the merit is never taken. ``reference/plain_reweighting.py`` is the same loop in NumPy.
"""

import math
from typing import NamedTuple

import numpy as np

from twinplane.solvers.arithmetic.lanes import (
    WIDTH,
    aligned_zeros,
    broadcast,
    if_less,
    lane_sum,
    load,
    padded,
    store,
)
from twinplane.solvers.arithmetic.small_systems import solve_in_place, solve_wide
from twinplane.solvers.arithmetic.threaded_tiles import add_gram, project
from twinplane.solvers.arithmetic.tiles import update_signed_sum
from twinplane.solvers.compiled import jit_in_order
from twinplane.solvers.proximal import trace_lasso

# Remark 4's ε, as a fraction of the mean distance. A row that the plane passes through gets a huge
# weight and pins the plane, so ε starts wide and narrows as the gains shrink.
FIRST_FLOOR = 1e-2
LAST_FLOOR = 1e-9
# The run stops when this many iterations together gain less than the tolerance.
WINDOW = 3
# From this rank on, updating S is most of an iteration, and is done once a window.
LARGE_RANK = 32


class Line(NamedTuple):
    """The planes ``z + t·step``, with each class's products, and room to evaluate one."""

    z: np.ndarray
    step: np.ndarray
    Az: np.ndarray
    A_step: np.ndarray
    Bz: np.ndarray
    B_step: np.ndarray
    trial: np.ndarray


@jit_in_order
def start_without_zeros(z: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """A start near the unit ``z`` that uses each column: eq. 22 never revives an entry of 0."""
    start, largest = z.copy(), 0.0
    for j in range(len(z)):
        largest = max(largest, abs(z[j]) * lengths[j])
    for j in range(len(z)):
        if lengths[j] > 0 and abs(z[j]) * lengths[j] < 1e-3 * largest:
            start[j] = math.copysign(1e-3 * largest / lengths[j], z[j])
    length = _norm(start)
    for j in range(len(z)):
        start[j] /= length
    return start


@jit_in_order
def maximise_merit(
    A: np.ndarray,
    B: np.ndarray,
    R: np.ndarray,
    nu: float,
    eta: float,
    start: np.ndarray,
    tol: float,
    max_iter: int,
) -> tuple[np.ndarray, np.ndarray, bool]:
    """Start from the unit vector ``start``. A and B are tiles, and R'R = X'X.

    Returns the unit direction, the merit at the start and after each iteration, and whether the
    merit stopped rising before ``max_iter``.
    """
    rank, n = R.shape
    rows_A, rows_B = len(A) * WIDTH, len(B) * WIDTH
    z, step, u, diagonal = start.copy(), np.zeros(n), np.zeros(n), np.zeros(n)
    Az, A_step, weights = aligned_zeros(rows_A), aligned_zeros(rows_A), aligned_zeros(rows_A)
    Bz, B_step, signs = aligned_zeros(rows_B), aligned_zeros(rows_B), aligned_zeros(rows_B)
    line = Line(z, step, Az, A_step, Bz, B_step, np.zeros(n))
    W = trace_lasso.interleave(R)
    s = np.zeros((2, W.shape[2]))

    project(A, z, Az)
    project(B, z, Bz)
    if eta > 0:
        trace_lasso.sweep_until_exact(W, rank, z, s, tol)

    history = [0.0 for _ in range(0)]
    floor = FIRST_FLOOR
    while True:
        own, other = _l1_norm(Az, A_step, 0.0), _l1_norm(Bz, B_step, 0.0)
        trace = trace_lasso.trace_bound(W, z, s)
        merit = _merit(other, nu * own + eta * trace, 1.0)
        history.append(merit)

        # Gains are relative to F, or to the ratio ‖Bz‖₁ / P of a collapsed plane.
        size = merit if merit > 0 else 1 + merit
        stalled = len(history) > WINDOW and merit - history[-1 - WINDOW] <= tol * size
        converged = stalled and floor <= max(10 * tol, LAST_FLOOR)
        if converged or len(history) > max_iter:
            break
        if len(history) > 1:
            gain = (merit - history[-2]) / (other if merit > 0 else size + 1e-300)
            floor = max(min(floor, 3 * gain), floor / 10, LAST_FLOOR)

        # Eq. 22 and 23: (νV + δI + ηD_s) z = u. At the best scale, δ becomes max(F, 0).
        diagonal.fill(max(merit, 0.0))
        trace_lasso.add_diagonal(W, s, floor * trace / n + 1e-100, eta, diagonal)
        _reweigh(Az, nu, floor * (own + 1e-3 * other) / rows_A + 1e-100, weights)
        update_signed_sum(B, Bz, signs, u)
        _solve(A, weights, diagonal, u, 1e-7 * (nu * own + other), step)

        length = _norm(step)
        for j in range(n):
            step[j] = step[j] / length - z[j] if length > 0 else 0.0
        project(A, step, A_step)
        project(B, step, B_step)
        _move(line, _step_length(line, W, s, nu, eta, merit))
        if eta > 0 and (rank < LARGE_RANK or len(history) % WINDOW == 1):
            trace_lasso.sweep(W, rank, z)

    if eta > 0:  # F sets the scale of the result, so the last value must be exact
        trace = trace_lasso.sweep_until_exact(W, rank, z, s, 1e-10)
        history[-1] = merit = _merit(other, nu * own + eta * trace, 1.0)

    # The iterates approach a bias-only plane without reaching it, and the normalised rule would
    # then divide by what is left of w. So try that plane itself.
    if abs(z[-1]) > 0.99:
        m_A, m_B = A[:, -1].sum(), B[:, -1].sum()
        bias_only = _merit(m_B, nu * m_A + eta * math.sqrt(m_A + m_B), 1.0)
        if bias_only >= merit:
            z.fill(0.0)
            z[-1], history[-1] = 1.0, bias_only
    return z, np.array(history), converged


@jit_in_order
def _solve(
    A: np.ndarray,
    weights: np.ndarray,
    diagonal: np.ndarray,
    u: np.ndarray,
    ridge: float,
    out: np.ndarray,
) -> None:
    """Solve ``(A' Diag(weights) A + Diag(diagonal)) z = u`` by the smaller of two systems."""
    n = len(u)
    if n > 2 * len(weights):
        for j in range(n):
            diagonal[j] += ridge  # this way divides by the diagonal, which is 0 without η or F
        solve_wide(A, weights, diagonal, u, out)
        return
    system = aligned_zeros(padded(n) * padded(n + 1)).reshape((padded(n), padded(n + 1)))
    add_gram(A, weights, system)
    for j in range(n):
        system[j, j] += diagonal[j]
        system[j, n] = u[j]
    solve_in_place(system, n, out)


@jit_in_order
def _merit(other: float, penalty: float, length: float) -> float:
    if other >= penalty:
        return (other - penalty) / length
    return (other - penalty) / penalty


@jit_in_order
def _merit_at(line: Line, t: float, W: np.ndarray, s: np.ndarray, nu: float, eta: float) -> float:
    for j in range(len(line.z)):
        line.trial[j] = line.z[j] + t * line.step[j]
    penalty = nu * _l1_norm(line.Az, line.A_step, t)
    penalty += eta * trace_lasso.trace_bound(W, line.trial, s)
    return _merit(_l1_norm(line.Bz, line.B_step, t), penalty, _norm(line.trial))


@jit_in_order
def _step_length(
    line: Line, W: np.ndarray, s: np.ndarray, nu: float, eta: float, merit: float
) -> float:
    """The power of two at which the merit stops rising along the line, or 0 if it does not rise."""
    best, t = 0.0, 1.0
    while 0.25 <= t <= 1024:
        trial = _merit_at(line, t, W, s, nu, eta)
        if trial > merit:
            best, merit = t, trial
            if t < 1:
                break
            t *= 2
        elif best > 0:
            break
        else:
            t /= 2  # a wide floor can make the paper's step overshoot
    return best


@jit_in_order
def _move(line: Line, t: float) -> None:
    """Go to ``z + t·step``, at unit length."""
    for j in range(len(line.z)):
        line.z[j] += t * line.step[j]
    shrink = 1 / _norm(line.z)
    for j in range(len(line.z)):
        line.z[j] *= shrink
    for values, change in ((line.Az, line.A_step), (line.Bz, line.B_step)):
        for i in range(0, len(values), WIDTH):
            store(values, i, (load(values, i) + load(change, i) * t) * shrink)


@jit_in_order
def _reweigh(Az: np.ndarray, nu: float, floor: float, weights: np.ndarray) -> None:
    """Each row's weight in νV."""
    for i in range(0, len(Az), WIDTH):
        distance = abs(load(Az, i))
        store(weights, i, broadcast(nu) / if_less(distance, floor, floor, distance))


@jit_in_order
def _l1_norm(values: np.ndarray, change: np.ndarray, t: float) -> float:
    """``‖values + t·change‖₁``."""
    sums = broadcast(0.0)
    for i in range(0, len(values), WIDTH):
        sums += abs(load(values, i) + load(change, i) * t)
    return lane_sum(sums)


@jit_in_order
def _norm(z: np.ndarray) -> float:
    squares = 0.0
    for j in range(len(z)):
        squares += z[j] * z[j]
    return math.sqrt(squares)

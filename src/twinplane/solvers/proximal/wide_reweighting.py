"""The loop of ``reweighting.py`` for tables of hundreds of columns, where LAPACK is the faster.

There, one sweep of rotations costs more than an exact update of S, which itself costs several
steps. So this loop updates S exactly, but seldom. Between updates, the old S gives a lower bound on
the merit, and the run stops only after a window that had an update.
"""

from typing import NamedTuple

import numpy as np

from twinplane.solvers.proximal.reweighting import FIRST_FLOOR, LAST_FLOOR, WINDOW
from twinplane.solvers.proximal.wide_rows import WideRows
from twinplane.solvers.threads import one_blas_thread

# A table is wide from this rank on, if rank² × columns, the work of a sweep, is this much.
WIDE_RANK = 64
WIDE_WORK = 256**3
# S is updated after this many steps, or sooner if they stall.
STEPS_PER_UPDATE = 6


def is_wide(R: np.ndarray) -> bool:
    """Whether this loop is the one for a table with R'R = X'X."""
    rank, n = R.shape
    return rank >= WIDE_RANK and rank * rank * n >= WIDE_WORK


class _Plane(NamedTuple):
    """A plane, or a step between two, with each class's products."""

    z: np.ndarray
    Az: np.ndarray
    Bz: np.ndarray

    def plus(self, t: float, step: "_Plane") -> "_Plane":
        return _Plane(*(here + t * change for here, change in zip(self, step, strict=True)))


class _Merit:
    """The merit of ``reweighting.py``, with the trace lasso's bound of ``trace_lasso.py``."""

    def __init__(self, R: np.ndarray, nu: float, eta: float) -> None:
        self._R, self.nu, self.eta = R, nu, eta
        self._W_squared = R * R

    def __call__(self, plane: _Plane, trace: float | None = None) -> float:
        trace = self._row_lengths(plane.z).sum() if trace is None else trace
        penalty = self.nu * np.abs(plane.Az).sum() + self.eta * trace
        return self.of(np.abs(plane.Bz).sum(), penalty, float(np.linalg.norm(plane.z)))

    @staticmethod
    def of(other: float, penalty: float, length: float = 1.0) -> float:
        return float((other - penalty) / (length if other >= penalty else penalty))

    def update_S(self, z: np.ndarray) -> None:
        """Eq. 19. The bound holds for any rotation, so one that rounding made worse is dropped."""
        scaled = self._R * z
        W_squared = (np.linalg.eigh(scaled @ scaled.T)[1].T @ self._R) ** 2
        if np.sqrt(W_squared @ z**2).sum() < self._row_lengths(z).sum():
            self._W_squared = W_squared

    def diagonal(self, z: np.ndarray, floor: float) -> np.ndarray:
        """ηD_s of eq. 17.

        An exact S pins small entries of z at 0 before they can change sign. So at first no singular
        value counts as less than their mean, and that limit narrows more slowly than ``floor``.
        """
        s = self._row_lengths(z)
        least = np.sqrt(floor / FIRST_FLOOR) * s.sum() / len(z) + 1e-100
        return self.eta / np.maximum(s, least) @ self._W_squared

    def _row_lengths(self, z: np.ndarray) -> np.ndarray:
        return np.sqrt(self._W_squared @ z**2)


def maximise_merit_wide(
    A: WideRows,
    B: WideRows,
    R: np.ndarray,
    nu: float,
    eta: float,
    start: np.ndarray,
    tol: float,
    max_iter: int,
) -> tuple[np.ndarray, np.ndarray, bool]:
    """As ``maximise_merit``: the unit direction, the merits, and whether they stopped rising."""
    merit_of = _Merit(R, nu, eta)
    with one_blas_thread(len(start)):
        plane, history, converged = _ascend(A, B, merit_of, start, tol, max_iter)
        if eta > 0:  # F sets the scale of the result, so the last value must be exact
            history[-1] = merit_of(plane, np.linalg.svd((R * plane.z).T, compute_uv=False).sum())

    z = plane.z
    if abs(z[-1]) > 0.99:  # the iterates approach a bias-only plane without reaching it
        bias = np.append(np.zeros(len(z) - 1), 1.0)
        m_A, m_B = A.times(bias).sum(), B.times(bias).sum()
        bias_only = merit_of.of(m_B, nu * m_A + eta * np.sqrt(m_A + m_B))
        if bias_only >= history[-1]:
            z, history[-1] = bias, bias_only
    return z, np.array(history), converged


def _ascend(
    A: WideRows, B: WideRows, merit_of: _Merit, start: np.ndarray, tol: float, max_iter: int
) -> tuple[_Plane, list[float], bool]:
    nu, eta = merit_of.nu, merit_of.eta
    plane = _Plane(start, A.times(start), B.times(start))
    if eta > 0:
        merit_of.update_S(start)
    history, floor = [merit_of(plane)], FIRST_FLOOR
    age = 0  # steps since S was updated
    while True:
        merit, own, other = history[-1], np.abs(plane.Az), np.abs(plane.Bz).sum()
        size = merit if merit > 0 else 1 + merit
        stalled = len(history) > WINDOW and merit - history[-1 - WINDOW] <= tol * size
        converged = stalled and floor <= max(10 * tol, LAST_FLOOR) and age < WINDOW
        if converged or len(history) > max_iter:
            return plane, history, converged
        if len(history) > 1:
            gain = (merit - history[-2]) / (other if merit > 0 else size + 1e-300)
            floor = max(min(floor, 3 * gain), floor / 10, LAST_FLOOR)

        # Eq. 22 and 23: (νV + δI + ηD_s) z = u. At the best scale, δ becomes max(F, 0).
        epsilon = floor * (own.sum() + 1e-3 * other) / len(own) + 1e-100
        target = A.solve(
            nu / np.maximum(own, epsilon),
            max(merit, 0.0) + merit_of.diagonal(plane.z, floor),
            B.weighted_sum(np.where(plane.Bz < 0, -1.0, 1.0)),
            1e-7 * (nu * own.sum() + other),
        )
        if (length := np.linalg.norm(target)) > 0:
            step = target / length - plane.z
            plane, merit = _advance(
                plane, _Plane(step, A.times(step), B.times(step)), merit_of, merit
            )

        age += eta > 0
        if age >= STEPS_PER_UPDATE or (age >= WINDOW and merit - history[-WINDOW] <= tol * size):
            merit_of.update_S(plane.z)
            merit, age = merit_of(plane), 0
        history.append(merit)


def _advance(plane: _Plane, step: _Plane, merit_of: _Merit, merit: float) -> tuple[_Plane, float]:
    """Take the whole step, or else a half or a quarter; double a whole one while that gains."""
    best, t = plane, 1.0
    while 0.25 <= t <= 1024:
        trial = plane.plus(t, step)
        if (found := merit_of(trial)) > merit:
            best, merit = trial, found
            if t < 1:
                break
            t *= 2
        elif best is not plane:
            break
        else:
            t /= 2
    length = np.linalg.norm(best.z)
    return _Plane(*(values / length for values in best)), merit

"""The loop of ``solvers/proximal/reweighting.py`` in plain NumPy, to read beside its paper.

The tests hold the compiled loop to it. That one differs in three ways. It
updates S by one sweep of rotations, not exactly; it counts A's rows up to a multiple of eight in
ε; and at the end it tries the bias-only plane.
"""

import numpy as np

from twinplane.solvers.proximal.reweighting import FIRST_FLOOR, LAST_FLOOR, WINDOW


def maximise_merit_plainly(
    A: np.ndarray, B: np.ndarray, nu: float, eta: float, z: np.ndarray, tol: float, max_iter: int
) -> tuple[np.ndarray, list[float]]:
    """The unit direction and the merits, from the unit ``z``. A and B end in a column of ones."""
    R = np.linalg.qr(np.vstack([A, B]), mode="r")  # stands for X, since R'R = X'X

    def merit_of(z: np.ndarray, W: np.ndarray) -> float:
        """Eq. 15 without δ, at unit length; where that is negative, divided by its penalty."""
        penalty = nu * np.abs(A @ z).sum() + eta * np.linalg.norm(W * z, axis=1).sum()
        F = np.abs(B @ z).sum() - penalty
        return F / np.linalg.norm(z) if F >= 0 else F / penalty

    history: list[float] = []
    floor = FIRST_FLOOR
    while True:
        U, s, _ = np.linalg.svd(R * z, full_matrices=False)  # eq. 19: S = U Diag(s) U'
        W, own, other = U.T @ R, np.abs(A @ z), np.abs(B @ z).sum()
        history.append(merit := merit_of(z, W))
        size = merit if merit > 0 else 1 + merit  # step 5 of Algorithm 1, over a window
        stalled = len(history) > WINDOW and merit - history[-1 - WINDOW] <= tol * size
        if (stalled and floor <= max(10 * tol, LAST_FLOOR)) or len(history) > max_iter:
            return z, history
        if len(history) > 1:  # Remark 4's ε narrows as the gains shrink
            gain = (merit - history[-2]) / (other if merit > 0 else size)
            floor = max(min(floor, 3 * gain), floor / 10, LAST_FLOOR)

        D_s = (W**2).T @ (1 / np.maximum(s, floor * s.sum() / len(z)))  # eq. 17
        p = np.where(B @ z >= 0, 1.0, -1.0)  # eq. 20
        epsilon = floor * (own.sum() + 1e-3 * other) / len(A)
        V, u = (A.T / np.maximum(own, epsilon)) @ A, B.T @ p  # eq. 23
        delta = max(merit, 0.0)  # the δ for which eq. 14 is best at unit length
        target = np.linalg.solve(nu * V + delta * np.eye(len(z)) + eta * np.diag(D_s), u)  # eq. 22
        step = target / np.linalg.norm(target) - z

        # Take the whole step, or else a half or a quarter; double a whole one while that gains.
        t = next((t for t in (1.0, 0.5, 0.25) if merit_of(z + t * step, W) > merit), 0.0)
        while 1 <= t < 1024 and merit_of(z + 2 * t * step, W) > merit_of(z + t * step, W):
            t *= 2
        z = (z + t * step) / np.linalg.norm(z + t * step)

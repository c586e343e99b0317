"""Mehrotra's interior-point method for  min ½z'Qz + p·z + Σ c_i (h_i − g_i·z)+.

With the loss ξ ≥ 0 and the slack s = g·z + ξ − h ≥ 0 of each term, and their multipliers
β = c − α and α, the optimum solves

    Qz + p = Gα,    α s = 0,    β ξ = 0.

Eliminating all but z from Newton's equations leaves one small system a step,
(Q + G D G') Δz = …  with  D = 1 / (ξ/β + s/α).
"""

import numpy as np

from twinplane.solvers.arithmetic.cholesky import cholesky, cholesky_solve
from twinplane.solvers.arithmetic.dense import dot, multiply, multiply_transposed, weighted_gram
from twinplane.solvers.compiled import jit


@jit
def _largest(positive: np.ndarray) -> float:
    """Positive floats order as their bits do, and only a maximum of integers is vectorised."""
    bits, top = positive.view(np.int64), 0
    for i in range(len(bits)):
        top = max(top, bits[i])
    return np.int64(top).view(np.float64)


@jit
def interior_point(
    Q: np.ndarray,
    p: np.ndarray,
    G: np.ndarray,
    h: np.ndarray,
    c: np.ndarray,
    offset: float,
    tol: float,
    max_iter: int,
) -> tuple[np.ndarray, int, bool]:
    """Return z, the steps taken, and whether the duality gap fell to ``tol`` × the objective.

    ``offset`` is the objective's constant term, which only that test needs.
    """
    n, m = G.shape
    z, dz, gradient, residual = np.zeros(n), np.empty(n), np.empty(n), np.empty(n)
    alpha, beta, slack, loss = np.empty(m), np.empty(m), np.empty(m), np.empty(m)
    d_alpha, d_slack, d_loss = np.empty(m), np.empty(m), np.empty(m)
    aim_slack, aim_loss, D, pull = np.empty(m), np.empty(m), np.empty(m), np.empty(m)
    for i in range(m):
        alpha[i] = beta[i] = 0.5 * c[i]
        loss[i] = max(h[i], 0.0) + 1.0
        slack[i] = loss[i] - h[i]
    rounding = 1e-16 * dot(c, slack)  # lets an optimum of zero be reached
    Q_factor = Q.copy()
    cholesky(Q_factor)

    steps = 0
    while True:
        multiply(Q, z, gradient)
        objective = offset + 0.5 * dot(z, gradient) + dot(p, z) + dot(c, loss)
        multiply(G, alpha, residual)
        for j in range(n):
            dz[j] = residual[j] = residual[j] - gradient[j] - p[j]
        cholesky_solve(Q_factor, dz)
        products = dot(alpha, slack) + dot(beta, loss)
        gap = products + 0.5 * dot(residual, dz)
        if Q[n - 1, n - 1] == 0.0:
            gap += abs(residual[n - 1]) * (1.0 + abs(z[n - 1]))
        converged = gap <= tol * abs(objective) + rounding
        # Once the products vanish, what is left of the gap is rounding that no step removes.
        if converged or steps == max_iter or products <= 1e-15 * abs(objective) + rounding:
            return z, steps, converged
        steps += 1

        for i in range(m):
            D[i] = alpha[i] * beta[i] / (loss[i] * alpha[i] + slack[i] * beta[i])
            aim_slack[i], aim_loss[i] = -slack[i], -loss[i]
        H = weighted_gram(G, D)
        for j in range(n):
            for k in range(j + 1):
                H[j, k] += Q[j, k]
        cholesky(H)

        # The predictor aims at products of zero, the corrector at a share of today's mean.
        length = 0.0
        for stage in range(2):
            for i in range(m):
                pull[i] = D[i] * (aim_slack[i] - aim_loss[i])
            multiply(G, pull, dz)
            for j in range(n):
                dz[j] += residual[j]
            cholesky_solve(H, dz)
            multiply_transposed(G, dz, d_alpha)
            for i in range(m):
                d_alpha[i] = pull[i] - D[i] * d_alpha[i]
            for i in range(m):
                d_slack[i] = aim_slack[i] - slack[i] * d_alpha[i] / alpha[i]
                d_loss[i] = aim_loss[i] + loss[i] * d_alpha[i] / beta[i]
            for i in range(m):
                dual = max(-d_alpha[i] / alpha[i], d_alpha[i] / beta[i])
                primal = max(-d_slack[i] / slack[i], -d_loss[i] / loss[i])
                pull[i] = max(dual, primal, 0.995)
            length = 0.995 / _largest(pull)
            if stage == 0:
                predicted = 0.0
                for i in range(m):
                    move = length * d_alpha[i]
                    predicted += (alpha[i] + move) * (slack[i] + length * d_slack[i])
                    predicted += (beta[i] - move) * (loss[i] + length * d_loss[i])
                centre = (predicted / products) ** 3 * products / (2 * m)
                for i in range(m):
                    aim_slack[i] += (centre - length * d_alpha[i] * d_slack[i]) / alpha[i]
                for i in range(m):
                    aim_loss[i] += (centre + length * d_alpha[i] * d_loss[i]) / beta[i]

        for j in range(n):
            z[j] += length * dz[j]
        for i in range(m):
            alpha[i] += length * d_alpha[i]
            beta[i] -= length * d_alpha[i]
        for i in range(m):
            slack[i] += length * d_slack[i]
            loss[i] += length * d_loss[i]

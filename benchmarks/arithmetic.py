"""Why the proximal and the hinge solvers each have a Cholesky of their own.

Each routine does its own solver's job, beside the other routine doing that job.
"""

import time
from collections.abc import Callable, Iterator

import numba
import numpy as np

from benchmarks.timing import Result
from twinplane.solvers.arithmetic.cholesky import cholesky, cholesky_solve
from twinplane.solvers.arithmetic.lanes import padded
from twinplane.solvers.arithmetic.small_systems import solve_in_place

# A class of a small, a middling and a kernel table.
SHAPES = ((104, 7), (400, 24), (1000, 100))
CALLS = 200  # in one compiled loop, as in a solver, so that Python's call is not what is timed
ADMM_SOLVES = 10  # the fewest that a factor serves, since ρ changes at most once in ten steps


def run() -> Iterator[Result]:
    sizes = ", ".join(f"{rows:,} × {columns}" for rows, columns in SHAPES)
    cases = (
        (f"RNPSVM's elimination, for one right side, at {sizes}", "the hinge solvers' Cholesky"),
        (f"That Cholesky, for {ADMM_SOLVES} right sides in turn", "an elimination for each"),
    )
    ratios = np.array([_compare(*shape) for shape in SHAPES]).T
    for (case, beside), found in zip(cases, ratios, strict=True):
        yield Result(
            case,
            beside,
            ", ".join(f"{ratio:.1f}×" for ratio in found) + " as fast",
            "1×, as a geometric mean",
            np.exp(np.log(found).mean()) >= 1,
            "both agree with NumPy to 1e-9",
        )


def _compare(rows: int, columns: int) -> list[float]:
    rng, n = np.random.default_rng(0), columns + 1
    X, weights, u = rng.normal(size=(rows, columns)), rng.random(rows), rng.normal(size=n)
    G = np.vstack([X.T, np.ones(rows)])
    H = G * weights @ G.T
    system = np.zeros((padded(n), padded(n + 1)))
    system[:n, : n + 1] = np.column_stack([H, u])

    eliminated, factorised, reused = _times(
        np.linalg.solve(H, u),
        lambda: _eliminations(system, n),
        lambda: _factorisations(H, u, 1),
        lambda: _factorisations(H, u, ADMM_SOLVES),
    )
    return [factorised / eliminated, ADMM_SOLVES * eliminated / reused]


def _times(expected: np.ndarray, *calls: Callable[[], np.ndarray]) -> np.ndarray:
    """The least CPU time of each call, taken by turns."""

    def seconds(call: Callable[[], np.ndarray]) -> float:
        start = time.thread_time()
        found = call()
        taken = time.thread_time() - start
        np.testing.assert_allclose(found, expected, atol=1e-9)
        return taken

    return np.min([[seconds(call) for call in calls] for _ in range(9)], axis=0)


@numba.njit
def _eliminations(system: np.ndarray, n: int) -> np.ndarray:
    z = np.empty(n)
    for _ in range(CALLS):
        solve_in_place(system.copy(), n, z)
    return z


@numba.njit
def _factorisations(H: np.ndarray, u: np.ndarray, solves: int) -> np.ndarray:
    z = u
    for _ in range(CALLS):
        L = H.copy()
        cholesky(L)
        for _ in range(solves):
            z = u.copy()
            cholesky_solve(L, z)
    return z

"""The widths at which ``solver="auto"`` changes its method.

Of the two exact methods it takes the faster. ADMM stops at a gap of 1e-3, so it takes over only
where it is several times faster than both.
"""

import time
from collections.abc import Iterator
from unittest import mock

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.timing import Result
from reference.hinge_qp import stated_problem
from twinplane import NPSVM
from twinplane.models.base import TwoClasses
from twinplane.models.hinge_base import Training
from twinplane.solvers.hinge.solver import ACTIVE_SET_UP_TO, ADMM_FROM, HingeSolver, Settings

WORTH_THE_GAP = 5
METHODS = {"active set": "auto", "interior point": "interior-point", "ADMM": "admm"}


def _compare(columns: int) -> tuple[dict[str, float], dict[str, float]]:
    """Each method's total time and worst gap on one NPSVM plane at three values of C."""
    random = np.random.default_rng(1)
    y = random.integers(2, size=2000)
    X = random.standard_normal((len(y), columns)) + 2 / np.sqrt(columns) * y[:, None]
    seconds, gaps = dict.fromkeys(METHODS, 0.0), dict.fromkeys(METHODS, 0.0)
    for C in (1 / 32, 1.0, 32.0):
        qp, objectives = stated_problem(NPSVM(C), X, y, 0), {}
        for name, solver in METHODS.items():
            problem = NPSVM(C).hinge_problems(Training(TwoClasses(X, y)))[0]
            with mock.patch.multiple(
                HingeSolver.__module__, ACTIVE_SET_UP_TO=np.inf, ADMM_FROM=np.inf
            ):
                start = time.perf_counter()
                z = HingeSolver().solve(problem, Settings(solver)).z
                seconds[name] += time.perf_counter() - start
            objectives[name] = qp.objective(z)
        for name, objective in objectives.items():
            gaps[name] = max(gaps[name], objective / min(objectives.values()) - 1)
            if gaps[name] > (1e-3 if name == "ADMM" else 1e-6):
                raise AssertionError(f"The {name} ended {gaps[name]:.1e} above the optimum.")
    return seconds, gaps


def _chosen(columns: int) -> str:
    if columns + 1 >= ADMM_FROM:
        return "ADMM"
    return "active set" if columns + 1 <= ACTIVE_SET_UP_TO else "interior point"


def run() -> Iterator[Result]:
    with threadpool_limits(1):
        _compare(2)
        for columns in (100, 600, 1000):
            seconds, gaps = _compare(columns)
            chosen = _chosen(columns)
            charged = seconds | {"ADMM": WORTH_THE_GAP * seconds["ADMM"]}
            yield Result(
                f'solver="auto" on 2,000 × {columns:,}: three NPSVM planes',
                ", ".join(f"{name} {seconds[name]:.2f} s" for name in METHODS if name != chosen),
                f"{chosen} {seconds[chosen]:.2f} s",
                f"within 1.5× of the fastest, counting ADMM's time {WORTH_THE_GAP} times",
                charged[chosen] <= 1.5 * min(charged.values()),
                f"the exact methods agree to 1e-6; ADMM is within {gaps['ADMM']:.0e}",
            )

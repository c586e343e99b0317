"""One cold hinge solve beside Clarabel and ReHLine, and the searches beside GridSearchCV."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from rehline import ReHLine_solver
from scipy.stats import gmean
from sklearn.model_selection import GridSearchCV, StratifiedKFold, train_test_split
from threadpoolctl import threadpool_limits

from benchmarks.datasets import paper_datasets
from benchmarks.timing import Result, best_time
from reference.hinge_qp import HingeQP, run_clarabel, stated_problem
from twinplane import NPSVM, RPTSVM, SNPSVM, PlaneSearchCV
from twinplane.models.base import TwoClasses
from twinplane.models.hinge_base import Training
from twinplane.solvers.hinge.solver import HingeSolver, Settings
from twinplane.solvers.hinge_problem import HingeProblem, Rows

POWERS = [2.0**power for power in range(-5, 6)]
GAP = 1e-6
# GridSearchCV needs 1,210 fits for one search, so three datasets of rising size stand for all.
SEARCHED = ("hepatitis", "pima", "german")


def run() -> Iterator[Result]:
    datasets = paper_datasets()
    with threadpool_limits(1):
        yield from _single_solves(datasets)
        yield _search(RPTSVM(standardise=False), {"C": POWERS, "alpha": POWERS}, datasets)
        yield _search(SNPSVM(standardise=False), {"C": POWERS, "lam": POWERS}, datasets)


def _solve_cold(problem: HingeProblem) -> np.ndarray:
    """Nothing is reused: the time includes merging equal rows and laying out the terms."""
    rows = Rows(problem.rows.X, problem.rows.group, problem.rows.bias)
    return HingeSolver().solve(problem._replace(rows=rows), Settings()).z


def _timed(call: Any, repeats: int) -> tuple[float, Any]:
    answers = []
    return best_time(lambda: answers.append(call()), repeats), answers[-1]


def _rehline(qp: HingeQP) -> tuple[float, np.ndarray]:
    """ReHLine's penalty is ½‖β‖², so it gets whitened rows, which are not on its clock."""
    unwhiten = np.linalg.inv(np.linalg.cholesky(qp.Q)).T
    call = partial(
        ReHLine_solver,
        qp.G @ unwhiten,
        -qp.c[None],
        (qp.c * qp.h)[None],
        max_iter=100_000,
        tol=GAP,
        verbose=0,
    )
    seconds, answer = _timed(call, 2)
    return seconds, unwhiten @ answer.beta


def _single_solves(datasets: dict[str, Any]) -> Iterator[Result]:
    """RPTSVM's and NPSVM's planes. ReHLine cannot leave NPSVM's bias without a penalty."""
    ratios: dict[str, list[float]] = {"Clarabel": [], "ReHLine": []}
    gaps = dict.fromkeys(["ours", *ratios], 0.0)
    for X, y in datasets.values():
        training = Training(TwoClasses(np.ascontiguousarray(X), y))
        for index, C in enumerate(POWERS):
            for model in (RPTSVM(C, standardise=False), NPSVM(C, standardise=False)):
                k = index % 2
                qp = stated_problem(model, X, y, k)
                ours, z = _timed(partial(_solve_cold, model.hinge_problems(training)[k]), 5)
                peers = {"Clarabel": _timed(partial(run_clarabel, qp.for_clarabel(), GAP), 2)}
                if isinstance(model, RPTSVM):
                    peers["ReHLine"] = _rehline(qp)
                optimum = qp.optimum()
                for name, (seconds, answer) in {"ours": (ours, z), **peers}.items():
                    gaps[name] = max(gaps[name], qp.objective(answer[: len(z)]) / optimum - 1)
                    if name in peers:
                        ratios[name].append(seconds / ours)
    if gaps["ours"] > GAP:
        raise AssertionError(f"A hinge solve ended {gaps['ours']:.1e} above the optimum.")
    for peer, target in (("Clarabel", 25), ("ReHLine", 10)):
        ratio = float(gmean(ratios[peer]))
        yield Result(
            f"One hinge solve, geometric mean over {len(datasets)} datasets and C from 2^-5 to 2^5",
            f"{peer} at a gap of 1e-6",
            f"{ratio:.1f}× faster",
            f"{target}×",
            ratio >= target,
            f"at most {gaps['ours']:.0e} above the optimum; {peer} {gaps[peer]:.0e}",
        )


def _search(model: Any, grid: dict[str, Any], datasets: dict[str, Any]) -> Result:
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    ratios = []
    for name in SEARCHED:
        X, _, y, _ = train_test_split(*datasets[name], test_size=0.3, random_state=0)
        ours, fast = _timed(partial(PlaneSearchCV(model, grid, cv=folds).fit, X, y), 3)
        theirs, plain = _timed(partial(GridSearchCV(model, grid, cv=folds).fit, X, y), 1)
        scores = [search.cv_results_["mean_test_score"] for search in (fast, plain)]
        if fast.best_params_ != plain.best_params_ or not np.array_equal(*scores):
            raise AssertionError(f"The two searches of {model} disagree on {name}.")
        ratios.append(theirs / ours)
    ratio = float(gmean(ratios))
    return Result(
        f"{type(model).__name__}'s full 10-fold search, geometric mean over {', '.join(SEARCHED)}",
        "GridSearchCV over the same estimator",
        f"{ratio:.1f}× faster",
        "5×",
        ratio >= 5,
        "the same score at all 121 grid points, and the same choice",
    )

"""RNPSVM on its paper's datasets: beside the algorithms as printed, and beside a tight run."""

import time
import warnings
from collections.abc import Iterator
from itertools import product
from statistics import fmean, geometric_mean

import numpy as np
from sklearn.model_selection import train_test_split
from threadpoolctl import threadpool_limits

from benchmarks.datasets import paper_datasets
from benchmarks.timing import Result
from reference import rnpsvm as paper
from twinplane import RNPSVM
from twinplane.errors import OneClassWarning

GRID = 2.0 ** np.arange(-5, 6)
# The printed algorithms need minutes on the largest sets. They start no new round after this many
# seconds on a plane, which can only understate their time.
SECONDS_A_PLANE = 10


def training_sets() -> list[tuple[np.ndarray, np.ndarray]]:
    """The 70% of each dataset that the paper trains on."""
    splits = [
        train_test_split(X, y, train_size=0.7, stratify=y, random_state=0)
        for X, y in paper_datasets().values()
    ]
    return [(X, y) for X, _, y, _ in splits]


def planes(model: RNPSVM) -> np.ndarray:
    return np.column_stack([model.coef_, model.intercept_])


def shortfall(merit: float, target: float) -> float:
    """How far below the target a plane is: in eq. 14's value F²/2δ, or its ratio if collapsed."""
    if target > 0:
        return (target**2 - max(merit, 0) ** 2) / max(merit, target) ** 2
    return (target - min(merit, 0)) / (1 + target)


def beside_the_paper(sets: list[tuple[np.ndarray, np.ndarray]]) -> Result:
    ratios, shortfalls, cut_short = [], [], 0
    for X, y in sets:
        ours = planes(RNPSVM(standardise=False).fit(X, y))
        # The printed algorithms run once, so both sides get their mean CPU time, not their best.
        start = time.process_time()
        for _ in range(100):
            RNPSVM(standardise=False).fit(X, y)
        our_seconds, their_seconds = (time.process_time() - start) / 100, 0.0
        for k in (0, 1):
            A, B = paper.split(X, y, k)
            start = time.process_time()
            z = paper.algorithm_1(A, B, 1, 1, 1, np.random.default_rng(k), seconds=SECONDS_A_PLANE)
            seconds = time.process_time() - start
            their_seconds += seconds
            cut_short += seconds > SECONDS_A_PLANE
            shortfalls.append(shortfall(*(paper.merit(A, B, p, 1, 1) for p in (ours[k], z))))
        ratios.append(their_seconds / our_seconds)
    if fmean(shortfalls) > 0.002:
        raise AssertionError(f"RNPSVM is {fmean(shortfalls):.2%} short of the printed algorithms")
    ratio = geometric_mean(ratios)
    return Result(
        f"One RNPSVM fit, geometric mean over {len(sets)} of the paper's datasets",
        f"Algorithms 1 and 2 as printed, in NumPy ({cut_short} of {len(shortfalls)} planes "
        f"stopped after {SECONDS_A_PLANE} s)",
        f"{ratio:,.0f}× faster ({min(ratios):,.0f}× to {max(ratios):,.0f}×)",
        "2,500×",
        ratio >= 2500,
        f"objective within 0.2% or better on {sum(s <= 0.002 for s in shortfalls)} of "
        f"{len(shortfalls)} planes; {-fmean(shortfalls):+.1%} on average",
    )


def beside_a_tight_run(sets: list[tuple[np.ndarray, np.ndarray]]) -> Result:
    shortfalls = []
    for (X, y), nu, eta in product(sets, GRID, GRID):
        loose, tight = (
            RNPSVM(nu, eta, standardise=False),
            RNPSVM(nu, eta, standardise=False, tol=1e-10, max_iter=20_000),
        )
        # Parts of the grid are bound to give one class, as they do in a search.
        with warnings.catch_warnings(action="ignore", category=OneClassWarning):
            loose.fit(X, y)
            tight.fit(X, y)
        for k, pair in enumerate(zip(planes(loose), planes(tight), strict=True)):
            A, B = paper.split(X, y, k)
            shortfalls.append(shortfall(*(paper.merit(A, B, z, nu, eta) for z in pair)))
    return Result(
        f"RNPSVM's objective over the whole grid ({len(shortfalls):,} planes)",
        "itself at tol=1e-10",
        f"{fmean(shortfalls):.3%} short on average",
        "0.2%",
        fmean(shortfalls) <= 0.002,
        f"median {np.median(shortfalls):.4%}; {np.mean(np.array(shortfalls) > 0.01):.1%} of planes "
        "more than 1% short",
    )


def run() -> Iterator[Result]:
    sets = training_sets()
    with threadpool_limits(1):
        results = [beside_the_paper(sets), beside_a_tight_run(sets)]
    yield from results

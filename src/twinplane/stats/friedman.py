"""Friedman's test and its post-hoc tests, on a datasets-by-classifiers matrix of ranks."""

import math
from functools import cache
from itertools import permutations

import numpy as np
from scipy import stats

from twinplane.results.comparisons import FriedmanTests

# By the number of classifiers. Up to here, Iman and Davenport's F rejects a true null too often
# (19% of the time at the 5% level, with 3 classifiers on 3 datasets), and counting is quick.
MOST_DATASETS_FOR_EXACT_P = {3: 9, 4: 8, 5: 5, 6: 4}

NOT_TESTED = FriedmanTests(
    friedman_chi2=None,
    friedman_p=None,
    friedman_chi2_tie_corrected=None,
    friedman_p_tie_corrected=None,
    friedman_exact_p=None,
    iman_davenport_f=None,
    iman_davenport_p=None,
    critical_difference=None,
    nemenyi_p=None,
)


def friedman_tests(ranks: np.ndarray, names: list[str], alpha: float) -> FriedmanTests:
    """For two or more datasets and three or more classifiers."""
    # Imported late because it loads plotting libraries, which take a second.
    from scikit_posthocs import posthoc_nemenyi_friedman

    n, k = ranks.shape
    # Rank sums are multiples of a half, so the two extremes below are recognised exactly.
    spread = float(((ranks.sum(axis=0) - n * (k + 1) / 2) ** 2).sum())
    chi2 = 12 * spread / (n * k * (k + 1))
    corrected = float(stats.friedmanchisquare(*ranks.T).statistic) if spread else 0.0
    f: float | None
    if 12 * spread == n * n * k * (k * k - 1):
        # The same order everywhere: F is unbounded, and the chance of that is known exactly.
        f, f_p = None, math.exp(-(n - 1) * math.lgamma(k + 1))
    else:
        f = (n - 1) * chi2 / (n * (k - 1) - chi2)
        f_p = float(stats.f.sf(f, k - 1, (k - 1) * (n - 1)))
    nemenyi = posthoc_nemenyi_friedman(ranks).to_numpy().tolist()
    return {
        "friedman_chi2": chi2,
        "friedman_p": float(stats.chi2.sf(chi2, k - 1)),
        "friedman_chi2_tie_corrected": corrected,
        "friedman_p_tie_corrected": float(stats.chi2.sf(corrected, k - 1)),
        "friedman_exact_p": exact_p(ranks) if is_small(n, k) else None,
        "iman_davenport_f": f,
        "iman_davenport_p": f_p,
        "critical_difference": critical_difference(n, k, alpha),
        "nemenyi_p": {
            name: dict(zip(names, row, strict=True))
            for name, row in zip(names, nemenyi, strict=True)
        },
    }


def is_small(n: int, k: int) -> bool:
    return n <= MOST_DATASETS_FOR_EXACT_P.get(k, 0)


def exact_p(ranks: np.ndarray) -> float:
    """The chance of rank sums as uneven as these, if each dataset dealt its ranks at random."""
    whole = np.rint(2 * ranks).astype(int)
    n, k = whole.shape
    *deals, last = (np.unique(list(permutations(row)), axis=0) for row in whole.tolist())
    # The statistic does not ask whose sum is whose, so deals with the same sorted sums are merged.
    sums, chances = np.zeros((1, k), int), np.ones(1)
    for deal in deals:
        reached = np.sort((sums[:, None] + deal).reshape(-1, k))
        codes = np.ravel_multi_index(tuple(reached.T), [2 * n * k + 1] * k)
        _, firsts, places = np.unique(codes, return_index=True, return_inverse=True)
        sums, chances = reached[firsts], np.bincount(places, chances.repeat(len(deal))) / len(deal)
    squares = (sums**2).sum(axis=1)[:, None] + 2 * sums @ last.T + (last[0] ** 2).sum()
    as_uneven = squares >= (whole.sum(axis=0) ** 2).sum()
    return 1.0 if as_uneven.all() else float(chances @ as_uneven.mean(axis=1))


def omnibus_p(tests: FriedmanTests) -> float | None:
    """The p that decides whether the classifiers are all alike; None outside Friedman's design."""
    exact = tests["friedman_exact_p"]
    return tests["iman_davenport_p"] if exact is None else exact


def omnibus_rejects(tests: FriedmanTests, alpha: float) -> bool:
    """Whether pairs may be called different. Only Friedman's design has a test to pass first."""
    return (p := omnibus_p(tests)) is None or p < alpha


@cache
def critical_difference(n: int, k: int, alpha: float) -> float:
    """The least gap in mean rank that Nemenyi's test calls significant."""
    return float(stats.studentized_range.isf(alpha, k, np.inf) * math.sqrt(k * (k + 1) / (12 * n)))


def mean_rank_p(ranks: np.ndarray) -> np.ndarray:
    """The unadjusted two-sided z-test on the mean ranks of each pair of classifiers."""
    from scikit_posthocs import posthoc_siegel_friedman

    return posthoc_siegel_friedman(ranks).to_numpy()

"""Bayesian comparisons with a region of practical equivalence (Benavoli et al. 2017)."""

from collections.abc import Sequence

import numpy as np
from baycomp.single import Posterior

from twinplane.results.comparisons import Chances, Comparison, Equivalence
from twinplane.results.score_table import ScoreTable
from twinplane.stats.resampled import Measured, gains, spread_of_mean
from twinplane.stats.scores import mean_of_known, shared_margins

# With fewer, the weak prior lets a few datasets that agree by chance reach 95%.
FEWEST_DATASETS = 10
PRIOR = 0.5  # the weight of one more dataset, on which the two tie
# Only a close call gets the larger number.
DRAWS, DRAWS_IF_CLOSE, CLOSE = 2_000, 20_000, 0.015


def equivalence(
    table: ScoreTable, comparison: Comparison, control: str | None, rope: float
) -> Equivalence | None:
    """Each classifier against the control, or else the leader."""
    if comparison["test"] == "none":
        return None
    reference, alpha = control or comparison["order"][0], comparison["alpha"]
    table = table.select(list(comparison["scores"]), table.classifiers)
    is_lone = len(table.datasets) == 1
    means = dict(zip(table.classifiers, table.sign * mean_of_known(table.scores).T, strict=True))
    return {
        "reference": reference,
        "rope": rope,
        "test": "correlated-t" if is_lone else "signed-rank",
        "can_decide": is_lone or len(table.datasets) >= FEWEST_DATASETS,
        "against": {
            name: chances_on_one_dataset(gains(table, name, reference), rope, alpha)
            if is_lone
            else chances_over_datasets(shared_margins(means[name], means[reference]), rope, alpha)
            for name in comparison["order"]
            if name != reference
        },
    }


def chances_on_one_dataset(differences: Measured, rope: float, alpha: float) -> Chances | None:
    # CorrelatedTTest takes the overlap of the splits from a number of folds, which a holdout lacks.
    if not (spread := spread_of_mean(differences)):
        return None
    return _judged(Posterior(differences.values.mean(), *spread, rope).probs(), alpha)


def chances_over_datasets(differences: np.ndarray, rope: float, alpha: float) -> Chances | None:
    if len(differences) < 2:
        return None
    for draws in (DRAWS, DRAWS_IF_CLOSE):
        chances = _signed_rank_chances(differences, rope, draws)
        if np.abs(np.subtract(chances, _enough(alpha))).min() > CLOSE:
            break
    found = _judged(chances, alpha)
    return found if len(differences) >= FEWEST_DATASETS else {**found, "verdict": None}


def _signed_rank_chances(differences: np.ndarray, rope: float, draws: int) -> list[float]:
    """As ``baycomp.SignedRankTest`` with the same draws, which it goes through in a Python loop."""
    values = np.r_[0, differences]
    weights = np.random.RandomState(0).dirichlet(np.r_[PRIOR, np.ones(len(differences))], draws)
    beyond = (side * (values + values[:, None]) - 2 * rope for side in (-1, 1))
    worse, better = ((weights @ np.heaviside(each, 0.5) * weights).sum(axis=1) for each in beyond)
    likeliest = np.argmax([worse, 1 - worse - better, better], axis=0)
    return (np.bincount(likeliest, minlength=3) / draws).tolist()


def _enough(alpha: float) -> list[float]:
    """For worse, equal and better. The two sides share alpha, as those of a two-sided test do."""
    return [1 - alpha / 2, 1 - alpha, 1 - alpha / 2]


def _judged(chances: Sequence[float], alpha: float) -> Chances:
    worse, equal, better = (max(float(chance), 0.0) for chance in chances)
    found: Chances = {"better": better, "equal": equal, "worse": worse, "verdict": None}
    if np.greater_equal(chances, _enough(alpha)).any():
        found["verdict"] = (
            "equal" if equal >= 1 - alpha else "better" if better > worse else "worse"
        )
    return found

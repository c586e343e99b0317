"""Simulated studies of equally good classifiers, put through the real statistics.

Whatever they find significant is a false positive. Each function gives the share of studies in
which a procedure erred: a test by rejecting, and an interval by missing the true value.
"""

from collections import defaultdict

import numpy as np

from twinplane.results.score_table import ScoreTable
from twinplane.stats.compare import compare
from twinplane.stats.friedman import omnibus_p
from twinplane.stats.layout import GUESS
from twinplane.stats.majority import against_majority
from twinplane.stats.resampled import Measured, mean_interval

ALPHA = 0.05


def _table(scores):
    datasets, classifiers = ([str(i) for i in range(size)] for size in scores.shape[:2])
    return ScoreTable(datasets, classifiers, scores)


def without_guess(table):
    return table.select(table.datasets, [name for name in table.classifiers if name != GUESS])


def measured(table, column):
    shares = None if table.shares is None else table.shares[column]
    return Measured(table.scores[0, column], table.split, shares)


def _rejects(p):
    return p is not None and p < ALPHA


def _misses(intervals, truth):
    return [not ends[0] <= truth <= ends[1] for ends in intervals if ends]


def _among(pairs, names):
    return [pair for pair in pairs if {pair["first"], pair["second"]} <= names]


def _count_pairs(errors, result, equal):
    pairs = _among(result["pairs"], equal)
    against = result["control"]["against"]
    errors["verdict"].append(any(pair["significant"] for pair in pairs))
    errors["one pair"] += [_rejects(pair["paired_p"]) for pair in pairs]
    errors["control"].append(any(against[name]["significant"] for name in equal - {"0"}))
    errors["interval of a difference"] += _misses([pair["interval"] for pair in pairs], 0)


def _shares(errors):
    return {name: float(np.mean(found)) for name, found in errors.items() if found}


def _scores(random, datasets, classifiers, lead, step=0.0, uneven=False, one_ahead=False):
    """A dataset's level plus noise with a deviation of 0.02, rounded to ``step``.

    ``uneven`` makes the deviations run from 0.005 to 0.05. ``one_ahead`` makes the last classifier
    the best by far, so that Friedman's test shields none of the others.
    """
    deviations = np.linspace(0.005, 0.05, classifiers) if uneven else 0.02
    levels = random.uniform(0.6, 0.8, (datasets, 1))
    scores = random.normal(levels, deviations, (datasets, classifiers))
    scores[:, -1] += 0.15 * one_ahead
    scores[:, 0] += lead
    return _table((np.round(scores / step) * step if step else scores)[..., None])


def errors_over_datasets(trials, datasets, classifiers, **options):
    random, errors = np.random.default_rng(0), defaultdict(list)
    equal = {str(j) for j in range(classifiers - options.get("one_ahead", 0))}
    for _ in range(trials):
        table = _scores(random, datasets, classifiers, 0, **options)
        result = compare(table, ALPHA, control="0")
        _count_pairs(errors, result, equal)
        if result["test"] == "friedman":
            pairs = compare(table, ALPHA, posthoc="wilcoxon")["pairs"]
            errors["wilcoxon"].append(any(p["significant"] for p in _among(pairs, equal)))
            if len(equal) == classifiers:
                errors["not all alike"].append(result["can_detect"] and _rejects(omnibus_p(result)))
    return _shares(errors)


def _first_is_shown_better(result):
    [pair] = _among(result["pairs"], {"0", "1"})
    return pair["significant"] and pair["favours"] == "0"


def power_over_datasets(trials, datasets, classifiers, **options):
    """How often a lead of 0.04 over one given rival is found, by each post-hoc test."""
    random, found = np.random.default_rng(0), defaultdict(list)
    for _ in range(trials):
        table = _scores(random, datasets, classifiers, 0.04, **options)
        for posthoc in ("nemenyi", "wilcoxon"):
            found[f"{posthoc} power"].append(
                _first_is_shown_better(compare(table, posthoc=posthoc))
            )
    return _shares(found)


def errors_on_one_dataset(trials, design):
    errors, studies = defaultdict(list), [without_guess(design.study(s)) for s in range(trials)]
    truth = np.mean([table.scores for table in studies])
    for table in studies:
        result = compare(table, ALPHA, control="0")
        _count_pairs(errors, result, set(result["order"]))
        errors["interval of a mean"] += _misses(
            [mean_interval([measured(table, j)], ALPHA) for j in range(design.classifiers)], truth
        )
    for start in range(trials - 3):
        interval = mean_interval([measured(each, 0) for each in studies[start : start + 4]], ALPHA)
        errors["interval over four datasets"] += _misses([interval], truth)
    return _shares(errors)


def errors_against_majority(trials, design):
    """The features say nothing of the class, so every classifier is as good as the guess."""
    errors = defaultdict(list)
    for seed in range(trials):
        table = design.study(seed, [0.0] * design.classifiers)
        result = compare(without_guess(table), ALPHA)
        found = against_majority(table, result["order"], [], result)
        errors["differs from the guess"].append(any(map(_rejects, found["holm_p"].values())))
    return _shares(errors)


def power_on_one_dataset(trials, design):
    """The first classifier's classes lie a deviation further apart: its lead, and the power."""
    found = defaultdict(list)
    separations = [design.separation + (j == 0) for j in range(design.classifiers)]
    for seed in range(trials):
        table = without_guess(design.study(seed, separations))
        found["lead"].append(table.scores[0, 0].mean() - table.scores[0, 1].mean())
        found["power"].append(_first_is_shown_better(compare(table, ALPHA)))
    return _shares(found)

"""Simulated studies whose true losses and differences are known, and how often we miss them."""

from dataclasses import replace

import numpy as np

from reference.equal_classifiers import ALPHA, measured
from twinplane.stats.equivalence import chances_on_one_dataset, chances_over_datasets
from twinplane.stats.losses import noise_loss
from twinplane.stats.resampled import gains, mean_interval
from twinplane.stats.winner import corrected_interval, corrected_score

ROPE = 0.01


def errors_of_losses(trials, design, datasets=1):
    """The share of intervals that miss the population's loss to 30% wrong labels."""
    both = [replace(design, classifiers=1, wrong_labels=ratio) for ratio in (0, 0.3)]
    studies = [
        [measured(each.study(seed), 0) for each in both] for seed in range(trials * datasets)
    ]
    before, after = np.mean([[each.values for each in pair] for pair in studies], axis=(0, 2))
    truths = {"relative": (before - after) / before, "equalised": (1 - after) / before}
    found = [noise_loss(studies[start::trials], ALPHA) for start in range(trials)]
    return {
        kind: float(np.mean([not low <= truth <= high for low, high in intervals]))
        for kind, truth in truths.items()
        if (intervals := [loss[f"{kind}_interval"] for loss in found])
    }


def errors_of_the_winner(trials, design, datasets=1, lead=0.0):
    """How far its mean and its corrected score lie above its true score, and the interval's misses.

    The first classifier's classes lie ``lead`` deviations further apart than the others'.
    """
    count = design.classifiers
    separations = [design.separation + lead * (j == 0) for j in range(count)]
    tables = [design.study(seed, separations) for seed in range(trials * datasets)]
    truths = np.mean([table.scores[0, :count] for table in tables], axis=(0, 2))
    truths[bool(lead) :] = truths[bool(lead) :].mean()
    found = []
    for start in range(trials):
        samples = [[measured(table, j) for table in tables[start::trials]] for j in range(count)]
        means = [np.mean([each.values for each in sample]) for sample in samples]
        best = int(np.argmax(means))
        score = corrected_score(samples, best)
        low, high = corrected_interval(mean_interval(samples[best], ALPHA), means[best] - score)
        truth = truths[best]
        found.append([means[best] - truth, score - truth, not low <= truth <= high])
    return dict(zip(("plain bias", "bias", "interval"), np.mean(found, axis=0), strict=True))


def _verdicts(found):
    verdicts = [chances and chances["verdict"] for chances in found]
    return {name: verdicts.count(name) / len(verdicts) for name in ("better", "equal", "worse")}


def verdicts_over_datasets(trials, datasets, gain, deviation):
    """One classifier's gains over the other are normal, with this mean and deviation."""
    drawn = np.random.default_rng(0).normal(gain, deviation, (trials, datasets))
    return _verdicts(chances_over_datasets(each, ROPE, ALPHA) for each in drawn)


def verdicts_on_one_dataset(trials, design, gain):
    """Of two equal classifiers, one is given ``gain`` on every split."""
    found = (gains(design.study(seed), "0", "1") for seed in range(trials))
    return _verdicts(
        chances_on_one_dataset(replace(each, values=each.values + gain), ROPE, ALPHA)
        for each in found
    )

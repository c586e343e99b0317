"""Simulated tables, learners and splits, scored as a study scores them.

Each classifier is the same learner on features of its own, all drawn alike. So they are equally
good in the population, though not on any one table.
"""

from dataclasses import dataclass

import numpy as np

from twinplane.evaluation.shares import bundles_of, unit_shares
from twinplane.metrics.classification import METRICS
from twinplane.results.score_table import Resampling, ScoreTable
from twinplane.stats.layout import GUESS


def nearest_mean(X, train, labels, test):
    """Decision values by split and test row, from the training rows and their labels by split."""
    rows, labels = X[train], labels[..., None]
    ones, zeros = ((rows * side).sum(axis=1) / side.sum(axis=1) for side in (labels, 1 - labels))
    return np.einsum("stf,sf->st", X[test] - (ones + zeros)[:, None] / 2, ones - zeros)


def side_of_zero(X, train, labels, test):
    """Learns only which class lies above zero, so its score hardly varies with the training set."""
    return X[test, 0] * (X[train, 0] * (labels - 0.5)).sum(axis=1, keepdims=True)


def nearest_neighbour(X, train, labels, test):
    distances = (X**2).sum(axis=1) - 2 * X @ X.T
    nearest = distances[test[:, :, None], train[:, None, :]].argmin(axis=2)
    return np.take_along_axis(labels, nearest, axis=1) - 0.5


@dataclass(frozen=True, kw_only=True)
class Design:
    """A table of two Gaussian classes, and the classifiers that are compared on it."""

    rows: int = 200
    classifiers: int = 2
    features: int = 1
    separation: float = 1.5  # between the classes' means, in deviations
    learner: object = nearest_mean
    metric: str = "accuracy"
    one_in: int = 2  # groups is of the second class
    group_rows: int = 1  # so many rows share a class, half their variance and a side of each split
    wrong_labels: float = 0.0  # in training, drawn anew for each split
    rows_known: bool = True  # `twinplane rank` sees only scores and the share held out

    def study(self, seed, separations=None):
        """The scores of the classifiers, named by number, and of the guess.

        One seed gives one table and one set of splits, whatever the share of wrong labels.
        """
        random = np.random.default_rng(seed)
        groups = np.arange(self.rows) // self.group_rows
        y = (groups % self.one_in == 1).astype(int)
        train, test = self.splits(random)
        separations = separations or [self.separation] * self.classifiers
        tables = [self._features(random, y, groups, each) for each in separations]
        labels = y[train] ^ (random.random(train.shape) < self.wrong_labels)
        values = [self.learner(X, train, labels, test) for X in tables] + [np.zeros(test.shape)]
        bundles = bundles_of(groups, self.rows)
        scores = [
            [self._score(y[r], v) for r, v in zip(test, each, strict=True)] for each in values
        ]
        shares = [
            [self._shares(y[r], v, bundles[r], bundles.max() + 1) for r, v in zip(test, each)]  # noqa: B905
            for each in values
            if self.rows_known
        ]
        split = self.resampling(test.shape[1] / train.shape[1], test.shape[1])
        names = [*map(str, range(len(tables))), GUESS]
        found = np.array(shares) if shares else None
        return ScoreTable(["table"], names, np.array([scores]), split=split, shares=found)

    def shuffled(self, random):
        """The rows in blocks that each hold the classes in their true shares, and whole groups."""
        places = np.arange(self.rows).reshape(-1, self.one_in, self.group_rows)
        return np.stack([random.permutation(places[:, k]) for k in range(self.one_in)], 1).ravel()

    def _features(self, random, y, groups, separation):
        shared = random.normal(size=(groups.max() + 1, self.features))[groups]
        X = (shared + random.normal(size=shared.shape)) / np.sqrt(2)
        return X + (y[:, None] - 0.5) * separation / np.sqrt(self.features)

    def _score(self, truth, values):
        if self.metric == "accuracy":  # the same, without the other metrics' time
            return np.mean((values > 0) == truth)
        return METRICS[self.metric].score(truth, (values > 0).astype(int), values)

    def _shares(self, truth, values, bundles, count):
        by_row = METRICS[self.metric].row_shares(truth, (values > 0).astype(int), values)
        return unit_shares(by_row, bundles, count)


@dataclass(frozen=True, kw_only=True)
class Holdout(Design):
    test_rows: int = 60
    repeats: int = 10
    fixed: bool = False

    def splits(self, random):
        orders = [self.shuffled(random) for _ in range(self.repeats)]
        orders = np.array(orders[:1] * self.repeats if self.fixed else orders)
        return orders[:, self.test_rows :], orders[:, : self.test_rows]

    def resampling(self, ratio, rows):
        return Resampling(ratio, rows if self.rows_known else None, self.fixed)


@dataclass(frozen=True, kw_only=True)
class CrossValidation(Design):
    folds: int = 5
    runs: int = 3
    test: str = "corrected-t"

    def splits(self, random):
        dealt = [self.shuffled(random).reshape(self.folds, -1) for _ in range(self.runs)]
        train = [
            np.delete(run, fold, axis=0).ravel() for run in dealt for fold in range(self.folds)
        ]
        return np.array(train), np.concatenate(dealt)

    def resampling(self, ratio, rows):
        return Resampling(ratio, rows if self.rows_known else None, False, self.folds, self.test)


def five_by_two(**design):
    return CrossValidation(folds=2, runs=5, test="combined-f", **design)

"""A table of scores: what the statistics take, from a study or from anyone's file."""

from dataclasses import dataclass, replace

import numpy as np

from twinplane.results.comparisons import OneDatasetTest


@dataclass(frozen=True)
class Resampling:
    """How a dataset's rows were divided for each score."""

    test_to_train: float  # test rows per training row, on average
    test_rows: int | None = None  # in the smallest test set, if one row is a score's finest step
    fixed: bool = False  # whether all repeats share one test set
    folds: int = 1  # splits in each repeat, whose scores stand side by side
    test: OneDatasetTest = "corrected-t"


@dataclass(frozen=True)
class ScoreTable:
    """Scores by dataset, classifier and repeat. NaN stands for a failed cell or an empty score."""

    datasets: list[str]
    classifiers: list[str]
    scores: np.ndarray
    lower_is_better: bool = False
    split: Resampling | None = None  # for the t-test on a lone dataset
    shares: np.ndarray | None = None  # on a lone dataset, by classifier, repeat and unit of rows
    noun: str = "classifier"  # for the notes on the design

    @property
    def sign(self) -> int:
        """Times this, a higher score is a better one."""
        return -1 if self.lower_is_better else 1

    def select(self, datasets: list[str], classifiers: list[str]) -> "ScoreTable":
        rows = [self.datasets.index(name) for name in datasets]
        columns = [self.classifiers.index(name) for name in classifiers]
        scores = self.scores[rows][:, columns]
        shares = None if self.shares is None else self.shares[columns]
        return replace(
            self, datasets=datasets, classifiers=classifiers, scores=scores, shares=shares
        )

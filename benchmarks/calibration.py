"""Are a saved model's probabilities right on rows that it never saw? Beside scikit-learn's."""

import warnings
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from sklearn.calibration import CalibratedClassifierCV
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.pipeline import make_pipeline

from benchmarks.timing import Result
from twinplane.data.normalize import make_preprocessor
from twinplane.data.sampling import sample_rows
from twinplane.data.sources.loading import load_dataset
from twinplane.data.table import Table
from twinplane.prediction.design import Design
from twinplane.prediction.fitting import fit_model

TABLES = (
    *("ada", "cmc", "german", "hypothyroid", "kc1", "mammographic", "pima", "titanic"),
    *("digits", "satimage", "segment", "vehicle", "winequality-red", "yeast"),
)
DESIGNS = {
    "RNPSVM": Design("twinplane.RNPSVM", {}),
    "LinearSVM": Design("sklearn.svm.LinearSVC", {}),
    "LogisticRegression": Design("sklearn.linear_model.LogisticRegression", {"max_iter": 1000}),
    "RandomForest": Design("sklearn.ensemble.RandomForestClassifier", {}),
    "KNN": Design("sklearn.neighbors.KNeighborsClassifier", {}),
    "GaussianNB": Design("sklearn.naive_bayes.GaussianNB", {}),
}
RIVALS = ("sigmoid", "temperature")
MOST_ROWS, BINS = 3000, 10


def run() -> Iterator[Result]:
    halves = [_halves(load_dataset({"name": name})) for name in TABLES]
    for name, design in DESIGNS.items():
        with warnings.catch_warnings(action="ignore"):
            measured = np.mean([_measure(design, *pair) for pair in halves], axis=0)
        error, by_chance, loss, *theirs = measured
        yield Result(
            f"Calibration of {name}, mean of {len(TABLES)} tables",
            ", ".join(f"{m} scaling: {x:.3f}" for m, x in zip(RIVALS, theirs, strict=True)),
            f"log loss {loss:.3f}",
            "within 2% of the better",
            loss <= 1.02 * min(theirs),
            f"calibration error {error:.1%}, where exact probabilities would show {by_chance:.1%}",
        )


def calibration_error(confidence: np.ndarray, is_right: np.ndarray) -> float:
    """The mean gap between confidence and accuracy, over bins of equally many rows."""
    bins = np.array_split(np.argsort(confidence, kind="stable"), BINS)
    return float(np.mean([abs(confidence[b].mean() - is_right[b].mean()) for b in bins]))


def _halves(table: Table) -> list[Table]:
    table = sample_rows(replace(table, groups=None), MOST_ROWS, 0)
    everything = np.arange(len(table.labels))
    return [
        replace(table, features=table.features.iloc[rows], labels=table.labels[rows])
        for rows in train_test_split(
            everything, test_size=0.5, stratify=table.labels, random_state=0
        )
    ]


def _measure(design: Design, train: Table, test: Table) -> list[float]:
    guesses = fit_model(train, design, "", "accuracy").guess(test.features)
    odds, classes = guesses.probabilities, range(len(train.classes))
    confidence = odds.max(axis=1)
    draws = np.random.default_rng(0).uniform(size=(20, len(odds))) < confidence
    return [
        calibration_error(confidence, odds.argmax(axis=1) == test.labels),
        np.mean([calibration_error(confidence, draw) for draw in draws]),
        log_loss(test.labels, odds, labels=classes),
        *(log_loss(test.labels, _theirs(m, design, train, test), labels=classes) for m in RIVALS),
    ]


def _theirs(method: str, design: Design, train: Table, test: Table) -> np.ndarray:
    # As a list, since it refuses a number of folds above the size of a class.
    folds = StratifiedKFold(3, shuffle=True, random_state=0).split(train.labels, train.labels)
    rival = CalibratedClassifierCV(
        design.unfitted(train), method=method, cv=list(folds), ensemble=False
    )
    model = make_pipeline(make_preprocessor(), rival).fit(train.features, train.labels)
    return model.predict_proba(test.features)

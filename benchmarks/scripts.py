"""What a fit of a trivial script costs in a search, beside a process a fit and scikit-learn."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.model_selection import GridSearchCV

from benchmarks.timing import Result, best_time
from twinplane.errors import UserError
from twinplane.evaluation.scripts.classifier import ScriptClassifier
from twinplane.evaluation.scripts.interpreters import find_interpreter

GRID = {"cut": np.linspace(-1, 1, 11).tolist(), "weight": np.linspace(0, 2, 11).tolist()}
FOLDS, FITS = 10, 1210
SCRIPTS = {
    "rule.m": "function labels = rule(X_train, y_train, X_test, params)\n"
    "labels = X_test(:, 1) + params.weight * X_test(:, 2) > params.cut;\nend\n",
    "rule.R": "rule <- function(X_train, y_train, X_test, params)\n"
    "  X_test[, 1] + params$weight * X_test[, 2] > params$cut\n",
    "rule.py": "def rule(X_train, y_train, X_test, params):\n"
    "    return X_test[:, 0] + params['weight'] * X_test[:, 1] > params['cut']\n",
}
X = np.random.default_rng(0).normal(size=(500, 10))
Y = (X[:, :3].sum(axis=1) > 0).astype(int)


class Rule(ClassifierMixin, BaseEstimator):
    def __init__(self, cut: float = 0, weight: float = 0) -> None:
        self.cut, self.weight = cut, weight

    def fit(self, X: np.ndarray, y: np.ndarray) -> "Rule":
        self.classes_ = np.unique(y)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return (X[:, 0] + self.weight * X[:, 1] > self.cut).astype(int)


def search(model: BaseEstimator) -> list[float]:
    tuner = GridSearchCV(model, GRID, cv=FOLDS, refit=False, error_score="raise")
    return tuner.fit(X, Y).cv_results_["mean_test_score"].tolist()


def fit_in_a_new_process(script: str) -> None:
    with ScriptClassifier.running(script, None, {"cut": 0, "weight": 1}, 0) as model:
        model.fit(X, Y).predict(X[:50])


def measure(script: str, expected: list[float], native: float) -> Result:
    language = find_interpreter(script, None).language.name
    cold = best_time(partial(fit_in_a_new_process, script))
    start = time.perf_counter()
    with ScriptClassifier.running(script, None, {}, 0) as model:
        assert search(model) == expected
    ours = (time.perf_counter() - start) / FITS
    return Result(
        f"A trivial {language} script: a search of {FITS:,} fits on 500 × 10, start included",
        "a process a fit; the same rule in scikit-learn",
        f"{1e3 * ours:.1f} ms a fit beside {1e3 * cold:.0f} ms and {1e3 * native:.1f} ms",
        "under 10 ms",
        ours < 0.01,
        "the same score as scikit-learn at every grid point",
    )


def run() -> Iterator[Result]:
    expected, native = search(Rule()), best_time(partial(search, Rule()), 1) / FITS
    with tempfile.TemporaryDirectory() as folder:
        for name, text in SCRIPTS.items():
            (script := Path(folder, name)).write_text(text)
            try:
                find_interpreter(str(script), None)
            except UserError:
                yield Result(f"A trivial script, {name}", "", "no interpreter", "", True, "")
            else:
                yield measure(str(script), expected, native)

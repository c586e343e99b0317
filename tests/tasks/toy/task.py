from typing import ClassVar

import numpy as np

from twinplane.metrics.metric import Metric
from twinplane.models.registry import StandardEntry
from twinplane.tasks.task import Task, Words

from .target import TARGET


class MeanError(Metric):
    def score(self, truth, guesses, values):
        return float(np.abs(truth - guesses).mean())

    def row_shares(self, truth, guesses, values):
        errors = np.abs(truth - guesses)
        return (errors - errors.mean()) / len(errors)


class Toy(Task):
    target = TARGET
    words = Words("forecaster", "mean guess", "always guessing the mean", "amounts", "amounts")
    metrics: ClassVar = {
        "error": MeanError("error", "neg_mean_absolute_error", lower_is_better=True, lowest=0.0)
    }
    models: ClassVar = {
        "Ridge": StandardEntry("sklearn.linear_model.Ridge", {}, {"alpha": [0.01, 100, 10_000]}),
        "Stump": StandardEntry("sklearn.tree.DecisionTreeRegressor", {"max_depth": 1}, {}),
        "Mean": StandardEntry("sklearn.dummy.DummyRegressor", {}, {}),
    }

    def guess(self, trained_on, rows, metric):
        return np.full(rows, trained_on.mean()), None

    def facts(self, table):
        return {"top": table.labels.max()}

    def in_brief(self, facts):
        return f"amounts up to {facts['top']:.0f}"

    def columns(self, facts):
        return {"Largest amount": (facts["top"], f"{facts['top']:.0f}")}

    def advice_if_unlearned(self, metric):
        return "Check that the columns bear on the amount."


TASK = Toy()

"""The metrics. They score stored predictions, so a change here refits nothing."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from twinplane.evaluation.auc import roc_auc
from twinplane.models import scores
from twinplane.results.results import Scores


@dataclass(frozen=True)
class Metric:
    words: str  # its name in a sentence
    scorer: str  # what a search maximises: scikit-learn's name for it, or an import path
    of_confusion: Callable[[np.ndarray], float] | None = None
    of_decisions: Callable[[np.ndarray, np.ndarray], float | None] | None = None
    lowest: float = 0.0  # the highest is 1
    percent: bool = False
    fairer_on_imbalance: tuple[str, ...] = ()  # to suggest, if guessing the majority scores well


METRICS = {
    "accuracy": Metric(
        "accuracy",
        "accuracy",
        scores.accuracy,
        percent=True,
        fairer_on_imbalance=("balanced_accuracy", "mcc"),
    ),
    "balanced_accuracy": Metric(
        "balanced accuracy", "balanced_accuracy", scores.balanced_accuracy, percent=True
    ),
    "f1_macro": Metric("macro F1", "f1_macro", scores.f1_macro),
    "mcc": Metric("MCC", "matthews_corrcoef", scores.matthews_corrcoef, lowest=-1.0),
    "roc_auc": Metric("ROC AUC", "twinplane.evaluation.auc.roc_auc_scorer", of_decisions=roc_auc),
    "g_mean": Metric(
        "G-mean", "twinplane.evaluation.g_mean.g_mean_scorer", scores.g_mean, percent=True
    ),
}


def score_predictions(truth: np.ndarray, guesses: np.ndarray, values: np.ndarray | None) -> Scores:
    """Every metric; None for one that needs decision values, where there are none."""
    [counts] = scores.confusion_matrices(truth, guesses[None], max(truth.max(), guesses.max()) + 1)
    found: Scores = dict.fromkeys(METRICS)
    for name, metric in METRICS.items():
        if metric.of_confusion:
            found[name] = float(metric.of_confusion(counts))
        elif metric.of_decisions and values is not None:
            found[name] = metric.of_decisions(truth, values)
    return found

"""The fast search's metrics under row weights, equal to scikit-learn's to the last bit."""

from collections.abc import Iterable

import numpy as np
from sklearn.metrics import balanced_accuracy_score, f1_score, matthews_corrcoef, roc_auc_score

METRICS = {
    "accuracy": lambda truth, guess, sample_weight: np.average(truth == guess, None, sample_weight),
    "balanced_accuracy": balanced_accuracy_score,
    "f1_macro": lambda *labels, **weights: f1_score(*labels, average="macro", **weights),
    "matthews_corrcoef": matthews_corrcoef,
    "roc_auc": roc_auc_score,
}


def weighted_scores(
    name: str, truth: np.ndarray, answers: Iterable[np.ndarray], weights: np.ndarray
) -> list[float]:
    """The score of each model's guesses or decisions. Many are the same, and are scored once."""
    if not weights.any():
        raise ValueError("sample_weight is zero for every row of a test fold; use fewer folds.")
    known: dict[bytes, float] = {}
    scores = []
    for answer in answers:
        key = answer.tobytes()
        if key not in known:
            known[key] = METRICS[name](truth, answer, sample_weight=weights)
        scores.append(known[key])
    return scores

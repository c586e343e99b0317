"""G-mean as a scorer, which scikit-learn does not have."""

from typing import Any

import numpy as np

from twinplane.models import scores


def g_mean_scorer(model: Any, X: np.ndarray, y: np.ndarray) -> float:
    guesses = np.ravel(model.predict(X)).astype(int)
    [counts] = scores.confusion_matrices(y, guesses[None], max(y.max(), guesses.max()) + 1)
    return float(scores.g_mean(counts))

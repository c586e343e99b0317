"""A fitted model's scores for rows, whichever way it offers them."""

from typing import Any

import numpy as np


def decision_values(model: Any, X: np.ndarray) -> np.ndarray | None:
    """One value a row for two classes, else one a class; None if the model gives only labels."""
    for method in ("decision_function", "predict_proba"):
        if hasattr(model, method) and (given := getattr(model, method)(X)) is not None:
            values = np.asarray(given, float)
            return values[:, 1] if values.shape[1:] == (2,) else values
    return None

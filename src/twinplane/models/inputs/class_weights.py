"""``class_weight``: check it, and work out each class's weight."""

from typing import Any

import numpy as np
from sklearn.utils.class_weight import compute_class_weight


def class_weights(
    class_weight: Any, classes: np.ndarray, y: np.ndarray, row_weights: np.ndarray | None
) -> np.ndarray:
    """Each class's weight. "balanced" evens out the totals of the rows' weights."""
    if class_weight is None:
        return np.ones(len(classes))
    if class_weight == "balanced":  # scikit-learn 1.6 would count the rows, not their weights
        totals = np.bincount(np.searchsorted(classes, y), row_weights, len(classes))
        weights = totals.sum() / (len(classes) * totals)
    else:
        weights = compute_class_weight(class_weight, classes=classes, y=y)
    if not (np.isfinite(weights) & (weights > 0)).all():
        raise ValueError(f"Each class_weight must be above 0, not {class_weight}.")
    return weights

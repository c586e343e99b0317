"""A fitted estimator's guesses and raw scores, for as many rows at a time as memory allows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from twinplane.data.normalize import Preprocessor
from twinplane.metrics.decisions import decision_values
from twinplane.prediction.script_model import ScriptModel
from twinplane.tasks.classification.target import predicted_labels

VALUES_AT_A_TIME = 4_000_000
ROWS_AT_A_TIME = 10_000  # a kernel has a column for each of its centres


def scored_chunks(
    preprocessor: Preprocessor, estimator: Any, features: pd.DataFrame, classes: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Class numbers, and scores with a column a class. Without any, the guess alone scores 1."""
    size = max(1, VALUES_AT_A_TIME // max(len(preprocessor.varies_), classes))
    if not isinstance(estimator, ScriptModel):  # which would train again for each chunk
        size = min(size, ROWS_AT_A_TIME)
    for start in range(0, len(features), size):
        X = preprocessor.transform(features.iloc[start : start + size])
        if isinstance(estimator, ScriptModel):
            guesses, values = estimator.answer(X)
        else:
            guesses = predicted_labels(estimator, X, classes)
            values = decision_values(estimator, X)
        if values is not None and values.ndim == 1 and classes == 2:
            values = np.c_[np.zeros(len(X)), values]  # the second's margin, or its probability
        if values is None or values.shape != (len(X), classes):
            values = np.eye(classes)[guesses]
        yield guesses, np.nan_to_num(values, posinf=1e300, neginf=-1e300)

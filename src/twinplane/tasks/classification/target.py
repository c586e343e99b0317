"""Classes as splits and cells see them: each row's label is the position of its class."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from twinplane.data.spelling import finder, listing
from twinplane.errors import UserError, did_you_mean
from twinplane.metrics.decisions import decision_values


class Classes:
    stratum = "class"
    guesser = ".DummyClassifier"

    def strata(self, labels: np.ndarray) -> np.ndarray:
        return labels

    def stratum_name(self, stratum: int, classes: list[str]) -> str:
        return repr(classes[stratum])

    def describe(self, labels: np.ndarray, classes: list[str]) -> str:
        sizes = np.bincount(labels, minlength=len(classes))
        counted = [f"{name} ({size:,})" for name, size in zip(classes, sizes, strict=True)]
        positive = f"; positive: {classes[1]}" if len(classes) == 2 else ""
        return f"Classes: {listing(counted, 12)}{positive}"

    def parameter(self, name: str, value: Any, classes: list[str]) -> Any:
        if name.split("__")[-1] == "class_weight" and isinstance(value, Mapping):
            return {class_position(label, classes): weight for label, weight in value.items()}
        return value

    def answers(
        self, model: Any, X: np.ndarray, classes: list[str]
    ) -> tuple[np.ndarray, np.ndarray | None]:
        guesses = predicted_labels(model, X, len(classes))
        if (values := decision_values(model, X)) is None:
            return guesses, None
        if np.isnan(values).any():
            raise ValueError("The model's decision values hold NaN.")
        # Columns stand for classes only if noise has left every class in the training rows.
        columns = () if len(classes) == 2 else (len(classes),)
        return guesses, np.nan_to_num(values) if values.shape[1:] == columns else None


def predicted_labels(model: Any, X: Any, classes: int) -> np.ndarray:
    guesses = np.asarray(model.predict(X))
    is_one_each = guesses.shape in ((len(X),), (len(X), 1))  # CatBoost gives a column
    if not is_one_each or not np.isin(guesses, range(classes)).all():
        raise ValueError("predict must return, for each row, one of the labels that fit was given.")
    return guesses.ravel().astype(np.intp)


def class_position(name: object, classes: list[str]) -> int:
    """Find a class as a config spells it: YAML has turned ``yes`` into True and ``1`` into 1."""
    words = (("yes", "on") if name else ("no", "off")) if isinstance(name, bool) else ()
    if found := next(filter(None, map(finder(classes), (name, *words))), None):
        return classes.index(found)
    raise UserError(f"There is no class {name!r}.{did_you_mean(name, classes)}")


TARGET = Classes()

"""The saved winner, as Python sees it."""

import warnings
from dataclasses import dataclass
from typing import Any, NamedTuple, TypedDict

import numpy as np
import pandas as pd

from twinplane.data.conventions import ReadingRules
from twinplane.data.normalize import Preprocessor
from twinplane.prediction.calibration import Calibration
from twinplane.prediction.decision_rule import DecisionRule
from twinplane.prediction.new_rows import NewRows, Rows, read_new_rows
from twinplane.prediction.scoring import scored_chunks
from twinplane.results.grids import Parameters


class About(TypedDict):
    classifier: str
    params: Parameters
    metric: str  # that it won by
    source: str
    rows: int  # that it was fitted on
    table_rows: int  # more, if those were a sample
    calibration_rows: int
    training_files: list[str]  # their checksums


class Guesses(NamedTuple):
    numbers: np.ndarray  # positions in ``classes_``
    probabilities: np.ndarray


@dataclass(repr=False, eq=False)
class SavedModel:
    """A study's winner. It takes a DataFrame, an array or a path, and reads it as training did.

    ``predict_proba`` is calibrated, with a column for each of ``classes_``. ``predict`` follows
    from it by the rule that ``str(model)`` states: by default, the likeliest class.

    Both warn with the notices of ``twinplane predict``, and take its flags as keywords, such as
    ``extrapolate=True`` for values far outside the range of training.
    """

    preprocessor: Preprocessor
    estimator: Any  # it knows classes by their positions in ``classes_``
    calibration: Calibration
    rules: ReadingRules
    about: About
    decision: DecisionRule | None  # None in a file of format 1, whose classifier decides

    @property
    def classes_(self) -> np.ndarray:
        return self.rules.typed_classes

    @property
    def feature_names_in_(self) -> np.ndarray:
        return np.array(list(self.rules.features), object)

    def predict(self, rows: Rows, **options: Any) -> np.ndarray:
        return self.classes_[self.guess(self._features(rows, options)).numbers]

    def predict_proba(self, rows: Rows, **options: Any) -> np.ndarray:
        return self.guess(self._features(rows, options)).probabilities

    def read(self, rows: Rows, **options: Any) -> NewRows:
        return read_new_rows(rows, self.rules, **options)

    def guess(self, features: pd.DataFrame) -> Guesses:
        """``features`` have been through ``read``."""
        size, classes, start = len(features), len(self.rules.classes), 0
        guesses = Guesses(np.empty(size, np.intp), np.empty((size, classes)))
        for own, scores in scored_chunks(self.preprocessor, self.estimator, features, classes):
            chunk = slice(start, start := start + len(own))
            guesses.probabilities[chunk] = odds = self.calibration.probabilities(scores)
            guesses.numbers[chunk] = self.decision.choose(odds) if self.decision else own
        return guesses

    def __str__(self) -> str:
        about = self.about
        rows = f"all {about['rows']:,} rows"
        if about["rows"] < about["table_rows"]:
            rows = f"a stratified sample of {about['rows']:,} of the {about['table_rows']:,} rows"
        rule = "its own answer, which need not be the likeliest class"
        if self.decision:
            rule = self.decision.describe(self.rules.classes)
        return f"{about['classifier']}, fitted on {rows} of {about['source']}, predicting {rule}"

    def __repr__(self) -> str:
        return f"<SavedModel: {self}>"

    def _features(self, rows: Rows, options: dict[str, Any]) -> pd.DataFrame:
        new = self.read(rows, **options)
        for notice in new.notices:
            warnings.warn(notice, stacklevel=3)
        return new.features

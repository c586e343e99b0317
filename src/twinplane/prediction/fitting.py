"""Fit a classifier on a whole table, and calibrate it on rows that copies of it did not see."""

import traceback
from typing import Any

import numpy as np

from twinplane.data.conventions import ReadingRules
from twinplane.data.normalize import Preprocessor, make_preprocessor
from twinplane.data.table import Table
from twinplane.errors import UserError
from twinplane.evaluation.copies import units_of
from twinplane.evaluation.split import seed_global_generators
from twinplane.metrics.classification import METRICS, ConfusionMetric
from twinplane.metrics.confusion import accuracy
from twinplane.prediction.calibration import Calibration
from twinplane.prediction.decision_rule import DecisionRule
from twinplane.prediction.design import SEED, Design
from twinplane.prediction.held_out import held_out_parts
from twinplane.prediction.model import About, SavedModel
from twinplane.prediction.numbered_classes import NumberedClasses
from twinplane.prediction.scoring import scored_chunks

# scikit-learn's name for weights of classes, then the boosters' own.
CLASS_WEIGHTS = (
    "class_weight",
    "class_weights",
    "auto_class_weights",
    "scale_pos_weight",
    "is_unbalance",
)


def fit_model(table: Table, design: Design, name: str, metric: str) -> SavedModel:
    rows = design.training_rows(table)
    guesses, scores, labels = _held_out_answers(rows, design)
    calibration = Calibration.fit(scores, labels)
    odds = calibration.probabilities(scores)
    # Learners heed class weights to very different degrees, and the study scored this one's way.
    if _weighs_classes(design, rows):
        decision = DecisionRule.imitating(guesses, odds)
    else:
        scored = METRICS[metric]
        formula = scored.formula if isinstance(scored, ConfusionMetric) else accuracy
        decision = DecisionRule.best_for(formula, odds)
    preprocessor, estimator = _fit(rows, design, slice(None))
    about: About = {
        "classifier": name,
        "params": design.params,
        "metric": metric,
        "source": table.source,
        "rows": len(rows.labels),
        "table_rows": len(table.labels),
        "calibration_rows": len(labels),
        "training_files": [],
    }
    return SavedModel(preprocessor, estimator, calibration, ReadingRules.of(rows), about, decision)


def _weighs_classes(design: Design, table: Table) -> bool:
    params = design.unfitted(table).get_params() | design.params
    given = (value for name, value in params.items() if name.split("__")[-1] in CLASS_WEIGHTS)
    return any(repr(value) not in ("None", "False", "1", "1.0") for value in given)


def _held_out_answers(table: Table, design: Design) -> list[np.ndarray]:
    """Guesses, scores and true classes. A part of a small table may be too little for a model."""
    answers, labels, failure = [], [], None
    for part in held_out_parts(table.labels, units_of(table), SEED):
        try:
            answers += _answers_for(part, table, design)
            labels.append(table.labels[part])
        except (ValueError, UserError) as error:
            traceback.print_exc()
            failure = error
    if not labels:
        raise failure or UserError("Too few rows or groups are left to hold any out.")
    return [np.concatenate(pieces) for pieces in (*zip(*answers, strict=True), labels)]


def _answers_for(part: np.ndarray, table: Table, design: Design) -> list[tuple[np.ndarray, ...]]:
    """The fitted copy lives only as long as this call, so that memory holds one at a time."""
    fitted = _fit(table, design, ~part)
    return list(scored_chunks(*fitted, table.features[part], len(table.classes)))


def _fit(table: Table, design: Design, rows: np.ndarray | slice) -> tuple[Preprocessor, Any]:
    seed_global_generators(SEED)
    preprocessor = make_preprocessor(scale=design.scale, max_categories=design.max_categories)
    X = preprocessor.fit_transform(table.features.iloc[rows])
    numbers = range(len(table.classes))
    fitted = NumberedClasses(design.unfitted(table), numbers, design.screen)
    return preprocessor, fitted.fit(X, table.labels[rows]).estimator_

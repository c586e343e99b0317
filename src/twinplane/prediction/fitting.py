"""Fit a classifier on a whole table, and calibrate it on rows that copies of it did not see."""

import traceback
from typing import Any

import numpy as np

from twinplane.data.new_rows.rules import ReadingRules
from twinplane.data.normalize import Preprocessor, make_preprocessor
from twinplane.data.table import Table
from twinplane.errors import UserError
from twinplane.experiment.split import seed_global_generators
from twinplane.prediction.calibration import Calibration
from twinplane.prediction.design import SEED, Design
from twinplane.prediction.held_out import held_out_parts
from twinplane.prediction.model import About, SavedModel
from twinplane.prediction.numbered_classes import NumberedClasses
from twinplane.prediction.scoring import scored_chunks


def fit_model(table: Table, design: Design, name: str, metric: str) -> SavedModel:
    rows = design.training_rows(table)
    scores, labels = held_out_scores(rows, design)
    calibration = Calibration.fit(scores, labels)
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
    return SavedModel(preprocessor, estimator, calibration, ReadingRules.of(rows), about)


def held_out_scores(table: Table, design: Design) -> tuple[np.ndarray, np.ndarray]:
    """Scores and the true classes. A part of a small table may be too little for some model."""
    scores, labels, failure = [], [], None
    for part in held_out_parts(table.labels, table.groups, SEED):
        try:
            scores += _scores_of(part, table, design)
            labels.append(table.labels[part])
        except (ValueError, UserError) as error:
            traceback.print_exc()
            failure = error
    if not labels:
        raise failure or UserError("Too few rows or groups are left to hold any out.")
    return np.concatenate(scores), np.concatenate(labels)


def _scores_of(part: np.ndarray, table: Table, design: Design) -> list[np.ndarray]:
    """The fitted copy lives only as long as this call, so that memory holds one at a time."""
    chunks = scored_chunks(*_fit(table, design, ~part), table.features[part], len(table.classes))
    return [scores for _, scores in chunks]


def _fit(table: Table, design: Design, rows: np.ndarray | slice) -> tuple[Preprocessor, Any]:
    seed_global_generators(SEED)
    preprocessor = make_preprocessor(scale=design.scale, max_categories=design.max_categories)
    X = preprocessor.fit_transform(table.features.iloc[rows])
    numbers = range(len(table.classes))
    fitted = NumberedClasses(design.unfitted(table.classes), numbers, design.screen)
    return preprocessor, fitted.fit(X, table.labels[rows]).estimator_

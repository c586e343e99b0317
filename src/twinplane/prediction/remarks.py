"""What ``twinplane predict`` says about a file's predictions."""

from pathlib import Path

import numpy as np

from twinplane.data.spelling import count, listing
from twinplane.files import file_checksum
from twinplane.metrics.classification import METRICS
from twinplane.prediction.model import Guesses, SavedModel
from twinplane.prediction.new_rows import NewRows


def remarks_on(file: Path, rows: NewRows, guesses: Guesses, model: SavedModel) -> list[str]:
    classes = model.rules.classes
    sizes = np.bincount(guesses.numbers, minlength=len(classes))
    predicted = [f"{name} ({size:,})" for name, size in zip(classes, sizes, strict=True) if size]
    details = [*rows.notices, f"Predicted: {listing(predicted, 12)}"]
    lines = [f"{file.name}: {count(len(rows.numbers), 'row')}", *(f"  {d}" for d in details)]
    if rows.labels is not None and (rows.labels >= 0).any():
        lines.append(_score(rows.labels, guesses, model))
        if file_checksum(file) in model.about["training_files"]:
            lines.append("Warning: the model was fitted on this file, so that score flatters it.")
    return lines


def _score(labels: np.ndarray, guesses: Guesses, model: SavedModel) -> str:
    is_known = labels >= 0
    wanted = dict.fromkeys([model.about["metric"], "accuracy"])
    answers = labels[is_known], guesses.numbers[is_known], guesses.probabilities[is_known]
    words = [
        f"{METRICS[name].words} {f'{score:.1%}' if METRICS[name].percent else f'{score:.3f}'}"
        for name in wanted
        if (score := METRICS[name].score(*answers)) is not None
    ]
    labelled = count(int(is_known.sum()), "row")
    return f"Score on the {labelled} with a known {model.rules.target}: {', '.join(words)}."

"""Wrong labels by a matrix: the chance that each true class is recorded as each other."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from twinplane.errors import UserError
from twinplane.evaluation.split import Split
from twinplane.noise.class_names import class_sizes, find_class, is_by_size
from twinplane.noise.dose import Dose, NoiseKind

ROUNDING = 0.011  # a row typed as 0.33, 0.33, 0.33 is meant to add up to 1
_CHANCE = {"type": "number", "minimum": 0, "maximum": 1, "description": "a chance from 0 to 1"}
_ROWS = {
    "type": ["array", "object"],
    "minItems": 2,
    "minProperties": 1,
    "description": "a list of two rows or more, or a mapping from class to class to chance",
    "items": {"type": "array", "items": _CHANCE},
    "additionalProperties": {"type": "object", "additionalProperties": _CHANCE},
}


class Transition(NoiseKind):
    summary = "wrong labels by a matrix of chances"
    default_ratio = 1.0
    default_scale = None
    options: ClassVar = {"matrix": _ROWS}
    task = "classification"
    citations = ("patrini2017",)

    def __call__(self, data: Split, dose: Dose, **options: Any) -> None:
        bounds = _square(options["matrix"], data.classes, class_sizes(data)).cumsum(axis=1)
        draws = dose.rng.random((len(dose.rows), 1))
        data.y_train[dose.rows] = (draws >= bounds[data.y_train[dose.rows], :-1]).sum(axis=1)

    def check(self, ratios: Sequence[float], options: Mapping[str, Any]) -> None:
        if "matrix" not in options:
            raise UserError("Noise transition needs a `matrix`, such as [[0.9, 0.1], [0.3, 0.7]].")
        if isinstance(matrix := options["matrix"], Mapping):
            for name, row in matrix.items():
                _check_sum(f"class {name!r}", sum(row.values()), is_whole=name in row)
            return
        for number, row in enumerate(matrix, 1):
            if len(row) != len(matrix):
                raise UserError(
                    f"Noise transition: `matrix` has {len(matrix)} rows, but row {number} has "
                    f"{len(row)} numbers. Give each class a row and a column."
                )
            _check_sum(f"row {number}", sum(row), is_whole=True)

    def needs_classes(self, options: Mapping[str, Any]) -> bool:
        if not isinstance(matrix := options["matrix"], Mapping):
            return True
        return not all(is_by_size(name) for true, row in matrix.items() for name in (true, *row))

    def check_classes(
        self, options: Mapping[str, Any], classes: list[str], sizes: np.ndarray
    ) -> None:
        _square(options["matrix"], classes, sizes)

    def label(self, options: Mapping[str, Any]) -> str:
        return f" ({_in_words(options['matrix'])})"

    def describe(self, ratio: str, scale: str, options: Mapping[str, Any]) -> str:
        which = "every training label" if ratio == "100%" else f"{ratio} of the training labels"
        return f"{which} redrawn from the transition matrix {_in_words(options['matrix'])}"


def _check_sum(where: str, total: float, is_whole: bool) -> None:
    if total > 1 + ROUNDING or (is_whole and total < 1 - ROUNDING):
        raise UserError(
            f"Noise transition: the chances of {where} in `matrix` add up to {total:.6g}, not 1. "
            "A row is a true class, and a column the label that it gets."
        )


def _square(matrix: Any, classes: list[str], sizes: np.ndarray) -> np.ndarray:
    if isinstance(matrix, Mapping):
        square = np.zeros((len(classes), len(classes)))
        for true, row in matrix.items():
            for given, chance in row.items():
                square[tuple(_find(name, classes, sizes) for name in (true, given))] += chance
        square += np.diag(np.maximum(1 - square.sum(axis=1), 0))  # the rest keep their label
    elif len(square := np.array(matrix, float)) != len(classes):
        raise UserError(
            f"`matrix` has {len(square)} rows, and the dataset {len(classes)} classes. To span "
            "datasets, write it as {minority: {majority: 0.3}}."
        )
    return square / square.sum(axis=1, keepdims=True)


def _find(key: str, classes: list[str], sizes: np.ndarray) -> int:
    # YAML has read the key `yes` as true, and the config has spelled that out.
    return find_class({"True": True, "False": False}.get(key, key), classes, sizes)


def _in_words(matrix: Any) -> str:
    if not isinstance(matrix, Mapping):
        return json.dumps(matrix)
    moves = (f"{a} to {b} {p:g}" for a, row in matrix.items() for b, p in row.items())
    return ", ".join(sorted(moves))


KIND = Transition()

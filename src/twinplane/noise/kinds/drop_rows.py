"""Fewer training rows. A sweep of its ratio is a learning curve."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from twinplane.errors import UserError
from twinplane.evaluation.split import Split
from twinplane.noise.dose import Dose, NoiseKind

FEWEST_ROWS = 2  # of a stratum, so that every fold trains on it


class DropRows(NoiseKind):
    summary = "fewer training rows, for a learning curve"
    words = "a stratified {ratio} of the training rows removed"
    default_scale = None
    citations = ("perlich2003",)

    def rows_to_keep(self, data: Split, dose: Dose) -> np.ndarray:
        kept, strata = [], data.target_kind.strata(data.y_train)
        for stratum in np.unique(strata):
            members = dose.order[strata[dose.order] == stratum]
            size = max(len(members) - dose.share(len(members)), FEWEST_ROWS)
            kept.append(members[_fold_by_fold(data.folds[members])][:size])
        return np.sort(np.concatenate(kept))

    def check(self, ratios: Sequence[float], options: Mapping[str, Any]) -> None:
        if 1 in ratios:
            raise UserError("Noise drop-rows with ratio 1 leaves nothing to train on. Lower it.")


def _fold_by_fold(folds: np.ndarray) -> np.ndarray:
    """An order that takes one row from each fold in turn, so that the folds shrink evenly."""
    turns = np.empty(len(folds), int)
    for fold in np.unique(folds):
        turns[folds == fold] = np.arange((folds == fold).sum())
    return np.argsort(turns, kind="stable")


KIND = DropRows()

"""Rows moved in a random direction, by ``scale`` times a typical row's length."""

from typing import Any

import numpy as np

from twinplane.evaluation.split import Split
from twinplane.noise.dose import ROWS, SIZE, Dose, NoiseKind, chosen_shape, shift_rows


class Outlier(NoiseKind):
    summary = "some rows moved far, in a random direction"
    words = f"{ROWS} moved in a random direction (root mean square {SIZE})"
    default_scale = 10.0

    def __call__(self, data: Split, dose: Dose, **options: Any) -> None:
        directions = dose.rng.standard_normal(chosen_shape(data, dose))
        shift_rows(data, dose, directions / np.sqrt((directions**2).mean(axis=1, keepdims=True)))


KIND = Outlier()

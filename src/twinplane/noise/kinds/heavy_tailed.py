"""Errors of infinite variance on whole rows."""

from typing import Any

from twinplane.evaluation.split import Split
from twinplane.noise.dose import ROWS, SIZE, Dose, NoiseKind, chosen_shape, shift_rows


class HeavyTailed(NoiseKind):
    summary = "errors of infinite variance on every feature of some rows"
    words = f"Student's t noise (2 degrees of freedom, {SIZE}) on every feature of {ROWS}"

    def __call__(self, data: Split, dose: Dose, **options: Any) -> None:
        shift_rows(data, dose, dose.rng.standard_t(2, chosen_shape(data, dose)))


KIND = HeavyTailed()

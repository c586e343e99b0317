"""Normal errors on whole rows, as in the RNPSVM paper."""

from typing import Any

from twinplane.evaluation.split import Split
from twinplane.noise.dose import ROWS, SIZE, Dose, NoiseKind, chosen_shape, shift_rows


class Gaussian(NoiseKind):
    summary = "normal errors on every feature of some rows"
    words = f"Gaussian noise ({SIZE}) on every feature of {ROWS}"
    citations = ("chen2019rnpsvm",)

    def __call__(self, data: Split, dose: Dose, **options: Any) -> None:
        shift_rows(data, dose, dose.rng.standard_normal(chosen_shape(data, dose)))


KIND = Gaussian()

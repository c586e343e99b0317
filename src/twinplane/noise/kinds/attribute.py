"""Single values replaced by others from their column, so that each is still a possible value."""

from typing import Any

import numpy as np

from twinplane.evaluation.split import Split
from twinplane.noise.dose import Dose, NoiseKind, chosen_values


class Attribute(NoiseKind):
    summary = "single values replaced by others from their column"
    words = "{ratio} of each feature's training values replaced by its value in a random other row"
    default_scale = None
    citations = ("zhu2004", "bahri2022scarf")

    def __call__(self, data: Split, dose: Dose, **options: Any) -> None:
        count = len(data.y_train)
        for rows, columns in chosen_values(data, dose):
            donors = (rows + dose.rng.integers(1, count, count)[rows]) % count
            data.X_train[np.ix_(rows, columns)] = data.X_train[np.ix_(donors, columns)]


KIND = Attribute()

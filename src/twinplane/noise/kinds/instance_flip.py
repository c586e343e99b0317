"""Instance-dependent label noise: Algorithm 2 of Xia et al. (2020)."""

from typing import Any

import numpy as np

from twinplane.evaluation.split import Split
from twinplane.noise.dose import Dose, NoiseKind


class InstanceFlip(NoiseKind):
    summary = "wrong labels at a rate for each row, to a class that its features choose"
    words = (
        "instance-dependent label flips, each row's chance drawn from a normal distribution with "
        "mean {ratio} and standard deviation {scale}, truncated to [0, 1]"
    )
    default_scale = 0.1
    task = "classification"
    citations = ("xia2020",)

    def __call__(self, data: Split, dose: Dose, **options: Any) -> None:
        from scipy import special, stats  # planning lists the kinds, and should stay quick

        X, y, classes = data.X_train, data.y_train.copy(), len(data.classes)
        # Through quantiles, so that a row's chance only grows with the ratio.
        quantiles, flips, choices = dose.rng.random((3, len(y)))
        ends = (np.array([0, 1]) - dose.ratio) / dose.scale
        flipped = flips < stats.truncnorm.ppf(quantiles, *ends, dose.ratio, dose.scale)
        for true in range(classes):
            weights = dose.rng.standard_normal((X.shape[1], classes))
            rows, others = flipped & (y == true), np.delete(np.arange(classes), true)
            bounds = special.softmax(X[rows] @ weights[:, others], axis=1).cumsum(axis=1)
            data.y_train[rows] = others[(choices[rows, None] >= bounds[:, :-1]).sum(axis=1)]


KIND = InstanceFlip()

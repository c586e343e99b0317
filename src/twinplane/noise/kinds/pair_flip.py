"""Each class is mistaken for one other: the next in the dataset's list of classes."""

from typing import Any

from twinplane.evaluation.split import Split
from twinplane.noise.dose import ROWS, Dose, NoiseKind


class PairFlip(NoiseKind):
    summary = "wrong labels, each class taken for the next"
    words = f"the labels of {ROWS} changed to the next class (pair flips)"
    default_scale = None
    task = "classification"
    citations = ("han2018coteaching",)

    def __call__(self, data: Split, dose: Dose, **options: Any) -> None:
        data.y_train[dose.rows] = (data.y_train[dose.rows] + 1) % len(data.classes)


KIND = PairFlip()

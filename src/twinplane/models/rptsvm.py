"""The projection twin SVM, with its regularisation term."""

from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import ClassVar

import numpy as np

from twinplane.models.hinge_base import HingeClassifier, Training, per_plane, with_ridge
from twinplane.models.limits import POSITIVE
from twinplane.solvers.hinge_problem import HingeProblem, Loss, Rows


@dataclass(eq=False, repr=False)
class RPTSVM(HingeClassifier):
    """Regularised projection twin SVM.

    Each class gets one direction, along which it is compact and the other class lies far off. With
    μ and S the mean and scatter of the plane's own class, and x over the other class's rows::

        min ½w'Sw + alpha/2 ‖w‖² + C Σ (1 − w·(x − μ))+,    b = −w·μ

    Parameters
    ----------
    C : float or a pair of floats, default=1
        The cost of the other class's rows coming near; a pair has one value for each plane.
    alpha : float, default=1
        The ridge.

    See ``HingeClassifier`` and ``PlaneClassifier`` for the shared parameters and attributes.
    """

    alpha: float = 1.0
    _: KW_ONLY
    rule: str = "raw"

    accepts_row_weights: ClassVar = True
    parameter_limits: ClassVar = {"alpha": POSITIVE}

    def hinge_problems(self, training: Training) -> list[HingeProblem]:
        return [
            HingeProblem(
                training.once(("others", k), partial(_others_about_mean, training, k)),
                with_ridge(training.weights[k] * training.class_rows(k).scatter, self.alpha),
                (Loss(C * training.weights[1 - k], lower=1.0),),
            )
            for k, C in enumerate(per_plane(self.C))
        ]

    def plane_of(self, training: Training, k: int, solution: np.ndarray) -> np.ndarray:
        return np.concatenate([solution, [-(solution * training.class_rows(k).mean).sum()]])


def _others_about_mean(training: Training, k: int) -> Rows:
    others = training.class_rows(1 - k)
    return Rows.alike(others.X - training.class_rows(k).mean, bias=False, weights=others.weights)

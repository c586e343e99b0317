"""The nonparallel SVM."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from twinplane.models.hinge_base import (
    NONPARALLEL_LIMITS,
    HingeClassifier,
    Training,
    margin_penalty,
    nonparallel_losses,
)
from twinplane.solvers.hinge_problem import HingeProblem


@dataclass(eq=False, repr=False)
class NPSVM(HingeClassifier):
    """Nonparallel SVM: each plane holds its own class in a band, and the other at least 1 away.

    With A a class's rows and B the other's, each with a column of ones, that class's plane is the
    ``z = (w, b)`` that solves::

        min ½‖w‖² + C_own Σ (|Az| − epsilon)+ + C Σ (1 + Bz)+

    Parameters
    ----------
    C : float or a pair of floats, default=1
        The cost of the other class's rows coming near; a pair has one value for each plane.
    C_own : float, a pair of floats or None, default=None
        The cost of the own class's rows leaving the band. None means ``C``.
    epsilon : float, default=0.1
        Half the width of that band.

    See ``HingeClassifier`` and ``PlaneClassifier`` for the shared parameters and attributes.
    """

    C_own: Any = None
    epsilon: float = 0.1
    _: KW_ONLY
    rule: str = "raw"

    accepts_sparse: ClassVar = True
    accepts_row_weights: ClassVar = True
    parameter_limits: ClassVar = NONPARALLEL_LIMITS

    def hinge_problems(self, training: Training) -> list[HingeProblem]:
        return [
            HingeProblem(
                training.rows,
                margin_penalty(training),
                nonparallel_losses(training, k, self.C, self.C_own, self.epsilon),
            )
            for k in range(2)
        ]

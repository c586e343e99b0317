"""The twin bounded SVM."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from twinplane.models.hinge_base import HingeClassifier, Training, twin_problem
from twinplane.models.limits import POSITIVE
from twinplane.solvers.hinge_problem import HingeProblem


@dataclass(eq=False, repr=False)
class TBSVM(HingeClassifier):
    """Twin bounded SVM: the twin SVM with a margin term.

    With A a class's rows and B the other's, each with a column of ones, that class's plane is the
    ``z = (w, b)`` that solves::

        min ½‖Az‖² + alpha/2 ‖z‖² + C Σ (1 + Bz)+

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
    rule: str = "normalised"

    accepts_row_weights: ClassVar = True
    parameter_limits: ClassVar = {"alpha": POSITIVE}

    def hinge_problems(self, training: Training) -> list[HingeProblem]:
        return [twin_problem(training, k, self.C, self.alpha) for k in range(2)]

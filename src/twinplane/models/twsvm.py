"""The twin SVM."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from twinplane.models.hinge_base import HingeClassifier, Training, twin_problem
from twinplane.solvers.hinge_problem import HingeProblem

# Only there to make A'A invertible.
ALPHA = 1e-6


@dataclass(eq=False, repr=False)
class TWSVM(HingeClassifier):
    """Twin SVM: each plane lies close to its own class, and at least 1 from the other.

    With A a class's rows and B the other's, each with a column of ones, that class's plane is the
    ``z = (w, b)`` that solves::

        min ½‖Az‖² + 1e-6/2 ‖z‖² + C Σ (1 + Bz)+

    Parameters
    ----------
    C : float or a pair of floats, default=1
        The cost of the other class's rows coming near; a pair has one value for each plane.

    See ``HingeClassifier`` and ``PlaneClassifier`` for the shared parameters and attributes.
    """

    _: KW_ONLY
    rule: str = "normalised"

    accepts_row_weights: ClassVar = True
    # With next to no ridge, a kernel plane fits every row, and then loss weights change nothing.
    weights_tilt_rule: ClassVar = True

    def hinge_problems(self, training: Training) -> list[HingeProblem]:
        return [twin_problem(training, k, self.C, ALPHA) for k in range(2)]

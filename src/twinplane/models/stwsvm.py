"""The structural twin SVM."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from twinplane.models.hinge.structure import Structural, Structure
from twinplane.models.hinge_base import HingeClassifier, Training, twin_problem
from twinplane.models.limits import POSITIVE
from twinplane.solvers.hinge_problem import HingeProblem


@dataclass(eq=False, repr=False)
class STWSVM(Structural, HingeClassifier):
    """Structural twin SVM: TBSVM that also keeps the own class's clusters compact along w.

    With A a class's rows and B the other's, each with a column of ones, that class's plane is the
    ``z = (w, b)`` that solves::

        min ½‖Az‖² + alpha/2 ‖z‖² + lam/2 w'Σw + C Σ (1 + Bz)+

    The matrix Σ is the sum of the covariances of that class's clusters.

    Parameters
    ----------
    C : float or a pair of floats, default=1
        The cost of the other class's rows coming near; a pair has one value for each plane.
    alpha : float, default=1
        The ridge.
    lam : float, default=1
        The weight of the clusters' spread along w.
    n_clusters : int or "auto", default="auto"
        How many clusters Ward's linkage makes of each class. "auto" chooses by the L-method.

    Attributes
    ----------
    clusters_ : each training row's cluster, counted from 0 within its class.
    n_clusters_ : each class's number of clusters.

    See ``HingeClassifier`` and ``PlaneClassifier`` for the shared parameters and attributes.
    """

    alpha: float = 1.0
    lam: float = 1.0
    n_clusters: int | str = "auto"
    _: KW_ONLY
    rule: str = "raw"

    accepts_row_weights: ClassVar = True
    parameter_limits: ClassVar = {"alpha": POSITIVE}

    def hinge_problems(self, training: Training) -> list[HingeProblem]:
        structure = Structure.of(training, self.n_clusters)
        return [
            twin_problem(training, k, self.C, self.alpha, self.lam * structure.covariance((k,)))
            for k in range(2)
        ]

"""The structural nonparallel SVM of Chen, Tian and Liu (2016), reconstructed from their text."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from twinplane.models.hinge.structure import Structural, structural_penalty
from twinplane.models.hinge_base import (
    NONPARALLEL_LIMITS,
    HingeClassifier,
    Training,
    nonparallel_losses,
)
from twinplane.models.limits import one_of
from twinplane.solvers.hinge_problem import HingeProblem


@dataclass(eq=False, repr=False)
class SNPSVM(Structural, HingeClassifier):
    """Structural nonparallel SVM: NPSVM that also keeps the classes' clusters compact along w.

    With A a class's rows and B the other's, each with a column of ones, that class's plane is the
    ``z = (w, b)`` that solves::

        min ½‖w‖² + lam/2 w'Σw + C_own Σ (|Az| − epsilon)+ + C Σ (1 + Bz)+

    The matrix Σ is the sum of the clusters' covariances.

    Parameters
    ----------
    C : float or a pair of floats, default=1
        The cost of the other class's rows coming near; a pair has one value for each plane.
    C_own : float, a pair of floats or None, default=None
        The cost of the own class's rows leaving the band. None means ``C``.
    epsilon : float, default=0.1
        Half the width of that band.
    lam : float, default=1
        The weight of the clusters' spread along w.
    n_clusters : int or "auto", default="auto"
        How many clusters Ward's linkage makes of each class. "auto" chooses by the L-method.
    structure : "both" or "own", default="both"
        Whether Σ has the clusters of both classes, or of the plane's own, as the paper's SNPSVM*.

    Attributes
    ----------
    clusters_ : each training row's cluster, counted from 0 within its class.
    n_clusters_ : each class's number of clusters.

    See ``HingeClassifier`` and ``PlaneClassifier`` for the shared parameters and attributes.
    """

    C_own: Any = None
    epsilon: float = 0.1
    lam: float = 1.0
    n_clusters: int | str = "auto"
    structure: str = "both"
    _: KW_ONLY
    rule: str = "raw"

    accepts_sparse: ClassVar = True
    accepts_row_weights: ClassVar = True
    parameter_limits: ClassVar = {**NONPARALLEL_LIMITS, "structure": one_of("both", "own")}

    def hinge_problems(self, training: Training) -> list[HingeProblem]:
        return [
            HingeProblem(
                training.rows,
                structural_penalty(
                    training, self.n_clusters, self.lam, (k,) if self.structure == "own" else (0, 1)
                ),
                nonparallel_losses(training, k, self.C, self.C_own, self.epsilon),
            )
            for k in range(2)
        ]

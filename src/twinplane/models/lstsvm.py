"""LSTSVM: Kumar and Gopal, Expert Systems with Applications 36(4), 2009."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self

import numpy as np

from twinplane.models.base import PlaneClassifier, Planes, TwoClasses
from twinplane.models.hinge.training import (
    Training,
    with_ridge,
)
from twinplane.models.hinge_base import COST, per_plane
from twinplane.models.limits import POSITIVE
from twinplane.solvers.arithmetic.cholesky import cholesky, cholesky_solve


@dataclass(eq=False, repr=False)
class LSTSVM(PlaneClassifier):
    """Least-squares twin SVM.

    With A a class's rows and B the other's, each with a column of ones, that class's plane is the
    ``z = (w, b)`` that solves, by one linear system::

        min ½‖Az‖² + C/2 ‖1 + Bz‖² + alpha/2 ‖z‖²

    Parameters
    ----------
    C : float or a pair of floats, default=1
        The weight of holding the other class at −1; a pair has one value for each plane.
    alpha : float, default=1e-4
        The ridge. The default only keeps the system solvable; raise it under a kernel, or when
        there are about as many columns as rows.

    See ``PlaneClassifier`` for the parameters and attributes that all models share.
    """

    C: Any = 1.0
    alpha: float = 1e-4
    _: KW_ONLY
    rule: str = "raw"

    accepts_row_weights: ClassVar = True
    parameter_limits: ClassVar = {"C": COST, "alpha": POSITIVE}

    @classmethod
    def solve_planes(cls, data: TwoClasses, candidates: Sequence[Self]) -> list[Planes]:
        training = Training(data)
        grams = training.each(training.gram, (0, 1))

        def plane(model: Self, k: int) -> np.ndarray:
            other = per_plane(model.C)[k] * grams[1 - k]
            system, z = with_ridge(grams[k] + other, model.alpha), -other[-1]  # that row is B'1
            cholesky(system)
            cholesky_solve(system, z)
            return z

        return [
            Planes(training.in_original_columns(np.array([plane(model, 0), plane(model, 1)])))
            for model in candidates
        ]

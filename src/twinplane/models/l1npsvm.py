"""L1NPSVM: Li, Shao and Deng, Optimization 65(1), 2015."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import ClassVar, Self

import numpy as np

from twinplane.models.base import PlaneClassifier, Planes, TwoClasses
from twinplane.models.inputs.kernels import fresh_random_state
from twinplane.models.limits import COUNT, NON_NEGATIVE, POSITIVE, one_of
from twinplane.solvers.proximal.class_pair import ClassPair
from twinplane.solvers.proximal.eigenplanes import ratio_plane
from twinplane.solvers.proximal.ratio_ascent import maximise_ratio, rounded_start

START_DELTA = 0.01  # GEPSVM's default


@dataclass(eq=False, repr=False)
class L1NPSVM(PlaneClassifier):
    """L1-norm nonparallel proximal SVM.

    With A a class's rows and B the other's, each with a column of ones, that class's plane is a
    unit ``z = (w, b)`` found by gradient ascent on::

        max ‖Bz‖₁ / ‖Az‖₁

    Class weights only scale that ratio, so they leave the planes as they are.

    Parameters
    ----------
    learning_rate : float, default=0.01
        The fixed length of a step, as a multiple of the gradient of the ratio's logarithm.
    start : "random" or "gepsvm", default="random"
        Where the ascent begins: at a vector of uniform numbers from ``random_state``, as in the
        authors' code, or at GEPSVM's plane. From there it often reaches a plane that says little,
        if a column is constant within one class.
    tol : float, default=1e-4
        Stop when a window of ``max(50, 0.25 / learning_rate)`` steps raises the ratio by less than
        this fraction. The best plane met is returned.
    max_iter : int, default=200000
        The most steps for a plane.

    See ``PlaneClassifier`` for the parameters and attributes that all models share.
    """

    learning_rate: float = 0.01
    _: KW_ONLY
    rule: str = "normalised"
    start: str = "random"
    tol: float = 1e-4
    max_iter: int = 200_000

    accepts_row_weights: ClassVar = True
    weights_tilt_rule: ClassVar = True
    parameter_limits: ClassVar = {
        "learning_rate": POSITIVE,
        "start": one_of("random", "gepsvm"),
        "tol": NON_NEGATIVE,
        "max_iter": COUNT,
    }

    @classmethod
    def solve_planes(cls, data: TwoClasses, candidates: Sequence[Self]) -> list[Planes]:
        pair = ClassPair(data.X, data.y, data.row_weights)

        @cache
        def starts(kind: str) -> list[np.ndarray]:
            if kind == "gepsvm":
                found = [ratio_plane(pair, k, START_DELTA) for k in (0, 1)]
            else:
                generator = fresh_random_state(candidates[0].random_state)
                drawn = generator.random_sample((2, data.X.shape[1] + 1))
                found = [pair.into_row_space(z) for z in drawn]
            return [rounded_start(data.X, z) for z in found]

        for model in candidates:  # before the threads begin
            starts(model.start)

        def solve(model: Self, k: int) -> tuple[np.ndarray, int, bool]:
            settings = float(model.learning_rate), float(model.tol), int(model.max_iter)
            return maximise_ratio(
                pair.tiles[k], pair.tiles[1 - k], starts(model.start)[k], *settings
            )

        return [
            Planes(np.array(z), max(n_iter), all(converged))
            for z, n_iter, converged in pair.both_planes(solve, candidates)
        ]

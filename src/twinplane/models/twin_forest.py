"""A forest whose nodes may split on twin planes, and which tunes itself out of bag."""

from collections.abc import Callable, Mapping
from numbers import Integral
from typing import Any, ClassVar, Self

import numpy as np
from joblib import effective_n_jobs
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from twinplane.models.forest.brier import blend_share, brier_score
from twinplane.models.forest.column_scales import RankScale, StandardScale
from twinplane.models.forest.kernel_votes import MOST_LANDMARKS, KernelVotes
from twinplane.models.inputs.class_weights import class_weights
from twinplane.models.inputs.distinct_rows import (
    DistinctRows,
    distinct_rows,
    with_copies_as_weights,
)
from twinplane.models.limits import COUNT, MAPPING, NON_NEGATIVE, SEED, Limit, check_limits, one_of
from twinplane.models.screens import outliers
from twinplane.models.screens.kept_rows import passing
from twinplane.solvers.compiled import compiling_alone
from twinplane.solvers.trees.bagging import View, grow_bags, shrink

STRENGTHS = (0.0, 2.0, 6.0, 20.0, 60.0, 200.0, 600.0)
LIGHTEST = 1e-9  # of the mean weight: the trees add weights up in 32 bits

_SHARE = Limit(lambda v: NON_NEGATIVE.allows(v) and v <= 1, "a number from 0 to 1")
_JOBS = Limit(lambda v: isinstance(v, Integral) and int(v) != 0, "a whole number other than 0")


class TwinForest(ClassifierMixin, BaseEstimator):
    """A random forest whose nodes cut along one feature or along the normal of a twin plane.

    It follows Zhang and Suganthan (2015) and Ganaie, Tanveer and Suganthan (2020). Half of the
    trees see the features' ranks, and half the standardised rows that pass the outlier screen. The
    trees grow fully and are then shrunk (Agarwal et al. 2022), and their votes are blended with a
    kernel least-squares fit. Rows out of the bag choose both amounts, so there is no grid to
    search. The features need no scaling.

    Parameters
    ----------
    n_estimators : int, default=200
        The number of trees.
    shrinkage : float or "auto", default="auto"
        Each step down a tree is divided by ``1 + shrinkage / rows of the parent``. "auto" takes the
        one of 0, 2, 6, 20, 60, 200 and 600 with the least out-of-bag Brier score.
    kernel_share : float or "auto", default="auto"
        The kernel fit's part of the probabilities, from 0 to 1. With 0 the trees vote alone.
    class_weight : dict, "balanced" or None, default=None
        Multiplies the weight of each class's rows.
    n_jobs : int or None, default=None
        Threads for the trees; None is one and -1 all. The result is the same for any number.
    random_state : int, RandomState or None, default=0
        Seeds the bags, the features that a node tries, and the kernel's rows.

    Attributes
    ----------
    classes_, n_features_in_, feature_names_in_ : as everywhere in scikit-learn.
    oob_decision_function_ : each training row's probabilities, from the trees and the kernel fit
        that did not see it. If no tree left it out, the trees' part is the shares of the classes.
    oob_score_ : the accuracy of those, weighted by ``sample_weight``.
    shrinkage_, kernel_share_ : the values in use.
    """

    parameter_limits: ClassVar[Mapping[str, Limit]] = {
        "n_estimators": COUNT,
        "shrinkage": NON_NEGATIVE | one_of("auto"),
        "kernel_share": _SHARE | one_of("auto"),
        "class_weight": MAPPING | one_of("balanced", None),
        "n_jobs": _JOBS | one_of(None),
        "random_state": SEED | one_of(None),
    }

    def __init__(
        self,
        n_estimators: int = 200,
        *,
        shrinkage: float | str = "auto",
        kernel_share: float | str = "auto",
        class_weight: dict[Any, float] | str | None = None,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.shrinkage = shrinkage
        self.kernel_share = kernel_share
        self.class_weight = class_weight
        self.n_jobs = n_jobs
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A row of weight 2 counts as two copies of it, which are out of a bag together."""
        self.check_parameters()
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        rows = with_copies_as_weights(distinct_rows(X, codes, sample_weight))
        weights = self._weights(rows)
        rng = check_random_state(self.random_state)
        is_inlier = passing(rows, outliers.suspicion(rows, rng))
        self._scales = RankScale(rows.X), StandardScale(rows.X[is_inlier])
        ranks, standardised = self._views(rows.X)
        views = View(ranks, rows.copies), View(standardised, rows.copies * is_inlier)
        chances, tuning_weights = self._fit_trees(views, rows.y, weights, rng)
        chances = self._blend_with_kernel(views[1], rows.y, weights, chances, tuning_weights, rng)

        self.oob_decision_function_ = chances[rows.of_row]
        if (is_unseen := rows.of_row < 0).any():
            self.oob_decision_function_[is_unseen] = self._probabilities(X[is_unseen])
        is_right = chances.argmax(axis=1) == rows.y
        self.oob_score_ = float(np.average(is_right, weights=rows.copies * rows.weights))
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self, "oob_score_")
        return self._probabilities(validate_data(self, X, dtype=np.float64, reset=False))

    def predict(self, X: Any) -> np.ndarray:
        codes = self.predict_proba(X).argmax(axis=1)
        return self.classes_[codes]

    def check_parameters(self) -> None:
        """Raise a ValueError that names a parameter beyond its limits, if there is one."""
        check_limits(self)

    def warm_up(
        self, on_compile: Callable[[], None], on_start: Callable[[], None] = lambda: None
    ) -> None:
        """Load or compile the trees' code, as ``PlaneClassifier.warm_up`` does for the solvers."""
        X, y = np.random.default_rng(0).normal(size=(40, 3)), np.arange(40) % 2
        with compiling_alone(on_compile):
            on_start()
            TwinForest(2).fit(X, y).predict(X)

    def _weights(self, rows: DistinctRows) -> np.ndarray:
        """The weight of one copy of each row, with its class's."""
        weights = rows.weights
        if isinstance(self.class_weight, dict):
            factors = class_weights(self.class_weight, self.classes_, self.classes_, None)
            weights = weights * factors[rows.y]
        elif self.class_weight == "balanced":
            weights = weights / np.bincount(rows.y, rows.copies * weights)[rows.y]
        return np.maximum(weights / np.average(weights, weights=rows.copies), LIGHTEST)

    def _fit_trees(
        self, views: tuple[View, View], y: np.ndarray, weights: np.ndarray, rng: Any
    ) -> tuple[np.ndarray, np.ndarray]:
        """The out-of-bag probabilities, and each row's weight in the tuning."""
        strengths = STRENGTHS if self.shrinkage == "auto" else (float(self.shrinkage),)
        seeds, classes = rng.randint(2**31 - 1, size=self.n_estimators), len(self.classes_)
        threads = effective_n_jobs(self.n_jobs)
        bags = grow_bags(views, y, weights, classes, seeds, strengths, threads)
        chances = bags.votes
        chances[:, bags.voters == 0] = np.bincount(y, views[0].copies * weights, classes)
        chances /= chances.sum(axis=2, keepdims=True)
        # New rows will not be like the outliers, which the second view leaves out.
        tuning_weights = views[1].copies * weights * (bags.voters > 0)
        best = int(np.argmin([brier_score(each, y, tuning_weights) for each in chances]))
        self.shrinkage_ = strengths[best]
        self._forest = shrink(bags, self.shrinkage_)
        return chances[best].copy(), tuning_weights

    def _blend_with_kernel(
        self,
        view: View,
        y: np.ndarray,
        weights: np.ndarray,
        from_trees: np.ndarray,
        tuning_weights: np.ndarray,
        rng: Any,
    ) -> np.ndarray:
        """The blend's out-of-bag probabilities."""
        self._kernel: KernelVotes | None = None
        self.kernel_share_ = 0.0
        if self.kernel_share == 0:
            return from_trees
        landmarks = rng.permutation(np.flatnonzero(view.copies))[:MOST_LANDMARKS]
        self._kernel = KernelVotes(view.X[landmarks])
        from_kernel = self._kernel.fit(view.X, y, len(self.classes_), view.copies, weights)
        if self.kernel_share == "auto":
            self.kernel_share_ = blend_share(from_trees, from_kernel, y, tuning_weights)
        else:
            self.kernel_share_ = float(self.kernel_share)
        return self._blend(from_trees, from_kernel)

    def _views(self, X: np.ndarray) -> list[np.ndarray]:
        return [np.ascontiguousarray(scale.apply(X), np.float32) for scale in self._scales]

    def _probabilities(self, X: np.ndarray) -> np.ndarray:
        views = self._views(X)
        from_trees = self._forest.probabilities(views, effective_n_jobs(self.n_jobs))
        if self._kernel is None:
            return from_trees
        return self._blend(from_trees, self._kernel.probabilities(views[1]))

    def _blend(self, from_trees: np.ndarray, from_kernel: np.ndarray) -> np.ndarray:
        blend = (1 - self.kernel_share_) * from_trees + self.kernel_share_ * from_kernel
        return blend / blend.sum(axis=1, keepdims=True)  # or rounding could pass 1

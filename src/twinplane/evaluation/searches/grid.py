"""The exhaustive search: every point of the grid, on every fold."""

from typing import Any

from twinplane.evaluation.split import Split
from twinplane.evaluation.tuning import cross_validate
from twinplane.results.cells import Tuning
from twinplane.results.grids import Grid


class GridSearch:
    citations: tuple[str, ...] = ()

    def tune(self, model: Any, grid: Grid, scoring: Any, data: Split) -> Tuning:
        return cross_validate("grid", model, grid, scoring, data)

    def describe(self, metric: str, folds: str) -> str:
        return f"by {metric} in a {folds}-fold cross-validated grid search on the training rows"


SEARCH = GridSearch()

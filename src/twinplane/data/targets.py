"""What reading, splitting and fitting ask of a task, which they find by its name.

A task answers in tasks/NAME/target.py and column.py. Its metrics and words are in other files, so
that those are in no cell's key.
"""

from typing import TYPE_CHECKING, Any, Protocol

from twinplane.importing import import_object

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from twinplane.data.formats.cells import Cells
    from twinplane.data.options import Options

DEFAULT_TASK = "classification"


class TargetKind(Protocol):
    """What a table's ``labels`` are. Its ``classes`` are empty unless they name those."""

    stratum: str  # what a message calls one
    guesser: str  # the end of the path of the estimator that learns nothing

    def strata(self, labels: "np.ndarray") -> "np.ndarray":
        """Numbers from 0. Every split, fold and sample gets its share of each."""

    def stratum_name(self, stratum: int, classes: list[str]) -> str: ...

    def describe(self, labels: "np.ndarray", classes: list[str]) -> str:
        """One line of a table's description."""

    def parameter(self, name: str, value: Any, classes: list[str]) -> Any:
        """A parameter as an estimator needs it, from the way that a config spells it."""

    def answers(
        self, model: Any, X: "np.ndarray", classes: list[str]
    ) -> "tuple[np.ndarray, np.ndarray | None]":
        """Predictions and any decision values, to be stored. Raises ValueError for invalid ones."""


class TargetColumn(Protocol):
    """How a file's column becomes the target. Its ``values`` are an array of its own choice."""

    holds: str  # as in "the column of classes"

    def read(self, cells: "Cells", name: str, options: "Options") -> Any:
        """A value for each row, or NaN. Raises UserError for a column that is no such target."""

    def without_rare(self, cells: "Cells", name: str, values: Any) -> Any:
        """NaN in the rows that splitting must do without."""

    def check_splittable(
        self, cells: "Cells", name: str, values: Any, groups: "np.ndarray | None"
    ) -> None: ...

    def labels_and_classes(self, values: Any) -> "tuple[np.ndarray, list[str]]": ...

    def relabels(self, column: "pd.Series", labels: "np.ndarray") -> bool:
        """Whether a column is only the target under other names, and so no feature."""

    def warnings(self, features: "pd.DataFrame", labels: "np.ndarray", name: str) -> list[str]: ...


def target_path(task: str) -> str:
    return f"twinplane.tasks.{task}.target.TARGET"


def column_path(task: str) -> str:
    return f"twinplane.tasks.{task}.column.COLUMN"


def target_kind_of(task: str) -> TargetKind:
    return import_object(target_path(task))


def target_column_of(task: str) -> TargetColumn:
    return import_object(column_path(task))

"""What a kind of noise is, and how much of it to add."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from twinplane.evaluation.split import Split

# For a kind's ``words``.
ROWS = "{ratio} of the training rows"
SIZE = "scale {scale} × the feature's standard deviation"


@dataclass(frozen=True)
class Dose:
    """How much noise to add. A noise function takes the split and this, and changes the split."""

    ratio: float
    scale: float
    rng: np.random.Generator  # the same stream at every ratio and scale
    rows: np.ndarray  # the training rows to pollute; a higher ratio only appends to them
    order: np.ndarray  # all training rows, in the order in which they get polluted

    def share(self, count: int) -> int:
        return share_of(self.ratio, count)


class NoiseKind:
    """A built-in noise function. It draws row by row, so a higher ratio repeats a lower one."""

    summary: ClassVar[str]  # for `twinplane list`
    words: ClassVar[str]  # for the methods text, with places for {ratio} and {scale}
    default_ratio: ClassVar[float | None] = None  # None if an entry must give one
    default_scale: ClassVar[float | None] = 1.0  # None if it has no scale
    options: ClassVar[Mapping[str, Any]] = {}  # its own keys in a config, as JSON Schemas
    citations: ClassVar[tuple[str, ...]] = ()  # keys of report/references.bib
    task: ClassVar[str | None] = None  # the only one that it suits, if it changes the target

    def __call__(self, data: Split, dose: Dose, **options: Any) -> None:
        raise NotImplementedError

    def rows_to_keep(self, data: Split, dose: Dose) -> np.ndarray | None:
        """For a kind that removes training rows, the others."""
        return None

    def check(self, ratios: Sequence[float], options: Mapping[str, Any]) -> None:
        """Raise UserError for values that the schema allows, but this kind does not."""

    def needs_classes(self, options: Mapping[str, Any]) -> bool:
        """Whether a dataset's classes can be wrong for these options."""
        return False

    def check_classes(
        self, options: Mapping[str, Any], classes: list[str], sizes: np.ndarray
    ) -> None:
        """Raise UserError if they are."""

    def label(self, options: Mapping[str, Any]) -> str:
        """What tells these options from others, after the kind and the dose in a label."""
        return options_in_brackets(options)

    def describe(self, ratio: str, scale: str, options: Mapping[str, Any]) -> str:
        return self.words.format(ratio=ratio, scale=scale) + options_in_brackets(options)


def options_in_brackets(options: Mapping[str, Any]) -> str:
    listed = ", ".join(f"{key} {value}" for key, value in options.items())
    return listed and f" ({listed})"


def share_of(ratio: float, count: int) -> int:
    return int(round(ratio * count, 9) + 0.5)


def chosen_shape(data: Split, dose: Dose) -> tuple[int, int]:
    return len(dose.rows), data.X_train.shape[1]


def shift_rows(data: Split, dose: Dose, steps: np.ndarray) -> None:
    """Move the chosen rows by ``steps``, counted in standard deviations times the scale."""
    data.X_train[dose.rows] += dose.scale * data.spread * steps


def chosen_values(data: Split, dose: Dose) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each feature, ``ratio`` of the rows, and the matrix's columns that code it."""
    count = len(data.y_train)
    for origin in np.unique(data.origins):
        rows = dose.rng.permutation(count)[: dose.share(count)]
        yield rows, np.flatnonzero(data.origins == origin)

"""One comparison as a report shows it: all that its tables and its figure need to know."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from twinplane.report.labels import NO_LABELS, Labels
from twinplane.report.prose.words import ScoreFormat
from twinplane.results.comparisons import Comparison

Shown = TypeVar("Shown", bound=Comparison, covariant=True)


@dataclass(frozen=True)
class View(Generic[Shown]):
    comparison: Shown
    metric: ScoreFormat
    labels: Labels = NO_LABELS
    noise: str | None = None  # None for the average over the settings
    suffix: str = ""  # these two place it in a file's name and in a caption
    scope: str = ""
    title: str = ""  # and these, in a fold of the page
    meaning: str = ""

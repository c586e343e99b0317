"""What a report is made of, besides tables and figures."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from twinplane.report.figures.plot import Plot
from twinplane.report.tables.table import ReportTable

# With more noise settings than this, only two are illustrated, and fewer files are published.
FEW_SETTINGS = 3


@dataclass(frozen=True)
class Fold:
    """Items under a title that the reader can open and close."""

    title: str
    items: list["Item"]
    is_open: bool = False
    noise_meaning: str = ""  # if the title names a noise setting, what that is


@dataclass(frozen=True)
class Attachment:
    """Tables that are written and linked, but not shown, since the page has their contents."""

    title: str
    items: list[ReportTable]


Item = str | ReportTable | Plot | Fold | Attachment


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    items: list[Item] = field(default_factory=list)
    introduction: str = ""


def unfolded(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield from unfolded(item.items) if isinstance(item, Fold | Attachment) else [item]

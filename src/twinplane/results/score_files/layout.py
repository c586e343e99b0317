"""What the user says about a table of scores. The rest is told from the table itself."""

from collections.abc import Sequence
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Layout:
    dataset: str | None = None  # this and the next three name columns
    classifier: str | None = None
    score: str | None = None
    repeat: Sequence[str] = ()
    where: Sequence[str] = ()
    drop: Sequence[str] = ()
    keep: Sequence[str] = ()
    transpose: bool | None = None  # whether a wide table's rows are its classifiers
    lower_is_better: bool = False
    minimize: Sequence[str] = ()  # these two name metrics
    maximize: Sequence[str] = ()
    test_size: float | None = None


LAYOUT = tuple(field.name for field in fields(Layout))
READING = ("separator", "decimal", "encoding", "sheet", "skip_rows", "header", "format")

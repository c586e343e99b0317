"""All that a model remembers of its table, in order to read more rows like it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from twinplane.data.conventions import Conventions
from twinplane.data.options import Options
from twinplane.data.table import Table


@dataclass
class ReadingRules:
    features: dict[str, list[str] | None]  # each one's categories, or None for numbers
    target: str
    classes: list[str]
    conventions: Conventions

    @classmethod
    def of(cls, table: Table) -> Self:
        """A category that a sample has left without rows is as new to the model as any other."""
        features = {
            str(name): column.cat.remove_unused_categories().cat.categories.tolist()
            if column.dtype == "category"
            else None
            for name, column in table.features.items()
        }
        return cls(features, table.target, table.classes, table.conventions)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        return cls(**{**record, "conventions": Conventions(**record["conventions"])})

    @property
    def typed_classes(self) -> np.ndarray:
        """Text, unless a DataFrame had numbers or booleans there."""
        kind = (self.conventions.types or {}).get(self.target)
        with suppress(ValueError):  # with `positive`, one class may be "not 3"
            if kind:
                return np.array([json.loads(name.lower()) for name in self.classes], kind)
        return np.array(self.classes, object)

    @cached_property
    def options(self) -> Options:
        return Options.parse(self.conventions.options)

    @cached_property
    def decimal(self) -> str | None:
        """The decimal mark of the training file, if it had one and only one."""
        marks = set(self.conventions.marks.values())
        return self.options.decimal or (marks.pop() if len(marks) == 1 else None)

"""How a table's file wrote things down. New rows are read by the same conventions."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Conventions:
    """Plain data, since it is stored as JSON. The reader fills it in as it decides."""

    options: dict[str, Any] = field(default_factory=dict)  # as ``Options.parse`` takes them
    columns: list[str] = field(default_factory=list)  # all that the file had, in its order
    separator: str | None = None
    units: dict[str, str] = field(default_factory=dict)  # by column
    marks: dict[str, str] = field(default_factory=dict)  # decimal marks, where a column showed one
    case_matters: list[str] = field(default_factory=list)  # columns in which a and A differ
    types: dict[str, str] | None = None  # a DataFrame's columns of bool, int or float

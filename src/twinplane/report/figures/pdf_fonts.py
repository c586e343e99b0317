"""Embed fonts in a PDF without the tables that only serve to lay out text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fontTools import subset

_LAYOUT_TABLES = {"GSUB", "GPOS", "GDEF", "MATH", "kern"}


@contextmanager
def without_layout_tables() -> Iterator[None]:
    """A PDF places each glyph itself, and reading these takes a third of a figure's time.

    Matplotlib has no setting for it, so its subsetter gets another loader for a moment.
    """
    load_font = subset.load_font

    def load_without_layout(*arguments: Any, **options: Any) -> Any:
        font = load_font(*arguments, **options)
        for table in _LAYOUT_TABLES.intersection(font.keys()):
            del font[table]
        return font

    subset.load_font = load_without_layout
    try:
        yield
    finally:
        subset.load_font = load_font

"""Embed fonts in a PDF without the tables that only serve to lay out text."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from fontTools import subset

_LAYOUT_TABLES = ["GSUB", "GPOS", "GDEF", "MATH", "kern"]


@contextmanager
def without_layout_tables() -> Iterator[None]:
    """A PDF places each glyph itself, and subsetting these takes a third of a figure's time.

    Matplotlib has no setting for it, so its subsetter gets other defaults for a moment.
    """
    options = subset.Options
    subset.Options = partial(options, drop_tables=[*options().drop_tables, *_LAYOUT_TABLES])
    try:
        yield
    finally:
        subset.Options = options

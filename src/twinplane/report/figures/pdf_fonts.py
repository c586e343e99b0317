"""Embed fonts in a PDF without their glyphs' names and the tables that lay out text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fontTools import subset

_LAYOUT_TABLES = {"GSUB", "GPOS", "GDEF", "MATH", "kern"}


@contextmanager
def without_layout_tables() -> Iterator[None]:
    """A PDF places each glyph itself, by number. Reading these takes half of a figure's time.

    Matplotlib has no setting for it, so its subsetter gets another loader for a moment.
    """
    load_font = subset.load_font

    def load_without_layout(*arguments: Any, **options: Any) -> Any:
        font = load_font(*arguments, **options | {"dontLoadGlyphNames": True})
        if "glyf" in font:  # or it would work names out from the map of characters
            font.setGlyphOrder([".notdef", *map(str, range(1, font["maxp"].numGlyphs))])
        for table in _LAYOUT_TABLES.intersection(font.keys()):
            del font[table]
        return font

    subset.load_font = load_without_layout
    try:
        yield
    finally:
        subset.load_font = load_font

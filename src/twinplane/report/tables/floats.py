"""Fit a table to the pages of a two-column article: one column, both, or several floats.

Lengths are points. The page is that of LaTeX's ``article``, and journals' pages are larger.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from twinplane.report.escape import latex
from twinplane.report.labels import broken, has_formula, pieces_of

COLUMN_WIDTH, PAGE_WIDTH, PAGE_HEIGHT = 226, 464, 540
TYPE_SIZE, LINE_HEIGHT, PADDING, ROW_GAP = 8, 9.5, 4, 2
RULES_HEIGHT = 32  # booktabs' rules, and the space under a caption
CAPTION_LINE = 14.5  # in a 12-point paper
CONTINUATION = 100  # what the bother of a further float counts as
WIDEST_VALUE = 120
# The widths at which columns of words may wrap, tried in turn.
WRAPS = (220, 150, 100, 64)

# Computer Modern's widths in ems, rounded up. Times is narrower.
_EMS = {
    char: width
    for chars, width in {
        "ijl.,:;![]'|": 0.28,
        "f -": 0.334,
        "Irst()": 0.395,
        "cez†⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉": 0.445,
        "0123456789ago/*$–": 0.5,
        "Jkqvxy": 0.53,
        "Sbdhnpu": 0.556,
        "EFLPZ": 0.68,
        "BCRTw": 0.737,
        "m%#": 0.834,
        "MW—…∞": 1.03,
    }.items()
    for char in chars
}
_EM, _BOLD, _OTHER_CHARACTER, _CODE_POINT = 8.5, 1.16, 0.785, 5.6


class Line(NamedTuple):
    text: str
    bold: bool = False
    small: bool = False


Cell = list[Line]
Row = list[Cell]


@dataclass(frozen=True)
class Tabular:
    header: Row
    rows: list[Row]
    footer: list[Row]
    text_columns: int  # repeated in every float


@dataclass(frozen=True)
class Layout:
    parts: list[Tabular]  # one for each float
    spans_page: bool
    space: float  # the length of column that it all takes


def lay_out(tabular: Tabular, turned: Tabular | None, caption: str) -> Layout:
    """The arrangement that takes least space. ``turned`` is the same with rows as columns."""
    best = min(_layouts(tabular, caption), key=lambda layout: layout.space)
    if turned is None:
        return best
    other = min(_layouts(turned, caption), key=lambda layout: layout.space)
    return other if other.space < 0.75 * best.space else best


def text_width(text: str) -> float:
    pieces = pieces_of(text)
    return sum(_plain_width(p) if isinstance(p, str) else _formula_width(p.plain) for p in pieces)


@lru_cache(maxsize=4096)
def _plain_width(text: str) -> float:
    return _EM * sum(
        _EMS.get(char) or (_CODE_POINT if "U+" in latex(char) else _OTHER_CHARACTER)
        for char in text
    )


def _formula_width(plain: str) -> float:
    """Italics are wider, and TeX puts space around signs."""
    signs = sum(char in "+−±×·" for char in plain)
    return _EM * (1.1 * sum(_EMS.get(char, _OTHER_CHARACTER) for char in plain) + 0.45 * signs)


def _width(cells: Sequence[Cell]) -> float:
    lines = (line for cell in cells for line in cell)
    return max((text_width(n.text) * (_BOLD if n.bold else 1) for n in lines), default=0)


def _wrapped(cell: Cell, room: float, longest_word: float) -> Cell:
    return [
        line._replace(text=text)
        for line in cell
        for text in broken(line.text, room, text_width, longest_word)
    ]


def _layouts(tabular: Tabular, caption: str) -> Iterator[Layout]:
    fixed, body = tabular.text_columns, tabular.rows + tabular.footer
    widest = _width([cell for row in body for cell in row[:fixed]])
    values = [[_wrapped(cell, WIDEST_VALUE, WIDEST_VALUE) for cell in row[fixed:]] for row in body]
    value_widths = [_width([row[i] for row in values]) for i in range(len(tabular.header) - fixed)]
    wraps = [WRAPS[0], *(room for room in WRAPS[1:] if room < widest)]
    for room, wrap_titles in product(wraps, (False, True)):
        words = [[_wrapped(cell, room, room) for cell in row[:fixed]] for row in body]
        widths = [_width([row[i] for row in words]) for i in range(fixed)] + value_widths
        header = [
            _wrapped(cell, max(width, 36) if wrap_titles else WIDEST_VALUE, WIDEST_VALUE)
            for cell, width in zip(tabular.header, widths, strict=True)
        ]
        spans = [
            max(w, _width([cell])) + 2 * PADDING for cell, w in zip(header, widths, strict=True)
        ]
        rows = [first + rest for first, rest in zip(words, values, strict=True)]
        count = len(tabular.rows)
        if sum(spans[:fixed]) + max(spans[fixed:], default=0) <= PAGE_WIDTH or room == wraps[-1]:
            yield _split(Tabular(header, rows[:count], rows[count:], fixed), spans, caption)


def _split(tabular: Tabular, spans: list[float], caption: str) -> Layout:
    fixed = tabular.text_columns
    spans_page = sum(spans) > COLUMN_WIDTH
    # A caption is measured for the narrower page of a one-column paper.
    caption_lines = math.ceil((len(caption) + 10) / (60 if spans_page else 38))
    parts, length = [], 0.0
    for block in _even_runs(spans[fixed:], PAGE_WIDTH - sum(spans[:fixed])):
        columns = [*range(fixed), *(fixed + i for i in block)]
        [header], rows, footer = (
            [[row[i] for i in columns] for row in section]
            for section in ([tabular.header], tabular.rows, tabular.footer)
        )
        around = RULES_HEIGHT + _height([header, *footer])
        groups = _kept_together(rows)
        heights = [_height(group) for group in groups]
        for run in _even_runs(heights, PAGE_HEIGHT - around - CAPTION_LINE * caption_lines):
            shown = [row for i in run for row in groups[i]]
            parts.append(Tabular(header, shown, footer if run.stop == len(groups) else [], fixed))
            length += around + CAPTION_LINE * 2
        length += sum(heights)
    length += CONTINUATION * (len(parts) - 1)
    return Layout(parts, spans_page, length * (1 + spans_page))


def _kept_together(rows: list[Row]) -> list[list[Row]]:
    """A row whose first cell is blank belongs to the row above."""
    groups: list[list[Row]] = []
    for row in rows:
        if groups and not row[0][0].text:
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


def _height(rows: list[Row]) -> float:
    height = 0.0
    for row in rows:
        lines = max(map(len, row))
        is_raised = any(has_formula(line.text) for cell in row for line in cell)
        height += lines * (LINE_HEIGHT + is_raised) + ROW_GAP * (lines > 1)
    return height


def _even_runs(sizes: list[float], room: float) -> list[range]:
    """The fewest runs that each fit ``room``, as even as they can be."""
    fewest = _filled(sizes, room)
    if len(fewest) == 1:
        return fewest
    tighter = range(math.ceil(sum(sizes) / len(fewest)), math.floor(room), 3)
    tries = (_filled(sizes, limit) for limit in tighter)
    return next((runs for runs in tries if len(runs) == len(fewest)), fewest)


def _filled(sizes: list[float], room: float) -> list[range]:
    runs, start, used = [], 0, 0.0
    for i, size in enumerate(sizes):
        if used + size > room and i > start:
            runs.append(range(start, i))
            start, used = i, 0.0
        used += size
    return [*runs, range(start, len(sizes))]

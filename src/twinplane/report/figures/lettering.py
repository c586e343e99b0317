"""Names and labels in a figure: measured, wrapped, and mathematics only where a label has it."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text

from twinplane.report.labels import Label, broken, has_formula, pieces_of

TYPE_SIZE, SMALL_TYPE = 8, 7  # points, at the figure's own size
LINE = 1.25 * SMALL_TYPE / 72  # this and all other lengths are inches
MOST_LINES = 3
_BOLD = 1.15
_KEY, _KEY_GAP = 2.6, 1.2  # a legend's sample line and the space between its columns, in ems


class Key(NamedTuple):
    """One entry of a legend."""

    text: str
    handle: Artist
    bold: bool = False


@cache
def _font() -> FT2Font:
    return FT2Font(findfont("DejaVu Sans"))


@cache
def _ems(char: str) -> float:
    font = _font()
    if not font.get_char_index(ord(char)):
        return 1.15  # from another font, or a box
    font.set_size(100, 72)
    return font.load_char(ord(char)).linearHoriAdvance / 65536 / 100


def width_of(text: str, size: float = SMALL_TYPE, bold: bool = False) -> float:
    ems = max(sum(map(_ems, line)) for line in text.split("\n"))
    spacing = 0.4 * sum(not isinstance(piece, str) for piece in pieces_of(text))
    return (ems + spacing) * (_BOLD if bold else 1) * size / 72


def fitted(text: str, room: float, size: float = SMALL_TYPE, bold: bool = False) -> str:
    """Wrapped to ``room``. Of too many lines the last is kept, since names often differ there."""
    lines = broken(text, room, lambda part: width_of(part, size, bold))
    if len(lines) > MOST_LINES:
        lines = [lines[0], "…", lines[-1]]
    return Label(*[part for line in lines for part in ("\n", line)][1:])


def height_of(text: str) -> float:
    return LINE * (text.count("\n") + 1 + 0.25 * has_formula(text))


def write(artist: Text, text: str, bold: bool = False) -> None:
    """Matplotlib reads dollar signs only in an artist that is given a label with a formula."""
    artist.set(text=mathtext(text), parse_math=has_formula(text))
    if bold:
        artist.set_fontweight("bold")


def mathtext(text: str) -> str:
    if not has_formula(text):
        return str(text)
    return "".join(
        piece.replace("$", r"\$") if isinstance(piece, str) else f"${piece.tex}$"
        for piece in pieces_of(text)
    )


def set_title(axes: Axes, text: str, room: float, bold: bool = False) -> None:
    write(axes.set_title(""), fitted(text, room, TYPE_SIZE, bold), bold)


def label_rows(axes: Axes, texts: Sequence[str], bold: Sequence[bool]) -> None:
    axes.set_yticks(range(len(texts)), [mathtext(text) for text in texts])
    for artist, text, is_bold in zip(axes.get_yticklabels(), texts, bold, strict=True):
        write(artist, text, is_bold)


def legends_below(figure: Figure, *legends: Sequence[Key]) -> None:
    """Add legends side by side under the axes, and the room that they take."""
    width, height = figure.get_size_inches()
    share, em = width / len(legends), SMALL_TYPE / 72
    plans = []
    for keys in legends:
        room = share - 0.1 - (_KEY + 0.5) * em
        texts = [fitted(key.text, room, bold=key.bold) for key in keys]
        spans = [
            width_of(text, bold=key.bold) + (_KEY + 0.5 + _KEY_GAP) * em
            for text, key in zip(texts, keys, strict=True)
        ]
        columns = _most_columns(spans, share - 0.1 + _KEY_GAP * em)
        heights = [height_of(text) + 0.3 * em for text in texts]
        plans.append((keys, texts, columns, max(map(sum, _in_columns(heights, columns)))))
    strip = max(plan[-1] for plan in plans) + 0.06
    figure.set_size_inches(width, height + strip)
    top = strip / (height + strip)
    figure.get_layout_engine().set(rect=(0, top, 1, 1 - top))  # type: ignore[union-attr,call-arg]
    for place, (keys, texts, columns, _) in enumerate(plans):
        legend = figure.legend(
            [key.handle for key in keys],
            [" "] * len(keys),
            loc="upper center",
            bbox_to_anchor=((place + 0.5) / len(legends), top),
            ncols=columns,
            borderpad=0.2,
            borderaxespad=0,
            labelspacing=0.3,
            handlelength=_KEY,
            handletextpad=0.5,
            columnspacing=_KEY_GAP,
        )
        for artist, text, key in zip(legend.get_texts(), texts, keys, strict=True):
            write(artist, text, key.bold)


def _most_columns(spans: list[float], room: float) -> int:
    for rows in range(1, len(spans)):
        columns = math.ceil(len(spans) / rows)
        if sum(map(max, _in_columns(spans, columns))) <= room:
            return columns
    return 1


def _in_columns(sizes: list[float], columns: int) -> list[list[float]]:
    """As a legend deals them out: down each column, with the longer columns first."""
    rows, longer = divmod(len(sizes), columns)
    starts = [rows * i + min(i, longer) for i in range(columns + 1)]
    return [sizes[starts[i] : starts[i + 1]] for i in range(columns)]

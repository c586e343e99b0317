"""What all figures share: one style, one look for each classifier, and saving as PDF and PNG."""

import math
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, cycle
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator
from PIL import Image

from twinplane.files import atomic_path
from twinplane.report.figures.lettering import SMALL_TYPE, TYPE_SIZE, Key
from twinplane.report.figures.pdf_fonts import without_layout_tables
from twinplane.report.labels import NO_LABELS, Labels

Style = dict[str, Any]  # Matplotlib's settings or keyword arguments

# In inches: 84 mm and 174 mm, which fit the column and the page of most two-column journals.
COLUMN, PAGE = 3.3, 6.85
DPI = 200
INK, GREY = "#222222", "#777777"
GUESS: Style = {"color": GREY, "linestyle": (0, (1, 2)), "linewidth": 1, "zorder": 1.5}

# Okabe and Ito's palette without its yellow, then colours from Paul Tol's schemes. No set of 15
# colours is distinct to every eye, so each classifier has its own marker and dashes too.
_COLOURS = (
    "#0072B2 #D55E00 #009E73 #CC79A7 #E69F00 #56B4E9 #332288 #000000 "
    "#882255 #999933 #44AA99 #AA4499 #117733 #888888 #CC6677"
)
_MARKERS = "osD^vPX*<>hpd"
_DASHES = ("-", (0, (4, 1.5)), (0, (5, 1.2, 1, 1.2)), (0, (2, 1)))
# Its thick line lies under the others, which it would hide.
_CONTROL: Style = {"linestyle": "-", "linewidth": 2.2, "markersize": 5.5, "zorder": 1.95}
_OTHER_SCRIPTS = ("Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei")
_STYLE: Style = {
    "text.parse_math": False,  # "$5 vs $10" is a name
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "font.size": TYPE_SIZE,
    "axes.titlesize": TYPE_SIZE,
    "axes.titlepad": 4,
    "axes.titley": 1,  # or Matplotlib measures every axis to place it
    "axes.labelpad": 2.5,
    "legend.fontsize": SMALL_TYPE,
    "xtick.labelsize": SMALL_TYPE,
    "ytick.labelsize": SMALL_TYPE,
    "xtick.major.size": 2.5,
    "ytick.major.size": 2.5,
    "xtick.major.pad": 2,
    "ytick.major.pad": 2,
    "axes.formatter.useoffset": False,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "lines.linewidth": 1,
    "lines.markersize": 3.8,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
}


@dataclass(frozen=True)
class Plot:
    name: str
    caption: str
    draw: Callable[[], Figure]


def page_names(name: str) -> Iterator[str]:
    """For a figure that may go on over several pages."""
    return (name if page == 1 else f"{name}-{page}" for page in count(1))


class Looks(dict[str, Style]):
    """By classifier, the style of its lines. It knows their labels and the control too."""

    labels: Labels = NO_LABELS

    def is_control(self, name: str) -> bool:
        return name == self.labels.control

    def solid(self, name: str) -> Style:
        """Where the line has a name beside it, or is too short for dashes."""
        return self[name] | {"linestyle": "-"}

    def key(self, name: str, **changes: Any) -> Key:
        sample = Line2D([], [], **self[name] | changes)
        return Key(self.labels.classifier(name), sample, self.is_control(name))

    def control_sentence(self, shown: Collection[str]) -> str:
        if (control := self.labels.control) is None or control not in shown:
            return ""
        return " The control, " + self.labels.classifier(control) + ", is in bold."


def classifier_looks(names: Sequence[str], labels: Labels = NO_LABELS) -> Looks:
    looks = Looks()
    looks.labels = labels
    styles = zip(names, cycle(_COLOURS.split()), cycle(_MARKERS), cycle(_DASHES), strict=False)
    for place, (name, colour, marker, dashes) in enumerate(styles):
        looks[name] = {"color": colour, "marker": marker, "linestyle": dashes}
        if place // len(_MARKERS) % 2:  # the markers have run out
            looks[name] |= {"markerfacecolor": "white", "markeredgewidth": 0.8}
        if looks.is_control(name):
            looks[name] |= _CONTROL
    return looks


def panel_width(columns: int) -> float:
    return COLUMN if columns == 1 else PAGE / columns


def panels(number: int, columns: int, height: float, **shared: Any) -> tuple[Figure, list[Axes]]:
    """A grid of axes in rows of ``height`` inches. With one column it is a column wide."""
    rows = math.ceil(number / columns)
    figure = Figure(figsize=(panel_width(columns) * columns, height * rows), layout="constrained")
    grid = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for spare in grid[number:]:
        spare.remove()
    for shown in grid[: number if shared else 0]:
        shown.tick_params(labelbottom=True)
    return figure, grid[:number]


def log_ticks(axes: Axes, direction: str, values: Iterable[float], most: int = 5) -> None:
    """Give an axis a log scale that holds ``values``, with a few round numbers on it."""
    known = [value for value in values if value > 0]
    low, high = min(known) / 1.8, max(known) * 1.8
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    for multiples in ((1, 2, 5), (1, 3), (1,)):
        ticks = [m * 10.0**p for p in powers for m in multiples if low <= m * 10.0**p <= high]
        if len(ticks) <= most:
            break
    ticks = ticks[:: max(1, math.ceil(len(ticks) / most))]
    axes.set(**{f"{direction}scale": "log", f"{direction}lim": (low, high)})
    axis = axes.xaxis if direction == "x" else axes.yaxis
    axis.set_ticks(ticks, [f"{tick:.10f}".rstrip("0").rstrip(".") for tick in ticks])
    axis.set_minor_locator(NullLocator())


@contextmanager
def plot_style() -> Iterator[None]:
    """Our style, whatever the user's own Matplotlib settings."""
    fonts = ["DejaVu Sans", *(font for font in _OTHER_SCRIPTS if font in get_font_names())]
    with (
        matplotlib.style.context(["default", _STYLE, {"font.family": fonts}]),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def laid_out(plot: Plot) -> Figure:
    """Call within ``plot_style``. It is laid out here once, and not twice for each format."""
    figure = plot.draw()
    figure.set_dpi(DPI)
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)
    return figure


def save_figure(plot: Plot, paths: Sequence[Path]) -> None:
    """As PDF, PNG or SVG, by each path's suffix. Nothing is trimmed, so the width is exact."""
    with plot_style(), without_layout_tables():
        figure = laid_out(plot)
        for path in paths:
            with atomic_path(path) as partial:
                if (suffix := path.suffix.lower()) == ".png":
                    _save_png(figure, partial)
                else:
                    undated = {"CreationDate" if suffix == ".pdf" else "Date": None}
                    figure.savefig(partial, dpi=DPI, metadata=undated)


def _save_png(figure: Figure, path: Path) -> None:
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    # A palette makes the file, and so the page, a third of the size.
    image.quantize(256).save(path, dpi=(DPI, DPI))


def write_plot(plot: Plot, folder: Path) -> list[Path]:
    """Save the plot as PDF and PNG."""
    paths = [folder / f"{plot.name}.{kind}" for kind in ("pdf", "png")]
    save_figure(plot, paths)
    return paths

"""The cross-validated score over each classifier's grid."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twinplane.report.figures.grid_views import GridSide, GridView, grid_views
from twinplane.report.figures.lettering import LINE, TYPE_SIZE, fitted, set_title, width_of
from twinplane.report.figures.plot import INK, Looks, Plot, Style, page_names, panel_width, panels
from twinplane.report.prose.words import ScoreFormat, listing, parameter
from twinplane.report.values import are_powers_of_two, is_number
from twinplane.results.results import Results, ScoredCell
from twinplane.stats.tuning import point_scores

PANELS_A_PAGE = 12
PANEL_HEIGHT, WIDEST_VALUE = 1.75, 0.75  # inches
BEST: Style = {"marker": "*", "markersize": 8, "color": "white", "markeredgecolor": "black"}
BEST |= {"markeredgewidth": 0.7, "linestyle": "", "zorder": 5, "clip_on": False}
_ON_A_BUDGET = (
    " On a budget, each search tried only some points. So a score is an estimate: it allows for "
    "how hard the splits were on which its point was tried, and is drawn towards the mean."
)


def views_of(results: Results, cells: Sequence[ScoredCell]) -> dict[str, list[GridView]]:
    """By classifier, for those that these cells tuned."""
    finished = defaultdict(list)
    for cell in cells:
        if cell["status"] == "ok":
            finished[cell["classifier"]].append(cell)
    return {
        name: views
        for name, grid in ((e["name"], e["grid"]) for e in results["config"]["classifiers"])
        if (views := grid_views(name, grid, point_scores(finished[name], grid)))
    }


def sensitivity_plots(results: Results, metric: ScoreFormat, looks: Looks) -> list[Plot]:
    """Over the whole study, on as many pages as it takes."""
    pages: list[list[GridView]] = []
    for views in views_of(results, results["cells"]).values():
        for start in range(0, len(views), PANELS_A_PAGE):
            together = views[start : start + PANELS_A_PAGE]
            if not pages or len(pages[-1]) + len(together) > PANELS_A_PAGE:
                pages.append([])
            pages[-1] += together
    over = ["datasets"] * (len(results["datasets"]) > 1) + ["splits"]
    over += ["noise settings"] * (len(results["config"]["noise"]) > 1)
    scope = f", averaged over the {listing(over)}"
    return [
        Plot(
            name,
            sensitivity_caption(results, page, metric, scope),
            partial(sensitivity_panels, page, metric, looks),
        )
        for name, page in zip(page_names("sensitivity"), pages, strict=False)
    ]


def sensitivity_caption(
    results: Results, views: list[GridView], metric: ScoreFormat, scope: str
) -> str:
    hiding = [len(view.sides) for view in views if view.hides_parameters]
    shown = {view.classifier for view in views}
    sampled = any(e["budget"] and e["name"] in shown for e in results["config"]["classifiers"])
    return (
        f"Cross-validated {metric.name}{metric.unit} on the training rows at each point of the grid"
        + " that was tried" * sampled
        + scope
        + "."
        + _ON_A_BUDGET * sampled
        + " The star marks the best point."
        + " Each panel has its own scale." * (len(views) > 1)
        + " A parameter that a panel does not show is at its best value there." * bool(hiding)
        + " Grey dots are the other points that were tried." * (1 in hiding)
        + " A blank square has no score." * any(np.isnan(view.best).any() for view in views)
    )


def sensitivity_panels(views: list[GridView], metric: ScoreFormat, looks: Looks) -> Figure:
    columns = {1: 1, 2: 1, 4: 2}.get(len(views), 3)
    figure, grid = panels(len(views), columns, PANEL_HEIGHT + 0.4 * (columns < 3))
    room = panel_width(columns)
    for axes, view in zip(grid, views, strict=True):
        name = view.classifier
        if len(view.sides) == 2:
            _draw_map(axes, view, metric, room)
        else:
            _draw_profile(axes, view, metric, looks.get(name, {}).get("color", INK), room)
        set_title(axes, looks.labels.classifier(name), room - 0.8, looks.is_control(name))
    return figure


def _draw_map(axes: Axes, view: GridView, metric: ScoreFormat, room: float) -> None:
    scores = metric.sign * metric.factor * view.best
    edges = (np.arange(size + 1) - 0.5 for size in scores.shape[::-1])
    # Viridis keeps its order in greyscale. Edges of the same colour hide the seams in a PDF.
    mesh = axes.pcolormesh(*edges, scores, cmap="viridis", edgecolors="face", linewidth=0.1)
    bar = axes.figure.colorbar(mesh, cax=axes.inset_axes((1.04, 0, 0.06, 1)))
    bar.outline.set_visible(False)
    bar.solids.set(rasterized=False, edgecolor="face")  # type: ignore[union-attr]
    bar.set_label(_score_label(metric))
    bar.ax.locator_params(nbins=4)
    row, column = np.unravel_index(np.nanargmax(view.best), scores.shape)
    axes.plot(column, row, **BEST)
    rows, columns = view.sides
    taken = _label_side(axes, "y", rows, PANEL_HEIGHT - 0.8)
    _label_side(axes, "x", columns, room - 1.05 - taken)
    axes.spines[:].set_visible(False)


def _draw_profile(
    axes: Axes, view: GridView, metric: ScoreFormat, colour: str, room: float
) -> None:
    factor = metric.sign * metric.factor
    [side], best = view.sides, factor * view.best
    if view.hides_parameters:
        dots: Style = {"color": "#b5b5b5", "markersize": 3, "markeredgewidth": 0}
        dots["rasterized"] = len(view.scores) > 2000
        axes.plot(side.places, factor * view.scores, ".", **dots)
    # Numbers come first, and only they are joined: nothing lies between two words.
    numbers = sum(map(is_number, side.values))
    size = 3 if len(best) < 30 else 1.5
    axes.plot(range(numbers), best[:numbers], "o-", color=colour, markersize=size)
    if numbers < len(best):
        axes.plot(range(numbers, len(best)), best[numbers:], "o", color=colour)
    axes.plot(view.best.argmax(), best[view.best.argmax()], **BEST)
    axes.set(xlim=(-0.5, len(best) - 0.5), ylabel=_score_label(metric))
    axes.margins(y=0.1)
    axes.locator_params(axis="y", nbins=4)
    axes.grid(axis="y")
    _label_side(axes, "x", side, room - 0.75)


def _score_label(metric: ScoreFormat) -> str:
    return fitted(metric.title + metric.unit, PANEL_HEIGHT - 0.3, TYPE_SIZE)


def _label_side(axes: Axes, direction: str, side: GridSide, room: float) -> float:
    """Values stand at equal steps. Returns the width of the widest one's text."""
    name, labels = _spelled(side)
    labels = [fitted(label, WIDEST_VALUE) for label in labels]
    widest, slot = max(map(width_of, labels)), room / len(labels)
    upright = LINE * max(label.count("\n") + 1 for label in labels)
    numbers = sum(map(is_number, side.values))
    # A reader can fill in a number, but not a word: those stand upright before any is left out.
    is_turned = direction == "x" and numbers < len(labels) and widest + 0.05 > slot
    needed = upright if direction == "y" or is_turned else widest + 0.05
    step = math.ceil(needed / slot)
    places = [*range(0, numbers - (step - 1) * (numbers < len(labels)), step)]
    places += range(numbers, len(labels), max(1, math.ceil(0.8 * needed / slot)))
    axis = axes.xaxis if direction == "x" else axes.yaxis
    axis.set_ticks(places, [labels[place] for place in places], rotation=90 * is_turned)
    axis.set_label_text(fitted(name, max(room, 1.1), TYPE_SIZE))
    return widest


def _spelled(side: GridSide) -> tuple[str, list[str]]:
    """The axis's name and its values, as exponents if they are a run of powers of two."""
    labels = [parameter(value) for value in side.values]
    numbers = [value for value in side.values if is_number(value)]
    if not are_powers_of_two(numbers):
        return side.name, [text.replace("-", "−", text[:1] == "-") for text in labels]
    powers = [f"{power:g}".replace("-", "−") for power in np.log2(np.array(numbers, float))]
    return f"log₂ {side.name}", powers + labels[len(numbers) :]

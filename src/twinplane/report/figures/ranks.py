"""The picture of one comparison: a critical-difference diagram, or intervals for one dataset."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation
from scipy.optimize import isotonic_regression

from twinplane.report.figures.curves import guess_key
from twinplane.report.figures.lettering import (
    SMALL_TYPE,
    TYPE_SIZE,
    fitted,
    height_of,
    legends_below,
    width_of,
    write,
)
from twinplane.report.figures.plot import COLUMN, GUESS, INK, PAGE, Looks, Plot, Style
from twinplane.report.figures.rows import rows_figure
from twinplane.report.prose.words import ScoreFormat, fixed
from twinplane.report.tables.comparison import caveat, confidence, pair_test
from twinplane.report.view import View
from twinplane.results.comparisons import Comparison, is_of_study
from twinplane.stats.friedman import omnibus_rejects

BAR: Style = {
    "color": INK,
    "linewidth": 2.6,
    "solid_capstyle": "butt",
    "clip_on": False,
    "zorder": 3,
}
# In inches.
SHORTEST_AXIS, AXIS_A_RANK, WIDEST_NAME = 1.3, 0.2, 1.6
NAME_MARGIN, NAME_GAP, EDGE, ABOVE_AXIS = 0.34, 0.07, 0.03, 0.48
FAN_DEPTH, FIRST_BAR, BAR_STEP, SIDE_BAR_STEP = 0.13, 0.2, 0.07, 0.06
# A bar ends well short of the next line, so neither line widths nor pixels can join the two.
LINE_GAP, BAR_OVERHANG = 0.075, 0.025


def comparison_plot(view: View[Comparison], looks: Looks) -> Plot:
    comparison, metric, suffix, scope = view.comparison, view.metric, view.suffix, view.scope
    test = pair_test(comparison)
    # Where Friedman's test finds nothing, one bar spans all, whatever Nemenyi's would say.
    joins = (
        f"that {test} cannot tell apart"
        if omnibus_rejects(comparison, comparison["alpha"])
        else "that cannot be told apart"
    )
    bars = f" A bar joins {metric.words.models} {joins}.{caveat(comparison)}" if test else ""
    control = looks.control_sentence(comparison["order"])
    if comparison["n_datasets"] > 1:
        return Plot(
            f"critical-difference{suffix}",
            f"Mean ranks over {comparison['n_datasets']} datasets"
            + scope
            + f"; 1 is best.{bars}"
            + control,
            lambda: critical_difference_diagram(comparison, looks),
        )
    spans = is_of_study(comparison) and any(comparison["intervals"].values())
    intervals = f", with {confidence(comparison)} confidence intervals" if spans else ""
    return Plot(
        f"intervals{suffix}",
        f"Mean {metric.name}" + scope + f"{intervals}.{bars}" + control,
        lambda: interval_chart(comparison, metric, looks),
    )


def critical_difference_diagram(comparison: Comparison, looks: Looks) -> Figure:
    """Demšar's diagram. x is the mean rank, and y is inches below the axis.

    Each line starts at its mean rank. Lines that would crowd each other fan out above the bars.
    """
    order, ranks = comparison["order"], comparison["mean_ranks"]
    last = max(len(order), 2)
    left = math.ceil(len(order) / 2)
    bold = {name: looks.is_control(name) for name in order}
    texts = {n: fitted(looks.labels.classifier(n), WIDEST_NAME, bold=bold[n]) for n in order}
    before, after = (
        max((width_of(texts[n], bold=bold[n]) for n in side), default=0) + NAME_MARGIN + 3 * EDGE
        for side in (order[:left], order[left:])
    )
    is_narrow = before + after + max(SHORTEST_AXIS, AXIS_A_RANK * last) <= COLUMN
    # Only with some 40 classifiers must it outgrow the page, to keep their lines apart.
    width = COLUMN if is_narrow else max(PAGE, before + after + 1.2 * LINE_GAP * last)
    length = width - before - after
    inch = (last - 1) / length
    spread = _spread_out([ranks[name] for name in order], LINE_GAP * inch, last)
    lanes = dict(zip(order, spread, strict=True))
    step = max(map(height_of, texts.values())) + NAME_GAP
    first_name = FIRST_BAR + BAR_STEP * len(comparison["groups"]) + step / 2
    depth = first_name + step * (left - 0.5)

    figure = Figure(figsize=(width, depth + ABOVE_AXIS))
    frame = (before / width, 0, length / width, 1)
    axes = figure.add_axes(frame, xlim=(1, last), ylim=(depth, -ABOVE_AXIS))
    axes.set_axis_off()
    _draw_axis(axes, last, length, comparison["critical_difference"])
    for place, name in enumerate(order):
        on_left = place < left
        y = first_name + step * (place if on_left else len(order) - 1 - place)
        end = 1 - NAME_MARGIN * inch if on_left else last + NAME_MARGIN * inch
        rank, lane = ranks[name], lanes[name]
        path = [rank, lane, lane, end], [0, FAN_DEPTH, y, y]
        axes.plot(*path, **looks.solid(name), markevery=[0], clip_on=False)
        outward, inward = ("right", "left") if on_left else ("left", "right")
        beside = end + (-EDGE if on_left else EDGE) * inch
        label = axes.text(beside, y, "", ha=outward, va="center", size=SMALL_TYPE)
        write(label, texts[name], bold[name])
        axes.text(end, y - 0.02, fixed(rank), ha=inward, va="bottom", size=SMALL_TYPE)
    for row, group in enumerate(comparison["groups"]):
        ends = [lanes[group[0]] - BAR_OVERHANG * inch, lanes[group[-1]] + BAR_OVERHANG * inch]
        axes.plot(ends, [FIRST_BAR + BAR_STEP * row] * 2, gid="group", **BAR)
    return figure


def _spread_out(ranks: list[float], gap: float, last: int) -> np.ndarray:
    """The places from 1 to ``last`` that lie nearest to ascending ``ranks``, and ``gap`` apart."""
    steps = gap * np.arange(len(ranks))
    return np.clip(isotonic_regression(ranks - steps).x, 1, last - steps[-1]) + steps


def _draw_axis(axes: Axes, last: int, length: float, critical: float | None) -> None:
    line: Style = {"color": INK, "linewidth": 0.8, "clip_on": False, "zorder": 1}
    ticks = range(1, last + 1, math.ceil(0.17 * last / length))
    axes.hlines(0, 1, last, **line)
    axes.vlines(ticks, 0, -0.06, **line)
    for tick in ticks:
        axes.text(tick, -0.08, str(tick), ha="center", va="bottom", size=SMALL_TYPE)
    if critical is None:
        return
    label = f"critical difference {critical:.2f}"
    if 1 + critical > last:
        axes.text(
            (1 + last) / 2, -0.26, f"{label},\nlonger than the axis", size=SMALL_TYPE, ha="center"
        )
    else:
        axes.plot([1, 1 + critical], [-0.28, -0.28], marker="|", **line)
        axes.text(1, -0.33, label, va="bottom", size=SMALL_TYPE)


def interval_chart(comparison: Comparison, metric: ScoreFormat, looks: Looks) -> Figure:
    order, groups = comparison["order"], comparison["groups"]
    figure, [axes] = rows_figure(order, looks, [1])
    for y, name in enumerate(order):
        if (mean := comparison["mean_scores"][name]) is None:
            beside_name = axes.get_yaxis_transform()
            axes.text(0.02, y, "no score", transform=beside_name, va="center", size=SMALL_TYPE)
            continue
        axes.plot(mean * metric.factor, y, **looks[name])
        if is_of_study(comparison) and (interval := comparison["intervals"][name]):
            line: Style = looks.solid(name) | {"marker": "None", "zorder": 1.9}
            axes.plot([end * metric.factor for end in interval], [y, y], **line)
    for column, group in enumerate(groups, 1):
        ends = [order.index(group[0]) - 0.15, order.index(group[-1]) + 0.15]
        aside = ScaledTranslation(column * SIDE_BAR_STEP, 0, figure.dpi_scale_trans)
        beside = axes.get_yaxis_transform() + aside
        # A speck of a marker gives the bar a width, without which Matplotlib 3.9 leaves it no room.
        axes.plot([1, 1], ends, "-|", markersize=0.01, transform=beside, gid="group", **BAR)
    axes.set_xlabel(fitted(metric.title + metric.unit, 1.6, TYPE_SIZE))
    axes.locator_params(axis="x", nbins=3 if len(groups) > 6 else 4)
    axes.grid(axis="x")
    if is_of_study(comparison) and (guess := comparison["majority"]["mean"]) is not None:
        limits = axes.set_xlim(axes.get_xlim())
        axes.axvline(guess * metric.factor, **GUESS)
        legends_below(figure, [guess_key([guess * metric.factor], limits, metric)])
    return figure

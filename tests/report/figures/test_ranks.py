"""The bars, as they are rendered: with their widths and caps, in pixels."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import RendererAgg
from scipy.ndimage import binary_dilation

from twinplane.report.figures.plot import DPI, Plot, classifier_looks, laid_out, plot_style
from twinplane.report.figures.ranks import critical_difference_diagram, interval_chart
from twinplane.report.prose.words import score_format
from twinplane.results.score_table import Resampling, ScoreTable
from twinplane.stats.compare import compare


def comparison_of(scores):
    datasets, names = ([f"n{i}" for i in range(size)] for size in scores.shape[:2])
    return compare(ScoreTable(datasets, names, scores, split=Resampling(0.4)))


@st.composite
def rankings(draw):
    """Mean ranks, many of them equal or nearly so, and any runs of neighbours as the groups."""
    k = draw(st.integers(2, 14))
    near = st.builds(min, st.integers(1, k).flatmap(lambda r: st.floats(r, r + 0.02)), st.just(k))
    ranks = sorted(draw(st.lists(near | st.floats(1, k), min_size=k, max_size=k)))
    ends = st.lists(st.integers(0, k - 1), min_size=2, max_size=2, unique=True).map(sorted)
    return ranks, draw(st.lists(ends, min_size=1, max_size=3))


def made_up_comparison(ranks, runs):
    order = [f"n{j}" for j in range(len(ranks))]
    return {
        "order": order,
        "mean_ranks": dict(zip(order, ranks, strict=True)),
        "mean_scores": {name: 1 / rank for name, rank in zip(order, ranks, strict=True)},
        "groups": [order[first : last + 1] for first, last in runs],
        "critical_difference": 1.0,
    }


def inks(figure):
    """The pixels that each bar inks, and those of each classifier's line, in the order drawn."""
    size = laid_out(Plot("", "", lambda: figure)).bbox.size
    bars, lines = [], []
    for line in figure.axes[0].lines:
        if line.get_gid() == "group" or line.get_marker() not in ("|", "None"):
            renderer = RendererAgg(*size.astype(int), DPI)
            line.draw(renderer)
            inked = np.asarray(renderer.buffer_rgba())[..., 3] > 0
            (bars if line.get_gid() == "group" else lines).append(inked)
    return bars, lines


@given(rankings())
@example(([2.0, 3, 3.5, 4, 5, 6.5, 6.56, 7], [[0, 5], [6, 7]]))
@example(([2.5] * 4, [[1, 2]]))
@example(([1.0] * 30 + [60.0] * 30, [[0, 28], [31, 59]]))
@settings(max_examples=25)
def test_a_bar_of_the_diagram_touches_its_group_and_keeps_clear_of_all_others(ranking):
    comparison = made_up_comparison(*ranking)
    order = comparison["order"]
    with plot_style():
        bars, lines = inks(critical_difference_diagram(comparison, classifier_looks(order)))
    for group, bar in zip(comparison["groups"], bars, strict=True):
        for area in (bar, binary_dilation(bar, iterations=4)):
            assert [n for n, line in zip(order, lines, strict=True) if line[area].any()] == group


@given(rankings())
@settings(max_examples=15)
def test_a_bar_of_the_interval_chart_stands_level_with_its_group_alone(ranking):
    comparison = made_up_comparison(*ranking)
    order = comparison["order"]
    with plot_style():
        figure = interval_chart(comparison, score_format("accuracy"), classifier_looks(order))
        bars, marks = inks(figure)
    for group, bar in zip(comparison["groups"], bars, strict=True):
        rows = binary_dilation(bar.any(axis=1), iterations=4)
        assert [n for n, mark in zip(order, marks, strict=True) if mark[rows].any()] == group


def test_crowded_lines_still_start_at_their_mean_ranks():
    ranks = [1.0, 2.99, 3.0, 3.01]
    comparison = made_up_comparison(ranks, [])
    [axes] = critical_difference_diagram(comparison, classifier_looks(comparison["order"])).axes
    starts = [tuple(line.get_xydata()[0]) for line in axes.lines if line.get_markevery()]
    assert starts == [(rank, 0) for rank in ranks]


def bars_for(datasets):
    comparison = comparison_of(np.tile([[0.9], [0.8], [0.7]], (datasets, 1, 1)))
    [axes] = critical_difference_diagram(comparison, classifier_looks(comparison["order"])).axes
    return [line.get_xydata() for line in axes.lines if line.get_gid() == "group"]


def test_the_diagram_has_no_bars_when_all_pairs_differ():
    assert bars_for(30) == []


def test_overlapping_groups_get_bars_at_different_heights():
    first, second = bars_for(6)
    assert [*first[:, 0], *second[:, 0]] == pytest.approx([1, 2, 2, 3], abs=0.03)
    assert first[0, 1] != second[0, 1]

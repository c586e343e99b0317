"""Every figure of a report, at the size that a journal prints it."""

from itertools import combinations
from unittest.mock import patch

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from tests.report.printed_studies import STUDIES, exhibits
from twinplane.report.figures.plot import laid_out, plot_style

COLUMN, PAGE, TALLEST = 3.3, 6.85, 7.3  # inches


def drawn_texts(figure):
    """Those that are really drawn: an axis keeps spare tick labels too."""
    drawn = []
    with patch.object(Text, "draw", lambda text, _: drawn.append(text)):
        FigureCanvasAgg(figure).draw()
    return [text for text in drawn if text.get_visible() and text.get_text().strip()]


def faults(plot):
    with plot_style():
        figure = laid_out(plot)
        boxes = {text: text.get_window_extent().padded(-1) for text in drawn_texts(figure)}
        frames = [axes.bbox for axes in figure.axes]
    width, height = figure.get_size_inches()
    if round(width, 3) not in (COLUMN, PAGE) or height > TALLEST:
        yield f"it is {width} by {height} inches"
    if min(min(frame.size) for frame in frames) < 0.4 * figure.dpi:
        yield "a panel is squeezed"
    for text, box in boxes.items():
        if not 7 <= text.get_fontsize() <= 8:
            yield f"{text} has {text.get_fontsize()} points"
        if figure.bbox.count_contains(box.corners()) < 4:
            yield f"{text} is clipped"
    for first, second in combinations(boxes, 2):
        if boxes[first].overlaps(boxes[second]):
            yield f"{first} overlaps {second}"


@pytest.mark.parametrize("study", STUDIES)
def test_figures_have_a_journals_size_with_no_text_clipped_or_overlapping(study):
    _, plots = exhibits(study)
    # One of each kind: the others differ only in their noise setting.
    kinds = {name.partition("-")[0]: plot for name, plot in reversed(plots.items())}
    assert {"noise", "cost", "sensitivity"} < set(kinds)
    assert ("learning" in kinds) == study.endswith("20")
    assert [(plot.name, fault) for plot in kinds.values() for fault in faults(plot)] == []


@pytest.mark.parametrize("name", ["noise", "cost", "intervals-overall", "sensitivity"])
def test_figures_show_labels_and_put_the_control_in_bold(name):
    with plot_style():
        texts = drawn_texts(laid_out(exhibits("one table")[1][name]))
    formulas = {text.get_text() for text in texts if text.get_parse_math()}
    control = r"SVM ($\hat{\nu }\leq \frac{1}{2}$)"
    assert {r"$\ell _{1}$-NPSVM", r"\$5 & $x_{i}^{2}$", control} <= formulas
    assert {text.get_text() for text in texts if text.get_weight() == "bold"} == {control}

"""A figure, one column wide, with a named row for each classifier."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from twinplane.report.figures.lettering import fitted, height_of, label_rows
from twinplane.report.figures.plot import COLUMN, Looks

WIDEST_NAME, ROW_GAP, AROUND = 1.3, 0.04, 0.45  # inches


def rows_figure(order: list[str], looks: Looks, shares: list[float]) -> tuple[Figure, list[Axes]]:
    """Axes side by side, with those shares of the width. Row 0 is at the top."""
    bold = [looks.is_control(name) for name in order]
    texts = [
        fitted(looks.labels.classifier(name), WIDEST_NAME, bold=is_bold)
        for name, is_bold in zip(order, bold, strict=True)
    ]
    step = max(map(height_of, texts)) + ROW_GAP
    figure = Figure(figsize=(COLUMN, step * max(len(order), 3) + AROUND), layout="constrained")
    grid = list(figure.subplots(1, len(shares), width_ratios=shares, squeeze=False).flat)
    for axes in grid:
        axes.set_ylim(len(order) - 0.4, -0.6)
        axes.set_yticks([])
        for row in (row for row, is_bold in enumerate(bold) if is_bold):
            axes.axhspan(row - 0.5, row + 0.5, color="#eeeeee", linewidth=0, zorder=0)
    label_rows(grid[0], texts, bold)
    return figure, grid

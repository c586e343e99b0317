"""The learning curve: score and training time against the number of training rows."""

import numpy as np
from matplotlib.figure import Figure

from twinplane.report.figures.curves import Curves, Lineup, curve_panels
from twinplane.report.figures.plot import Looks, Plot
from twinplane.report.prose.words import ScoreFormat
from twinplane.results.comparisons import SettingComparison, Statistics


def curve_settings(settings: list[SettingComparison]) -> list[SettingComparison]:
    """The clean run and those with fewer rows, smallest first; none if that makes no curve."""
    found = [s for s in settings if s["noise"]["kind"] in ("none", "drop-rows") and s["train_rows"]]
    return sorted(found, key=lambda s: s["train_rows"] or 0) if len(found) > 1 else []


def learning_plots(statistics: Statistics, metric: ScoreFormat, looks: Looks) -> list[Plot]:
    if not (settings := curve_settings(statistics["settings"])):
        return []
    caption = f"Mean {metric.name}, and the time of one fit, against the training rows."
    caption += Lineup(settings, metric, looks).caption()
    return [Plot("learning-curve", caption, lambda: learning_curves(settings, metric, looks))]


def learning_curves(settings: list[SettingComparison], metric: ScoreFormat, looks: Looks) -> Figure:
    lineup = Lineup(settings, metric, looks)
    rows = [setting["train_rows"] or 0 for setting in settings]
    x_label = "Mean training rows" if settings[0]["n_datasets"] > 1 else "Training rows"
    times = {
        name: np.array([setting["fit_seconds"].get(name) or None for setting in settings], float)
        for name in lineup.rivals
    }
    shown = [lineup.scores(settings, rows, x_label)]
    if any(np.isfinite(each).any() for each in times.values()):
        shown.append(Curves(rows, times, x_label, "One fit (seconds)"))
    return curve_panels(shown, lineup)

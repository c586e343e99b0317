import pytest

from tests.made_up_results import made_up_results, noise_setting
from twinplane.report.figures.cost import cost_chart
from twinplane.report.figures.noise import noise_curves
from twinplane.report.figures.plot import classifier_looks
from twinplane.report.prose.words import score_format
from twinplane.stats.study import analyse_study


def test_fifteen_classifiers_have_fifteen_colours():
    assert len({look["color"] for look in classifier_looks("ABCDEFGHIJKLMNO").values()}) == 15


def test_twenty_classifiers_differ_without_colour():
    looks = classifier_looks("ABCDEFGHIJKLMNOPQRST").values()
    assert len({(look["marker"], look.get("markerfacecolor")) for look in looks}) == 20


def test_figures_plot_the_statistics_in_each_classifiers_own_colour():
    noise = [noise_setting("gaussian", 0.2, 1), noise_setting(), noise_setting("gaussian", 0.1, 1)]
    statistics = analyse_study(made_up_results(3, list("AB"), noise))
    looks, metric, settings = (
        classifier_looks("AB"),
        score_format("accuracy"),
        statistics["settings"],
    )
    curves = noise_curves(noise, settings, metric, looks).axes[0].lines[:2]
    points = cost_chart(statistics["overall"], metric, looks).axes[0].lines[:2]
    for name, curve, point in zip("AB", curves, points, strict=True):
        assert curve.get_color() == point.get_color() == looks[name]["color"]
        assert list(curve.get_xdata()) == [0, 10, 20]
        means = [100 * settings[place]["mean_scores"][name] for place in (1, 2, 0)]
        assert curve.get_ydata() == pytest.approx(means)

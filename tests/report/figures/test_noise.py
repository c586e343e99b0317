from tests.made_up_results import made_up_results, noise_setting
from tests.report.printed_studies import with_guesser
from twinplane.pipeline.config.noise_entries import resolve_noise
from twinplane.report.escape import latex
from twinplane.report.figures.noise import find_sweeps, noise_plots
from twinplane.report.figures.plot import classifier_looks
from twinplane.report.labels import Labels
from twinplane.report.prose.words import score_format
from twinplane.stats.study import analyse_study

NOISE = [noise_setting(), noise_setting("gaussian", 0.2, 1)]


def plots_of(results):
    config = results["config"]
    looks = classifier_looks([entry["name"] for entry in config["classifiers"]], Labels.of(config))
    return noise_plots(config["noise"], analyse_study(results), score_format("accuracy"), looks)


def test_sweeps_cover_every_noisy_setting():
    noise = [
        noise_setting(),
        *(noise_setting("gaussian", 0.2, scale) for scale in (5, 1, 2)),
        noise_setting("gaussian", 0.1, 1),
        noise_setting("label-flip", 0.1),
    ]
    assert [(sweep.title, sweep.varies, sweep.places) for sweep in find_sweeps(noise)] == [
        ("gaussian, ratio 20%", "scale", [2, 3, 1]),
        ("gaussian, scale 1", "ratio", [4, 2]),
        ("label-flip", "ratio", [5]),
    ]


def test_a_sweep_is_headed_by_its_label():
    noise = resolve_noise(
        [
            {"kind": "gaussian", "ratio": [0, 0.1, 0.2], "label": "Normal, $s=1$"},
            {"kind": "outlier", "ratio": [0.1, 0.2], "scale": [2, 5], "label": "Far"},
            {"kind": "label-flip", "ratio": 0.1, "label": "Flipped, at random"},
        ]
    )
    titles = [latex(sweep.title) for sweep in find_sweeps(noise)]
    assert titles == ["Normal, $s=1$", "Far, scale 2", "Far, scale 5", "Flipped, at random"]


def test_a_poor_majority_guess_is_named_and_does_not_stretch_the_axis():
    results = made_up_results(3, ["A", "B", "Majority"], NOISE)
    with_guesser(results, 0.1)
    figure = plots_of(results)[0].draw()
    assert figure.axes[0].get_ylim()[0] > 60
    legend = [text.get_text() for text in figure.legends[0].get_texts()]
    assert legend == ["A", "B", "majority guess: 10%"]


def test_twenty_curves_are_dealt_out_with_the_control_in_every_panel():
    [plot] = plots_of(made_up_results(2, 20, NOISE, 2, control="model9"))
    figure = plot.draw()
    named = [text for legend in figure.legends for text in legend.get_texts()][:-1]
    assert sorted(text.get_text() for text in named) == sorted(f"model{i}" for i in range(20))
    assert [text.get_text() for text in named if text.get_weight() == "bold"] == ["model9"]
    for axes in figure.axes:
        widths = [line.get_linewidth() for line in axes.lines if line.get_marker() != "None"]
        assert len(widths) <= 8
        assert sum(width > 2 for width in widths) == 1


def test_sweeps_that_overflow_a_page_go_on_in_another_figure():
    noise = [noise_setting(), *(noise_setting(f"my.kind{i}", 0.2) for i in range(5))]
    plots = plots_of(made_up_results(1, 9, noise, 1))
    assert [plot.name for plot in plots] == ["noise", "noise-2"]
    titles = {axes.get_title() for plot in plots for axes in plot.draw().axes}
    assert titles == {f"my.kind{i}" for i in range(5)}

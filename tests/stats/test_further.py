"""Losses to noise, Bayesian comparisons, the other metrics and ablations."""

import baycomp
import numpy as np
import pytest
from scipy import stats

from tests.made_up_results import made_up_results, noise_setting, results_with_scores
from twinplane.results.score_table import Resampling
from twinplane.stats.equivalence import chances_on_one_dataset, chances_over_datasets
from twinplane.stats.losses import noise_loss
from twinplane.stats.recommendation import best_parameters
from twinplane.stats.resampled import Measured
from twinplane.stats.study import analyse_study

NOISE = [noise_setting(), noise_setting("gaussian", 0.2, 1)]


def loss_of(clean, noisy):
    pairs = zip(clean, noisy, strict=True)
    return noise_loss([[Measured(each, Resampling(0)) for each in pair] for pair in pairs], 0.05)


def test_losses_are_saezs_for_each_dataset_and_then_averaged():
    clean, noisy = np.array([[0.9, 1.0], [0.5, 0.5]]), np.array([[0.7, 0.82], [0.5, 0.4]])
    loss = loss_of(clean, noisy)
    assert loss["relative"] == pytest.approx((0.19 / 0.95 + 0.05 / 0.5) / 2)
    assert loss["equalised"] == pytest.approx((0.24 / 0.95 + 0.55 / 0.5) / 2)


def test_a_losss_interval_is_the_bootstraps_where_splits_are_many_and_independent():
    random = np.random.default_rng(0)
    clean = random.normal(0.7, 0.08, 400)
    noisy = 0.5 * clean + random.normal(0.2, 0.02, 400)
    loss = loss_of([clean], [noisy])
    before, after = np.array([clean, noisy])[:, random.integers(400, size=(4000, 400))].mean(axis=2)
    for kind, drawn in (("relative", 1 - after / before), ("equalised", (1 - after) / before)):
        ends = np.quantile(drawn, [0.025, 0.975])
        assert loss[f"{kind}_interval"] == pytest.approx(ends, abs=0.05 * np.ptp(ends))


def test_there_are_losses_only_beside_a_clean_run():
    assert analyse_study(made_up_results())["settings"][0]["losses"] is None
    results = made_up_results(noise=NOISE)
    clean, noisy = analyse_study(results)["settings"]
    assert clean["losses"] is None
    before, after = (
        [row["model0"]["mean"] for row in s["scores"].values()] for s in (clean, noisy)
    )
    assert noisy["losses"]["model0"]["relative"] == pytest.approx(
        np.mean(1 - np.divide(after, before))
    )


def test_chances_are_baycomps():
    base, other = np.random.default_rng(0).normal([[0.8], [0.81]], 0.01, (2, 30))
    found = chances_on_one_dataset(Measured(other - base, Resampling(1, folds=2)), 0.01, 0.05)
    expected = baycomp.two_on_single(base, other, 0.01, runs=15)
    assert [found[key] for key in ("worse", "equal", "better")] == pytest.approx(expected)
    found = chances_over_datasets(other - base, 0.01, 0.05)
    expected = baycomp.two_on_multiple(base, other, 0.01, nsamples=10_000, random_state=1)
    assert [found[key] for key in ("worse", "equal", "better")] == pytest.approx(expected, abs=0.04)


@pytest.mark.parametrize(
    ("datasets", "config", "verdicts"),
    [
        (12, {}, {"twin": "equal", "poor": "worse"}),
        (12, {"control": "poor"}, {"best": "better", "twin": "better"}),
        (12, {"rope": 0.2}, {"twin": "equal", "poor": "equal"}),
        (9, {}, {"twin": None, "poor": None}),
    ],
)
def test_each_is_compared_with_the_control_or_else_the_leader(datasets, config, verdicts):
    best = np.linspace(0.7, 0.9, datasets)[:, None]
    results = results_with_scores(
        {"twin": best - 0.002, "best": best, "poor": best - 0.05}, **config
    )
    against = analyse_study(results)["settings"][0]["equivalence"]["against"]
    assert {name: chances["verdict"] for name, chances in against.items()} == verdicts


def test_every_metric_has_its_own_ranking():
    results = results_with_scores({"a": [[0.9], [0.8]], "b": [[0.7], [0.6]], "c": [[0.5], [0.4]]})
    for cell in results["cells"]:
        cell["scores"]["mcc"] = 1 - cell["scores"]["accuracy"]
        cell["scores"]["roc_auc"] = None if cell["classifier"] == "a" else cell["scores"]["mcc"]
    rankings = analyse_study(results)["settings"][0]["by_metric"]
    assert rankings["accuracy"]["order"] == rankings["mcc"]["order"][::-1] == list("abc")
    assert rankings["roc_auc"]["mean_ranks"] == {"b": 2, "c": 1}
    assert rankings["mcc"]["mean_scores"]["a"] == pytest.approx(0.15)


def test_ablations_stay_out_of_the_main_test_and_get_their_own():
    scores = dict(zip("abc", np.random.default_rng(0).uniform(0.6, 0.9, (3, 8, 1)), strict=True))
    steps = np.linspace(0.01, 0.08, 8)[:, None]
    variants = {
        "less": scores["a"] - steps,
        "more": scores["a"] + steps * np.resize([1, 1, -1], (8, 1)),
    }
    results = results_with_scores(scores | variants)
    for entry in results["config"]["classifiers"][3:]:
        entry["ablation_of"] = "a"
    statistics, without = analyse_study(results), analyse_study(results_with_scores(scores))
    assert statistics["settings"] == without["settings"]
    less, more = statistics["ablations"]
    assert (less["wins"], less["losses"], more["wins"], more["losses"]) == (0, 8, 6, 2)
    assert less["difference"] == pytest.approx(-0.045) and less["interval"][1] < 0
    assert less["holm_p"] == pytest.approx(2 * stats.wilcoxon(steps.ravel()).pvalue)
    assert less["significant"] and not more["significant"]


def test_a_sampled_point_is_not_judged_by_how_easy_its_splits_were():
    results = made_up_results(1, 2, repeats=2)
    entry = results["config"]["classifiers"][1] | {"grid": {"C": [1, 2, 3, 4]}, "budget": 2}
    results["config"]["classifiers"][1] = entry
    easy, hard = results["cells"][2:]
    easy.update(tried=[{"C": 1}, {"C": 2}], grid_scores=[0.9, 0.91], params={"C": 2})
    hard.update(tried=[{"C": 1}, {"C": 4}], grid_scores=[0.5, 0.7], params={"C": 4})
    assert best_parameters(entry, results) == {"C": 4}
    [row] = analyse_study(results)["tuning"]["model1"]["sensitivity"]["scores"]
    assert row[2] is None and row[3] > row[1] > row[0]


def test_a_classifier_that_fails_on_some_datasets_is_not_called_equally_good():
    whole = np.linspace(0.7, 0.9, 24)[:, None]
    results = results_with_scores({"a": whole, "b": np.where(whole < 0.8, whole, np.nan)})
    assert (
        analyse_study(results)["settings"][0]["equivalence"]["against"]["b"]["verdict"] == "worse"
    )

"""The plain verdict, as it is printed. The page opens with the same sentences."""

import argparse
import re
import shlex

import numpy as np
import pytest

from tests.made_up_results import (
    as_own_table,
    fail,
    import_all_but,
    made_up_results,
    noise_setting,
    results_with_scores,
)
from twinplane.cli.table_flags import add_table_flags, given_table_options
from twinplane.report.prose.verdict import verdict_of
from twinplane.report.summary import console_summary
from twinplane.stats.study import analyse_study

GUESS = [0.6] * 5
UP = np.array([-0.01, -0.005, 0, 0.005, 0.01])


def summary(results):
    return " ".join(console_summary(results, analyse_study(results)).split())


def verdict(results):
    for facts in results["datasets"].values():  # or one test row would be most of a point
        facts["splits"] = [{"train_rows": 35_000, "test_rows": 15_000, "folds": 10}]
    return verdict_of(results, analyse_study(results))


def with_noise(**scores):
    """From each classifier's clean score and its noisy one."""
    noise = [noise_setting(), noise_setting("label-flip", 0.2)]
    results = made_up_results(1, list(scores), noise, repeats=5)
    for cell in results["cells"]:
        clean, noisy = scores[cell["classifier"]]
        cell["scores"]["accuracy"] = (clean if cell["noise"] == "clean" else noisy) + UP[
            cell["seed"]
        ]
    return results


def test_it_names_the_file_and_the_target_even_of_older_results():
    results = as_own_table(made_up_results(1, 2))
    assert summary(results).startswith("patients.csv: predicting “outcome” 500 rows")
    results["datasets"]["data0"]["target"] = ""
    assert verdict(results).title == "patients.csv: predicting “outcome”"


@pytest.mark.parametrize(
    ("scores", "headline"),
    [
        ({"A": 0.9 + UP, "B": 0.7 - UP}, "Use A: it is significantly better than every other"),
        ({"A": 0.9 + UP, "B": 0.89 - 3 * UP}, "Use A, though its lead could be chance."),
        ({"A": 0.9 + UP, "B": 0.899 + 1.01 * UP}, "Use A, though it is not the only good choice."),
        ({"A": [0.9], "B": [0.7]}, "Use A, though its lead could not be tested."),
        ({"A": [[0.9]] * 3, "B": [[0.7]] * 3}, "Use A, though its lead could not be tested."),
        ({"A": 0.9 + UP, "Majority": GUESS}, "A is the only trained model"),
        ({"A": 0.61 + 5 * UP, "B": 0.5 + UP}, "A is the best bet, but no classifier is shown to"),
        ({"A": 0.8 + 19 * UP, "B": 0.75 + UP}, "A is the best bet, but it is not shown to beat"),
        ({"Majority": GUESS, "A": 0.5 + UP}, "Nothing beats guessing. The best of the trained"),
        ({"Majority": GUESS, "A": [None] * 5}, "There is no classifier to recommend"),
        ({"A": [None] * 5}, "No classifier has a score."),
    ],
)
def test_the_headline_claims_what_was_shown(scores, headline):
    assert verdict(results_with_scores(scores)).headline.startswith(headline)


def test_not_shown_to_be_worse_is_kept_apart_from_as_good():
    scores = {"A": 0.9 + UP, "B": 0.899 + 1.01 * UP, "C": 0.88 - 4 * UP, "D": 0.7 - UP}
    assert verdict(results_with_scores(scores | {"Majority": GUESS})).answers[
        "Are others as good?"
    ] == [
        "Shown to be as good, within 1 point: B.",
        "Not shown to be worse, which does not make it equal: C.",
        "Significantly worse: D.",
    ]


def test_a_control_gets_an_answer_of_its_own():
    results = results_with_scores({"A": 0.9 + UP, "B": 0.7 - UP}, control="B")
    text = summary(results)
    assert "Significantly worse: B." in text
    assert "Against the control, B (Holm): A is significantly better." in text


def test_the_margin_is_the_recommended_classifiers_even_when_it_ranks_second():
    text = summary(results_with_scores({"A": [[0.901]] * 16 + [[0.7]] * 15, "B": [[0.9]] * 31}))
    assert "Use B: it is significantly better" in text
    assert "B is 9.6 points ahead of A, and scores higher on 15 of 31 datasets." in text
    assert "from 5.9 points ahead to 13.4 points ahead (95% interval)" in text


def test_it_explains_each_noise_where_it_first_names_it_and_gives_its_cost():
    text = summary(with_noise(A=(0.95, 0.8), B=(0.7, 0.68), C=(0.7, 0.74), D=(0.7, 0.65)))
    assert text[text.index("label-flip") :].startswith(
        "label-flip 20% costs 15.0 points. Label-flip noise in 20% of the rows. From 95.00% to "
        "80.00%. A typical rival loses 2.0 points."
    )


def test_a_rival_that_is_significantly_better_under_one_noise_is_named_there():
    found = verdict(with_noise(A=(0.98, 0.7), B=(0.75, 0.8)))
    assert found.headline.startswith("Use A")
    assert found.noises[0].detail.endswith(
        "gains 5.0 points. Significantly better under this noise: B."
    )


def test_without_a_clean_run_no_cost_is_made_up():
    text = summary(made_up_results(1, 2))
    assert "cannot tell what the noise costs" in text
    assert "Loss to noise" not in text


def test_the_audit_command_reads_back_as_the_same_table():
    options = {"target": "$(it's) `x`", "drop": ["Height, cm", "a"], "missing": ["-999"]}
    options |= {"header": False}
    results = as_own_table(made_up_results(1, 2), "-my $5.csv", **options)
    predict, audit = (step.command for step in verdict(results).steps[:2])
    parser = argparse.ArgumentParser()
    parser.add_argument("file")
    add_table_flags(parser)
    parsed = parser.parse_args(shlex.split(audit)[2:])
    assert (parsed.file, given_table_options(parsed)) == ("./-my $5.csv", options)
    assert predict.startswith("twinplane predict .")
    results["config"]["fit_winner"] = None
    assert "twinplane predict" not in summary(results)


def test_an_open_question_asks_for_more_repeats_or_a_larger_budget():
    results = results_with_scores({"A": 0.9 + UP, "B": 0.89 - 3 * UP}, time_budget=2)
    assert "more repeats than 5" in summary(results)
    results["cuts"] = ["Five repeats were left out."]
    assert re.search("Five repeats were left out.*larger --budget than 2", summary(results))
    assert "surer" not in summary(results_with_scores({"A": 0.9 + UP, "B": 0.7 - UP}))


def test_a_newcomer_sees_its_place_among_the_imported():
    scores = {name: [[0.9 - j / 50]] * 30 for j, name in enumerate(["A", "B", "Mine", "D", "E"])}
    text = summary(import_all_but(results_with_scores(scores), "Mine"))
    assert "Mine takes place 3 of 5, with accuracy 86.00%." in text
    assert "better than 1 of the others, and significantly worse than 1." in text


def test_failures_and_warnings_are_named_once():
    results = made_up_results(3, 3)
    fail(results, "MemoryError", classifier="model1", dataset="data2")
    results["warnings"] = ["data0: imbalanced"]
    results["datasets"]["data0"]["warnings"] = ["imbalanced", "changed"]
    text = summary(results)
    assert "3 of 27 cells failed: model1 on data2 (3)." in text
    assert "MemoryError" in text
    assert "counts as always guessing" in text
    assert (text.count("data0: imbalanced"), text.count("data0: changed")) == (1, 1)


def test_many_noise_settings_fit_the_terminals_width():
    noise = [noise_setting("gaussian", ratio / 100, 1) for ratio in range(1, 16)]
    results = made_up_results(8, 9, [noise_setting(), *noise], 1)
    lines = console_summary(results, analyse_study(results)).splitlines()
    assert sum(line.startswith("  gaussian") for line in lines) == 15
    assert max(map(len, lines)) <= 100


def test_a_leader_that_often_failed_is_passed_over_aloud():
    results = results_with_scores({"A": [0.9] * 10, "B": [0.7] * 10})
    fail(results, classifier="A", seed=0)
    assert "too often" not in summary(results)
    fail(results, classifier="A", seed=1)
    assert "Use B" in summary(results)
    assert "Failed too often to recommend, though ranked above B: A." in summary(results)


def test_a_model_far_behind_is_not_listed_with_those_that_may_be_as_good():
    scores = {"A": 0.95 + UP, "B": 0.85 - UP, "C": 0.75 + 20 * UP}
    assert verdict(results_with_scores(scores)).answers["Are others as good?"] == [
        "Significantly worse: B.",
        "Further behind, but with scores that vary too much to be shown worse: C.",
    ]

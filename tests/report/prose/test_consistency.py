"""The verdict never contradicts itself, and claims no more than was tested."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.made_up_results import results_with_scores
from twinplane.report.prose.study_findings import study_findings
from twinplane.report.prose.verdict import verdict_of
from twinplane.report.prose.words import score_format
from twinplane.report.tables.comparison import differences_table, pairwise_table, ranking_table
from twinplane.report.view import View
from twinplane.stats.recommendation import overall_leader
from twinplane.stats.study import analyse_study

GUESS = 0.6  # what the majority guess scores in made-up results
ACCURACY = score_format("accuracy")
NAME = r"(?:[A-E]|Majority)\b"
NAMES = rf"{NAME}(?:(?:, | and ){NAME})*"


def study(scores, fixed=False, **config):
    results = results_with_scores(scores, **config)
    results["datasets"]["data0"]["fixed_test"] = fixed
    return results, analyse_study(results)


def verdict(scores, fixed=False, **config):
    return findings_of(study(scores, fixed, **config)[1])


def findings_of(statistics):
    [comparison] = statistics["settings"]
    return " ".join(study_findings(comparison, statistics)), comparison


def lone_table():
    """A's lead over the guess has p = 0.011: enough among 3 tests, and too little among 6."""
    wobble = np.array([-0.02, 0, 0.02])
    return {
        "A": 0.765 + wobble,
        "B": 0.76 + np.roll(wobble, 1),
        "C": 0.755 - wobble,
        "Majority": [GUESS] * 3,
    }


def test_the_majority_guess_gets_one_answer_when_it_is_also_a_classifier():
    text, _ = verdict(lone_table())
    assert "the t-test separates none" in text
    assert "(60.00%), but not significantly: A, B and C." in text
    assert "beats" not in text


def test_as_the_control_the_majority_guess_gets_the_controls_answer():
    text, _ = verdict(lone_table(), control="Majority")
    assert "Majority (Holm): A, B and C are significantly better." in text
    assert "only if the control was chosen beforehand" in text
    assert "Every trained model beats" in text
    assert "No difference is significant" not in text


@pytest.mark.parametrize(
    ("scores", "fixed", "said"),
    [
        ({"A": [0.9]}, False, "Not tested against always guessing"),
        ({"A": [0.9] * 3}, True, "Not tested against always guessing"),
        ({"A": [[0.9], [0.61]], "Majority": [[GUESS]] * 2}, False, "is not a test"),
        ({"A": [[0.9], [None]], "B": [[0.9]] * 2}, False, "No better than always guessing"),
        ({"A": [None] * 3, "Majority": [GUESS] * 3}, False, "All classifiers tie"),
    ],
)
def test_nothing_beats_the_guess_without_a_test(scores, fixed, said):
    text, _ = verdict(scores, fixed)
    assert said in text
    assert "beats" not in text


def test_a_significant_difference_goes_to_the_better_not_to_the_better_ranked():
    text, comparison = verdict({"A": [[0.901]] * 16 + [[0.7]] * 15, "B": [[0.9]] * 31})
    assert "A ranks first" in text
    assert "B is significantly better than A." in text
    assert "A is significantly better" not in text
    [row] = differences_table(View(comparison, ACCURACY)).rows
    assert [entry.text for entry in row if entry.bold] == ["B"]
    assert pairwise_table(View(comparison, ACCURACY)).rows[0][2].tone == "worse"


def test_failing_on_the_hard_repeats_does_not_make_a_classifier_significantly_better():
    scores = {"A": [0.9, 0.91, 0.9, None, None], "B": [0.95, 0.961, 0.952, 0.7, 0.7]}
    text, _ = verdict(scores, control="B")
    assert "B leads" in text and "B (Holm): A is significantly worse." in text


def test_too_few_datasets_for_all_pairs_may_still_do_for_a_control():
    text, _ = verdict({n: [[0.9 - j / 20]] * 2 for j, n in enumerate("ABCDE")}, control="E")
    assert "too few datasets to test all pairs" in text
    assert "A is significantly better" in text


def test_a_fixed_test_set_is_not_tested_without_its_rows():
    text, _ = verdict({"A": [0.9, 0.91, 0.9], "B": [0.7, 0.7, 0.7]}, fixed=True)
    assert "significantly" not in text


def test_a_bayesian_finding_that_the_deciding_test_lacks_is_explained():
    wobble = np.array([-0.02, 0, 0.02])
    text, _ = verdict({"A": 0.9 + wobble} | dict.fromkeys("BCDE", [0.795] * 3))
    assert "cannot be told apart" not in text and "No difference is significant" not in text
    assert "The Bayesian comparison separates A from B" in text


def test_an_untested_lead_is_not_called_insignificant():
    text, _ = verdict({"A": [0.9] * 3, "B": [0.7] * 3}, fixed=True)
    assert "No pair of classifiers could be tested." in text


def test_that_the_models_beat_the_guess_is_said_once():
    wobble = np.array([-0.01, 0, 0.01])
    text, _ = verdict({"A": 0.95 + wobble, "B": 0.85 - wobble, "Majority": [GUESS] * 3})
    assert len(re.findall("[Mm]ajority|guessing", text)) == 1
    assert "Every trained model beats" in text


def test_three_equal_scores_print_an_interval_of_one_test_rows_spread():
    _, comparison = verdict({"A": [0.924] * 3})
    [row] = ranking_table(View(comparison, ACCURACY)).rows
    assert [entry.text for entry in row[2:5]] == ["92.40", "89.63", "95.17"]


def claims(text):
    """Who is said to be significantly better than whom, and which pairs are called alike."""

    def found(pattern):
        return [
            (first, second)
            for match in re.finditer(pattern, text)
            for first in re.findall(NAME, match["a"])
            for second in re.findall(NAME, match["b"])
        ]

    control = rf"control, (?P<{{}}>{NAME}) \(Holm\): (?:[^.;]*; )?(?P<{{}}>{NAMES}) (?:is|are) "
    better = [
        *found(rf"(?P<a>{NAMES}) (?:is|are) significantly better than (?P<b>{NAMES})(?! is)"),
        *found(control.format("b", "a") + "significantly better"),
        *found(control.format("a", "b") + "significantly worse"),
        *found(rf"put (?P<a>{NAME}) above (?P<b>{NAMES})"),
    ]
    alike = found(rf"(?P<a>{NAME}) (?:is [^.]*, but )?cannot be told apart from (?P<b>{NAMES})")
    for names in re.findall(rf"but not significantly: ({NAMES})", text):
        alike += [(name, "Majority") for name in re.findall(NAME, names)]
    return set(better), {frozenset(pair) for pair in alike}


def plain_claims(plain, leader, names):
    """The same of the opening verdict, which names one classifier and places every other once."""
    assert re.findall(NAME, plain.headline) == [leader] != ["Majority"]
    others = " ".join(plain.answers.get("Are others as good?", []))
    assert sorted([leader, *re.findall(NAME, others)]) == names

    def named(opening):
        return re.findall(NAME, " ".join(re.findall(rf"{opening}[^:]*: ([^.]*)", others)))

    better = {(leader, name) for name in named("(?:Significantly worse|Worse by)")}
    better |= {(name, leader) for name in named("(?:significantly better|Better by)")}
    return better, {frozenset([leader, name]) for name in named("Not shown to be worse")}


@given(
    seed=st.integers(0, 10**6),
    shape=st.sampled_from([(1, 1), (1, 2), (1, 3), (1, 3), (1, 6), (2, 1), (4, 2), (10, 1)]),
    names=st.sampled_from(["A", "AB", "ABC", "ABCDE"]),
    control=st.sampled_from([None, "A", "Majority"]),
    failing=st.sampled_from([0, 0, 0.15]),
    step=st.sampled_from([0.001, 0.05]),
    fixed=st.booleans(),
)
@settings(max_examples=200)
def test_no_two_claims_disagree(seed, shape, names, control, failing, step, fixed):
    random = np.random.default_rng(seed)
    scores = {
        name: np.round(random.normal(random.uniform(0.58, 0.8), 0.015, shape) / step) * step
        for name in names
    } | {"Majority": np.full(shape, GUESS)}
    for values in scores.values():
        values[random.random(shape) < failing] = np.nan
    results, statistics = study(scores, fixed, control=control)
    text, comparison = findings_of(statistics)
    better, alike = claims(text)
    scored = [name for name in names if np.isfinite(scores[name]).any()]
    if leader := overall_leader(statistics):
        plain_better, plain_alike = plain_claims(verdict_of(results, statistics), leader, scored)
        better, alike = better | plain_better, alike | plain_alike
    if " beats " in text and np.isfinite(scores["Majority"]).any():
        assert comparison["test"] == "corrected-t"
        better |= {(name, "Majority") for name in scored}
    assert not better & {(second, first) for first, second in better}
    assert not alike & set(map(frozenset, better))
    for behind in re.findall(rf"No better than [^:]*\): ({NAMES})", text):
        assert not better & {(name, "Majority") for name in re.findall(NAME, behind)}
    if re.search("No difference is significant|any difference is real|No pair of|tie\\.", text):
        assert not better
    intervals = [*comparison["intervals"].values(), *(p["interval"] for p in comparison["pairs"])]
    assert all(high - low > 1e-6 for low, high in filter(None, intervals))

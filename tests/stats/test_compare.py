import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import stats

from twinplane.results.score_table import Resampling, ScoreTable
from twinplane.stats.compare import compare

NAN = float("nan")
SCORES = arrays(
    float,
    array_shapes(min_dims=3, max_dims=3, max_side=6),
    elements=st.sampled_from([0.5, 0.6, 0.7, 0.71, 0.9, 1.0, NAN]),
    fill=st.nothing(),
)


def table(scores, **design):
    scores = np.atleast_3d(np.array(scores, dtype=float))
    datasets = [f"d{i}" for i in range(len(scores))]
    return ScoreTable(datasets, list("ABCDEFGH"[: scores.shape[1]]), scores, **design)


@pytest.mark.parametrize(
    ("shape", "test"),
    [
        ((8, 3, 2), "friedman"),
        ((8, 2, 2), "wilcoxon"),
        ((1, 2, 5), "corrected-t"),
        ((1, 4, 5), "corrected-t"),
        ((1, 4, 1), "none"),
        ((8, 1, 2), "none"),
    ],
)
def test_the_test_fits_the_design_and_is_named_with_its_size(shape, test):
    result = compare(table(np.random.default_rng(0).random(shape), split=Resampling(0.4)))
    assert result["test"] == test
    assert f"N = {shape[0]}" in result["method"]
    assert f"k = {shape[1]}" in result["method"]
    assert (result["friedman_chi2"] is None) == (test != "friedman")


def test_repeats_are_never_counted_as_datasets():
    means = np.random.default_rng(0).random((4, 3, 1))
    once, often = compare(table(means)), compare(table(np.repeat(means, 30, axis=2)))
    assert often["n_datasets"] == 4
    for key in ("friedman_p", "critical_difference"):
        assert often[key] == once[key]
    assert [p["paired_p"] for p in often["pairs"]] == [p["paired_p"] for p in once["pairs"]]


def test_scores_that_differ_by_rounding_error_are_ties():
    result = compare(table([[0.1 + 0.2, 0.3, float(np.float32(0.3)), 0.300001]] * 2))
    assert result["mean_ranks"] == {"A": 3, "B": 3, "C": 3, "D": 1}
    assert {pair["ties"] for pair in result["pairs"] if pair["first"] != "D"} == {2}


def test_all_tied_gives_a_statistic_of_zero_and_p_of_one():
    result = compare(table(np.full((5, 4), 0.8)), control="A")
    for key in ("friedman_chi2", "friedman_chi2_tie_corrected", "iman_davenport_f"):
        assert result[key] == 0
    for key in ("friedman_p", "friedman_p_tie_corrected", "iman_davenport_p"):
        assert result[key] == 1
    assert {(pair["p"], pair["paired_holm_p"]) for pair in result["pairs"]} == {(1, 1)}
    assert result["groups"] == [result["leaders"]] == [list("ABCD")]


@pytest.mark.parametrize(("n", "k"), [(3, 3), (7, 3), (11, 7), (400, 5)])
def test_the_same_order_everywhere_gives_an_unbounded_f_in_strict_json(n, k):
    result = compare(table([np.linspace(0.9, 0.5, k)] * n))
    assert json.loads(json.dumps(result, allow_nan=False))["iman_davenport_f"] is None
    assert result["friedman_chi2"] == pytest.approx(n * (k - 1))
    assert result["iman_davenport_p"] == pytest.approx(float(np.prod(range(1, k + 1))) ** (1 - n))


def test_no_groups_when_all_pairs_differ_and_overlapping_groups_stay_apart():
    assert compare(table([[0.9, 0.8, 0.7]] * 30))["groups"] == []
    assert compare(table([[0.9, 0.8, 0.7]] * 6))["groups"] == [["A", "B"], ["B", "C"]]


@pytest.mark.parametrize(("k", "needed"), [(2, 6), (3, 3), (5, 3)])
def test_too_few_datasets_means_that_even_a_clean_sweep_shows_nothing(k, needed):
    short, enough = (compare(table([np.linspace(0.9, 0.5, k)] * n)) for n in (needed - 1, needed))
    assert not short["can_detect"]
    assert not any(pair["significant"] for pair in short["pairs"])
    assert f"at least {needed}" in short["notes"][-1]
    assert enough["can_detect"]
    assert any(pair["significant"] for pair in enough["pairs"])


def test_a_missing_score_ranks_last_and_keeps_its_dataset():
    result = compare(table([[NAN, 0.5, 0.6], [0.9, 0.5, 0.6], [NAN, NAN, 0.1], [NAN] * 3]))
    assert (result["n_datasets"], result["left_out"]) == (3, ["d3"])
    assert [entry["rank"] for entry in result["scores"]["d0"].values()] == [3, 2, 1]
    assert [entry["rank"] for entry in result["scores"]["d2"].values()] == [2.5, 2.5, 1]
    assert result["mean_scores"]["A"] is None
    pair = next(p for p in result["pairs"] if (p["first"], p["second"]) == ("C", "A"))
    assert (pair["wins"], pair["ties"], pair["losses"]) == (2, 0, 1)
    assert pair["mean_difference"] == pytest.approx(-0.3)


def test_a_constant_difference_stays_constant_in_single_precision():
    first = np.array([0.91, 0.87, 0.83], np.float32)
    [pair] = compare(table([[first, first - np.float32(0.3)]], split=Resampling(0.4)))["pairs"]
    assert (pair["p"], pair["interval"]) == (0.25, None)


def test_a_pair_favours_whom_its_test_favours_whatever_the_ranks():
    gaps = np.array([0.001] * 16 + [-0.2] * 15)
    [pair] = compare(table(np.column_stack([0.7 + gaps, np.full(31, 0.7)])))["pairs"]
    assert stats.wilcoxon(gaps, alternative="less").pvalue < 0.025
    assert (pair["first"], pair["favours"], pair["significant"]) == ("A", "B", True)


def test_a_failed_repeat_leaves_the_mean_of_the_others():
    result = compare(table([[[0.9, NAN, 0.7], [0.5, 0.6, 0.4]]], split=Resampling(0.4)))
    assert result["scores"]["d0"]["A"] == pytest.approx(
        {"mean": 0.8, "std": np.std([0.9, 0.7], ddof=1), "repeats": 2, "rank": 1}
    )
    assert result["pairs"][0]["mean_difference"] == pytest.approx(0.35)


def test_holm_against_a_control_follows_demsars_formula():
    scores = np.random.default_rng(3).random((14, 4)) + np.array([0, 0, 0.3, 0.6])
    result = compare(table(scores), control="A")
    ranks, against = result["mean_ranks"], result["control"]["against"]
    p = {n: 2 * stats.norm.sf(abs(ranks[n] - ranks["A"]) / np.sqrt(20 / 84)) for n in "BCD"}
    assert {name: test["p"] for name, test in against.items()} == pytest.approx(p)
    assert against["D"]["holm_p"] == pytest.approx(3 * p["D"])
    assert (against["D"]["significant"], against["B"]["significant"]) == (True, False)


@given(SCORES)
def test_error_rates_rank_as_accuracies_do(scores):
    accuracy = compare(table(scores, split=Resampling(0.4)))
    error = compare(table(1 - scores, split=Resampling(0.4), lower_is_better=True))
    for key in ("mean_ranks", "order", "groups", "friedman_chi2", "nemenyi_p"):
        assert error[key] == accuracy[key]
    for ours, theirs in zip(error["pairs"], accuracy["pairs"], strict=True):
        for key in ("wins", "losses", "mean_difference", "interval", "paired_holm_p"):
            assert ours[key] == pytest.approx(theirs[key], abs=1e-9)


@given(SCORES)
def test_any_table_gives_strict_json_and_groups_without_a_significant_pair(scores):
    result = compare(table(scores, split=Resampling(0.4)), control="A")
    assert json.loads(json.dumps(result, allow_nan=False)) == result
    apart = {(pair["first"], pair["second"]) for pair in result["pairs"] if pair["significant"]}
    assert not any(apart & set(combinations(group, 2)) for group in result["groups"])
    if k := len(result["order"]):
        assert sum(result["mean_ranks"].values()) == pytest.approx(k * (k + 1) / 2)

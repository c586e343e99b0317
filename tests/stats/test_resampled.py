"""The variance of a mean over the splits of one dataset, and the test that rests on it."""

import numpy as np
import pytest
from scipy import stats

from twinplane.results.score_table import Resampling
from twinplane.stats.resampled import Measured, corrected_t_p, mean_interval, spread_of_mean
from twinplane.stats.winner import corrected_score

INDEPENDENT = Resampling(0)


def p_of(values, split, shares=None):
    return corrected_t_p(Measured(np.array(values), split, shares))


def by_rows(right, split):
    """From whether each test row was right, a row for each split."""
    rows = right.shape[1]
    shares = (right - right.mean(axis=1, keepdims=True)) / np.sqrt(rows * (rows - 1))
    return Measured(right.mean(axis=1), split, shares)


@pytest.mark.parametrize(
    ("ratio", "overlap"), [(0, 0), (1 / 9, 0.2), (30 / 70, 0.6), (1, 1), (4018 / 82, 49)]
)
def test_it_is_the_paired_t_with_nadeau_and_bengios_variance_or_a_larger(ratio, overlap):
    differences = np.random.default_rng(0).normal(0.02, 0.02, 10)
    plain, widening = stats.ttest_1samp(differences, 0), np.sqrt(1 + 10 * overlap)
    expected = 2 * stats.t.sf(plain.statistic / widening, 9)
    assert p_of(differences, Resampling(ratio)) == pytest.approx(expected)
    low, high = mean_interval([Measured(differences, Resampling(ratio))], 0.05)
    assert high - low == pytest.approx(widening * np.ptp(plain.confidence_interval()))


@pytest.mark.parametrize("scores", [[0.924] * 3, [0.924, 0.924, float(np.float32(0.924))]])
def test_equal_scores_spread_by_one_test_row_or_have_no_interval(scores):
    half = 4.302653 / 171 * np.sqrt(1 / 3 + 0.75)
    assert mean_interval([Measured(np.array(scores), Resampling(0.6, 171))], 0.05) == pytest.approx(
        [0.924 - half, 0.924 + half]
    )
    for split in (Resampling(0.4), Resampling(0.4, 171, fixed=True)):
        assert mean_interval([Measured(np.array(scores), split)], 0.05) is None


def test_a_constant_difference_is_not_infinitely_significant():
    assert p_of([0.0] * 3, Resampling(0.4)) == 1
    assert p_of([0.1] * 3, Resampling(0.4)) == pytest.approx(stats.binomtest(3, 3).pvalue)
    assert p_of([0.01] * 3, Resampling(0.4, test_rows=100)) > 0.3
    assert p_of([0.4] * 3, Resampling(0.4, test_rows=100)) < 0.001
    assert p_of([0.1] * 30, Resampling(0.4, 100, fixed=True)) is None
    assert p_of([0.1], Resampling(0.4)) is None


def test_two_repeats_show_a_large_lead_on_many_rows_but_not_without_the_rows():
    random, split = np.random.default_rng(0), Resampling(3 / 7, 1050)
    better, worse = (random.random((2, 1050)) < chance for chance in (0.95, 0.86))
    lead = by_rows(better.astype(float) - worse, split)
    assert corrected_t_p(lead) < 0.001
    assert p_of([0.08, 0.1], split) > 0.05


def test_repeats_on_a_fixed_test_set_do_not_shrink_the_doubt_about_its_rows():
    right = (np.random.default_rng(0).random((1, 200)) < 0.8).astype(float)
    for repeats in (2, 50):
        found = spread_of_mean(by_rows(right.repeat(repeats, 0), Resampling(1, 200, fixed=True)))
        assert found == pytest.approx((2 * stats.sem(right[0]) ** 2, 199))


def test_an_interval_touches_zero_at_the_level_of_its_p_value():
    gains = Measured(np.random.default_rng(1).normal(0.03, 0.02, 8), Resampling(0.4))
    low, high = mean_interval([gains], corrected_t_p(gains))
    assert (low, high) == pytest.approx((0, 2 * gains.values.mean()), abs=1e-9)


def test_an_interval_over_two_samples_is_welchs():
    first, second = np.random.default_rng(2).normal(0, [[1], [3]], (2, 6))
    welch = stats.ttest_ind(first, -second, equal_var=False).confidence_interval()
    interval = mean_interval([Measured(each, INDEPENDENT) for each in (first, second)], 0.05)
    assert interval == pytest.approx([welch.low / 2, welch.high / 2])


def test_the_winners_correction_is_the_papers_bootstrap_of_the_predictions():
    random = np.random.default_rng(0)
    right = (random.random((8, 200)) < 0.7).astype(float)
    scores = []
    for drawn in random.integers(200, size=(4000, 200)):
        picked = right[:, drawn].mean(axis=1).argmax()
        scores.append(np.delete(right[picked], drawn).mean())
    candidates = [[by_rows(each[None], INDEPENDENT)] for each in right]
    best = int(right.mean(axis=1).argmax())
    assert corrected_score(candidates, best) == pytest.approx(np.mean(scores), abs=0.005)
    assert np.mean(scores) < right[best].mean() - 0.02


def test_a_winner_that_is_far_ahead_keeps_its_score():
    right = (np.random.default_rng(0).random((3, 500)) < [[0.95], [0.6], [0.6]]).astype(float)
    candidates = [[by_rows(each[None], INDEPENDENT)] for each in right]
    assert corrected_score(candidates, 0) == pytest.approx(right[0].mean())

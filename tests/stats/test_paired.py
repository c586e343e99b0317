from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from twinplane.records.score_table import Resampling
from twinplane.stats.paired import INDEPENDENT, corrected_t_p, holm, mean_interval, wilcoxon_p


@given(st.lists(st.integers(-4, 4), min_size=1, max_size=9))
def test_wilcoxon_with_ties_and_zeros_equals_an_enumeration_of_signs(differences):
    signed = np.sign(differences) * stats.rankdata(np.abs(differences))
    sums = np.array(list(product((-1, 1), repeat=len(signed)))) @ signed
    expected = np.mean(np.abs(sums) >= abs(signed.sum()))
    assert wilcoxon_p(np.array(differences, dtype=float)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("size", "method"), [(5, "exact"), (30, "exact"), (100, "exact"), (300, "approx")]
)
def test_wilcoxon_without_ties_equals_scipy(size, method):
    differences = np.random.default_rng(size).normal(0.2, 1, size)
    expected = stats.wilcoxon(differences, method=method).pvalue
    assert wilcoxon_p(differences) == pytest.approx(expected)


def test_wilcoxon_ties_differences_that_rounding_has_split():
    assert 0.3 - 0.2 != 0.8 - 0.7
    rounded = np.array([0.3 - 0.2, 0.7 - 0.8, 0.2, 0.3, 0.4])
    assert wilcoxon_p(rounded) == wilcoxon_p(np.array([1.0, -1, 2, 3, 4]))


@pytest.mark.parametrize("ratio", [0, 30 / 70, 70 / 30, 4018 / 82])
def test_corrected_t_is_the_paired_t_with_nadeau_and_bengios_variance(ratio):
    differences = np.random.default_rng(0).normal(0.02, 0.02, 10)
    plain = stats.ttest_1samp(differences, 0)
    widening = np.sqrt(1 + 10 * ratio)
    assert corrected_t_p(differences, Resampling(ratio)) == pytest.approx(
        2 * stats.t.sf(plain.statistic / widening, 9)
    )
    low, high = mean_interval(differences[None], 0.05, [Resampling(ratio)])
    assert high - low == pytest.approx(widening * np.ptp(plain.confidence_interval()))


@pytest.mark.parametrize("scores", [[0.924] * 3, [0.924, 0.924, float(np.float32(0.924))]])
def test_equal_scores_spread_by_one_test_row_or_have_no_interval(scores):
    half = 4.302653 / 171 * np.sqrt(1 / 3 + 0.4)
    values = np.array([scores])
    assert mean_interval(values, 0.05, [Resampling(0.4, 171)]) == pytest.approx(
        [0.924 - half, 0.924 + half]
    )
    for split in (Resampling(0.4), Resampling(0.4, 171, fixed=True), INDEPENDENT):
        assert mean_interval(values, 0.05, [split]) is None


def test_a_constant_difference_is_not_infinitely_significant():
    assert corrected_t_p(np.zeros(3), Resampling(0.4)) == 1
    assert corrected_t_p(np.full(3, 0.1), Resampling(0.4)) == pytest.approx(
        stats.binomtest(3, 3).pvalue
    )
    assert corrected_t_p(np.full(3, 0.01), Resampling(0.4, test_rows=100)) > 0.3
    assert corrected_t_p(np.full(3, 0.4), Resampling(0.4, test_rows=100)) < 0.001
    assert corrected_t_p(np.full(30, 0.1), Resampling(0.4, 100, fixed=True)) is None
    assert corrected_t_p(np.array([0.1]), Resampling(0.4)) is None


def test_an_interval_touches_zero_at_the_level_of_its_p_value():
    differences = np.random.default_rng(1).normal(0.03, 0.02, 8)
    p = corrected_t_p(differences, Resampling(0.4))
    low, high = mean_interval(differences[None], p, [Resampling(0.4)])
    assert (low, high) == pytest.approx((0, 2 * differences.mean()), abs=1e-9)


def test_an_interval_over_two_samples_is_welchs():
    first, second = np.random.default_rng(2).normal(0, [[1], [3]], (2, 6))
    welch = stats.ttest_ind(first, -second, equal_var=False).confidence_interval()
    interval = mean_interval(np.array([first, second]), 0.05, [INDEPENDENT] * 2)
    assert interval == pytest.approx([welch.low / 2, welch.high / 2])


@given(st.lists(st.floats(0, 1), min_size=1, max_size=12), st.floats(0.001, 0.5))
def test_holm_rejects_what_the_step_down_procedure_does(p_values, alpha):
    rejected = []
    for step, p in enumerate(sorted(p_values)):
        if p * (len(p_values) - step) >= alpha:
            break
        rejected.append(p)
    untested, *adjusted = holm([None, *p_values])
    assert untested is None
    assert sorted(p for p, a in zip(p_values, adjusted, strict=True) if a < alpha) == rejected

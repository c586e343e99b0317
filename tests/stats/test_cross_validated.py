"""The tests on one dataset under k-fold and 5×2 cross-validation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.made_up_results import made_up_results
from twinplane.results.score_table import Resampling
from twinplane.stats.resampled import Measured, combined_f_p, difference_interval, one_dataset_p
from twinplane.stats.study import analyse_study

HALVES = Resampling(1.0, 100, folds=2, test="combined-f")


def differences(results, seeds):
    """By repeat and fold, the first classifier's lead."""
    scores = {(c["classifier"], c["seed"], c["fold"]): c["scores"] for c in results["cells"]}
    folds = sorted({cell["fold"] for cell in results["cells"]})
    return np.array(
        [
            [scores["model0", s, f]["accuracy"] - scores["model1", s, f]["accuracy"] for f in folds]
            for s in seeds
        ]
    )


def alpaydin(p):
    variances = [(a - (a + b) / 2) ** 2 + (b - (a + b) / 2) ** 2 for a, b in p]
    return stats.f.sf((p**2).sum() / (2 * sum(variances)), 2 * len(p), len(p))


def test_five_by_two_needs_both_the_combined_f_test_and_the_corrected_t_test():
    results = made_up_results(1, 2, repeats=5, protocol="5x2")
    [comparison] = analyse_study(results)["settings"]
    assert (comparison["test"], comparison["n_datasets"]) == ("combined-f", 1)
    gains = differences(results, range(5))
    t = gains.mean() / np.sqrt((1 / 10 + 0.6) * gains.var(ddof=1))
    assert combined_f_p(gains.ravel(), HALVES) == pytest.approx(alpaydin(gains))
    larger = max(alpaydin(gains), 2 * stats.t.sf(abs(t), 9))
    assert comparison["pairs"][0]["p"] == pytest.approx(larger)


def test_k_fold_gets_bouckaert_and_franks_test():
    results = made_up_results(1, 2, repeats=3, protocol="kfold")
    results["datasets"]["data0"]["splits"] = [{"train_rows": 400, "test_rows": 100, "folds": 10}]
    [comparison], gains = analyse_study(results)["settings"], differences(results, range(3))
    t = gains.mean() / np.sqrt((1 / 15 + 2 / 5) * gains.var(ddof=1))
    assert comparison["pairs"][0]["p"] == pytest.approx(2 * stats.t.sf(abs(t), 14))
    assert "k-fold t-test over 15 folds" in comparison["method"]


def test_folds_never_count_as_datasets():
    [comparison] = analyse_study(made_up_results(4, 3, protocol="kfold"))["settings"]
    assert (comparison["n_datasets"], comparison["n_repeats"], comparison["n_folds"]) == (4, 15, 5)
    assert all(pair["wins"] + pair["ties"] + pair["losses"] == 4 for pair in comparison["pairs"])


@given(st.integers(0, 10_000))
def test_the_interval_ends_where_the_test_starts_to_reject(seed):
    gains = np.random.default_rng(seed).normal(0.02, 0.02, 10)
    for end in difference_interval(Measured(gains, HALVES), 0.05):
        assert one_dataset_p(Measured(gains - end, HALVES)) == pytest.approx(0.05)


def test_one_row_more_in_every_fold_is_not_significant_and_many_are():
    assert combined_f_p(np.zeros(10), HALVES) == 1
    assert (
        combined_f_p(np.full(10, 0.01), HALVES)
        > 0.5
        > 0.001
        > combined_f_p(np.full(10, 0.1), HALVES)
    )

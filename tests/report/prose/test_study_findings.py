import pytest

from tests.made_up_results import fail, made_up_results
from twinplane.report.prose.study_findings import study_findings
from twinplane.stats.study import analyse_study


def summary(results):
    statistics = analyse_study(results)
    [comparison] = statistics["settings"]
    return " ".join([*study_findings(comparison, statistics), comparison["method"]])


def scored(results, **scores):
    for cell in results["cells"]:
        cell["scores"]["accuracy"] = scores[cell["classifier"]]
    return results


def test_it_says_who_leads_what_is_significant_and_who_loses_to_the_majority():
    text = summary(scored(made_up_results(6, list("ABC")), A=0.7, B=0.9, C=0.5))
    assert "B leads (mean rank 1.00 over 6 datasets, mean accuracy 90.00%)." in text
    assert "B is significantly better than C, but cannot be told apart from A." in text
    assert "commonest class: C on every dataset." in text
    assert "N = 6 datasets, k = 3 classifiers" in text


def test_it_says_when_the_wilcoxon_tests_see_more_than_nemenyis():
    text = summary(scored(made_up_results(8, list("ABC")), A=0.7, B=0.9, C=0.5))
    assert "Wilcoxon tests (Holm) put B above A, which Nemenyi's test" in text
    assert "cannot be told apart" not in text


def test_it_claims_nothing_from_too_few_datasets_or_from_ties():
    few = summary(scored(made_up_results(3, list("AB")), A=0.9, B=0.7))
    assert "too few datasets" in few
    assert "significantly better" not in few
    tied = summary(scored(made_up_results(6, list("ABC")), A=0.8, B=0.8, C=0.8))
    assert "All classifiers tie. No difference is significant (p = 1.000)" in tied


def test_a_lucky_lead_over_the_majority_guess_is_called_out():
    results = made_up_results(1, ["A"])
    for cell, score in zip(results["cells"], (0.55, 0.62, 0.68), strict=True):
        cell["scores"]["accuracy"] = score
    assert "(60.00%), but not significantly: A." in summary(results)


def test_a_model_that_always_failed_is_tested_as_the_guess():
    results = scored(made_up_results(1, list("ABC")), A=0.9, B=0.7, C=0.7)
    fail(results, classifier="C")
    assert analyse_study(results)["settings"][0]["mean_scores"]["C"] == pytest.approx(0.6)
    assert "A is significantly better than B and C." in summary(results)
    results["datasets"]["data0"]["fixed_test"] = True
    assert "No pair of classifiers could be tested." in summary(results)

"""What the README and the findings say of the benchmark, against its published results."""

import pandas as pd
import pytest

from tests.manual.benchmark_tables import (
    SETTINGS,
    TABLES,
    accuracies,
    cells,
    gain,
    held_out,
    in_step,
    mean_ranks,
    results,
)
from tests.pipeline.project import ROOT
from twinplane.report.tables.leaderboard import Leaderboard
from twinplane.stats.study import analyse_study

NOT_LINEAR = ["TwinForest", "RandomForest", "XGBoost", "SVM-rbf", "TBSVM-rbf", "KNN"]


@pytest.fixture(scope="module")
def statistics():
    return analyse_study(results())


def text(page):
    return " ".join((ROOT / page).read_text("utf-8").split())


@pytest.mark.parametrize("page", TABLES, ids=lambda page: page.name)
def test_the_tables_are_in_step_with_the_scores(page):
    assert page.read_text("utf-8") == in_step(page), "Run: make docs"


def test_the_published_leaderboard_follows_from_the_scores(statistics):
    board = pd.DataFrame(Leaderboard(results(), statistics).table().records).head(18)
    ranks = mean_ranks(accuracies()).drop("Majority")
    assert list(board.classifier) == list(ranks.index)
    assert list(board.mean_rank) == pytest.approx(list(ranks))
    for setting in SETTINGS:
        means = accuracies(setting).mean()[ranks.index] / 100
        assert list(board[f"score: {setting}"]) == pytest.approx(list(means))


def test_every_cell_was_scored():
    assert list(cells().status) == ["ok"] * (47 * 5 * 5 * 19)


def test_what_is_said_of_the_forests(statistics):
    for setting in SETTINGS:
        assert mean_ranks(accuracies(setting)).index[0] == "TwinForest"
        means = accuracies(setting).mean()
        assert means["RandomForest"] > max(means["RNPSVM"], means["RPTSVM"])
    lead = gain(held_out(accuracies()), "TwinForest", "RandomForest")
    assert f"leads the random forest by {lead[1:].partition(' (')[0]} points" in text("README.md")

    overall = statistics["overall"]
    assert overall["groups"][0] == ["TwinForest", "RandomForest", "SVM-rbf"]
    forests = {"TwinForest", "RandomForest"}
    (pair,) = (each for each in overall["pairs"] if {each["first"], each["second"]} == forests)
    equal = overall["equivalence"]["against"]["RandomForest"]["equal"]
    assert f"(p = {pair['paired_holm_p']:.3f} with Holm's" in text("docs/findings.md")
    assert f"with probability {equal:.2f}" in text("docs/findings.md")


def test_what_is_said_of_the_linear_models():
    def share_won_back(screened, setting):
        noisy, clean = accuracies(setting).mean(), accuracies("clean").mean()
        return (noisy[screened] - noisy["Logistic"]) / (clean["Logistic"] - noisy["Logistic"])

    assert share_won_back("Logistic+outliers", "gross") > 0.75
    assert share_won_back("Logistic+labels", "symmetric") == pytest.approx(0.5, abs=0.1)
    for screened in "Logistic+outliers", "Logistic+labels":
        assert abs(share_won_back(screened, "attribute")) < 0.1
    assert mean_ranks(accuracies("asymmetric")).drop(NOT_LINEAR).index[0] == "SNPSVM"


def test_what_is_said_of_rnpsvm():
    scores, findings = accuracies(), text("docs/findings.md")
    lopsided = accuracies("clean").Majority >= 70
    gap = scores.Logistic - scores.RNPSVM
    assert f"On the {lopsided.sum()} tables where" in findings
    gaps = f"by {gap[lopsided].mean():.1f} points; on the others, by {gap[~lopsided].mean():.1f}"
    assert gaps in findings
    assert f"guess on {(scores.Majority > scores.RNPSVM).sum()} tables" in findings
    balanced = mean_ranks(cells().pivot_table("balanced_accuracy", "dataset", "classifier"))
    assert f"it is {balanced.index.get_loc('RNPSVM') + 1}th of 18" in findings

import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.pipeline.project import patients, read_scores
from twinplane.cli import main

MINE = """
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline

def bayes():
    return make_pipeline(GaussianNB())
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, warm_starts):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("it's $5.csv").write_text(patients())


def compare(*flags):
    return main(["compare", "it's $5.csv", "--target", "outcome", *flags])


def test_flags_and_a_classifier_of_ones_own_reach_the_study_and_the_winners_code():
    Path("my_bayes.py").write_text(MINE)
    Path("test.csv").write_text(patients(seed=1, rows=30))
    table = ["--drop", "site", "--test-path", "test.csv", "--positive", "ill"]
    study = ["--classifiers", "my_bayes.bayes,Majority", "--repeats", "2", "--metric", "mcc"]
    assert compare(*table, *study, "--out", "deep/out") == 0
    scores = read_scores(Path("deep/out/results/compare/scores.csv"))
    assert [row["status"] for row in scores] == ["ok"] * 12
    clean = {
        row["mcc"] for row in scores if (row["noise"], row["classifier"]) == ("clean", "bayes")
    }
    assert len(clean) == 1, "every repeat has the same test set"
    subprocess.run([sys.executable, "deep/out/results/compare/fit_winner.py"], check=True)
    names = runpy.run_path("deep/out/results/compare/fit_winner.py")
    assert list(names["table"].features) == ["age", "dose"]
    assert names["model"].score(names["table"].features, names["table"].label_names) > 0.85

    Path("my_bayes.py").write_text(MINE.replace("GaussianNB()", "GaussianNB(priors=[2])"))
    assert compare(*table, "--classifiers", "my_bayes.bayes", *study[2:], "--out", "deep/out") == 1
    assert not Path("deep/out/results/compare/fit_winner.py").exists(), "there is no winner now"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--target", "outcom"], "'outcome'"),
        (["--classifiers", "RNPSVM,RandomForrest"], "Did you mean 'RandomForest'?"),
        (["--repeats", "0"], "1 or more"),
        (["--budget", "0"], "--budget is 0, but must be minutes above 0"),
        (["--budget", "soon"], "--budget must be a number or none"),
        (["--grid-budget", "0.5"], "--grid-budget must be a whole number"),
        (["--cores", "many"], "whole number"),
        (["--out", "run {1}"], "braces"),
        (["--out", "it's $5.csv/out"], "a file is in the way"),
    ],
)
def test_a_mistake_stops_it_before_anything_is_written(capsys, flags, message):
    assert compare(*flags) == 1
    assert message in capsys.readouterr().err
    assert len(list(Path().iterdir())) == 1


def test_describe_prints_the_plan_and_writes_nothing(capsys):
    assert compare("--describe", "--budget", "None") == 0
    assert "Plan: 9 classifiers × 3 noise settings × 10 splits" in capsys.readouterr().out
    assert compare("--describe", "--budget", "1", "--repeats", "200") == 0
    assert "Warning: that is more time than --budget 1 allows" in capsys.readouterr().out
    assert len(list(Path().iterdir())) == 1


def test_neither_compare_nor_init_overwrites_a_config(capsys):
    assert main(["init", "mine"]) == 0
    Path("mine/config.yaml").write_text("repeats: 7\n")
    assert main(["init", "mine"]) == compare("--out", "mine") == 1
    assert capsys.readouterr().err.count("config.yaml") == 2
    assert Path("mine/config.yaml").read_text() == "repeats: 7\n"

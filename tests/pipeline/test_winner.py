"""The winner follows its project. Runs are slow, so one project lives through every change."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.made_up_results import results_with_scores
from tests.pipeline.project import Project, patients
from twinplane import load_model
from twinplane.cli import main
from twinplane.pipeline.config.resolve import resolve_config
from twinplane.pipeline.given_config import with_defaults
from twinplane.pipeline.plan.planner import make_plan
from twinplane.pipeline.stages.winner import choice
from twinplane.stats.study import analyse_study

HEADER = "# Written by `twinplane compare`, and replaced by its next run unless you delete this.\n"
MINE = """
from pathlib import Path
from sklearn.naive_bayes import GaussianNB

class Bayes(GaussianNB):
    def fit(self, X, y):
        if len(y) > 50 and Path("too many").exists():
            raise RuntimeError("out of patience")
        return super().fit(X, y)
"""
STUDY = {
    "study": "compare",
    "datasets": [{"name": "patients", "path": "patients.csv", "target": "outcome"}],
    "classifiers": ["winners_bayes.Bayes", "Majority"],
    "noise": [{"kind": "gaussian", "ratio": 0}],
    "max_rows": 60,
}


def test_the_winner_follows_its_project(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    project = Project(tmp_path / "a project").configure(**STUDY)
    project.write("config.yaml", HEADER + (project.folder / "config.yaml").read_text())
    project.write("patients.csv", patients())
    project.write("winners_bayes.py", MINE)
    Path("new.csv").write_text(patients(seed=1, rows=30))
    study = project.folder / "results/compare"

    def predict(*arguments, succeeds=True):
        status = main(["predict", *map(str, arguments or ("a project", "new.csv"))])
        said = "".join(capsys.readouterr())
        assert status == (not succeeds), said
        return said

    assert "has no saved model" in predict(succeeds=False)
    assert "Bayes, fitted on all 90 rows of patients.csv" in project.run(report=True)
    assert "Score on the 30 rows" in predict() and predict(study, "new.csv") == predict()
    training = "a project/patients.csv"
    assert "flatters" in predict("a project", training)
    over_training = ["new.csv", "--out", training]
    assert "would be overwritten" in predict(study / "winner.model", *over_training, succeeds=False)

    project.edit("config.yaml", "folds: 3", "folds: 3  # a remark\nalpha: 0.05")
    project.edit("winners_bayes.py", "class", "# a remark\nclass")
    assert "Warning" not in predict()
    (study / "winner.model").rename("kept.model")
    assert "is gone" in predict(succeeds=False)
    assert project.jobs() == project.snakemake_jobs() == {"winner": 1}
    Path("kept.model").rename(study / "winner.model")
    (study / "report.html").unlink()
    assert project.jobs() == project.snakemake_jobs() == {"report": 1}

    project.write("patients.csv", patients(rows=93))
    assert "Warning: patients.csv has changed" in predict()
    assert "would be overwritten" in predict("a project", *over_training, succeeds=False)
    project.edit("winners_bayes.py", "patience", "time")
    project.edit("config.yaml", "folds: 3", "winner_rows: {Bayes: 70}\nfolds: 3")
    refusal = predict(succeeds=False)
    assert "outdated: `winner_rows` in config.yaml, winners_bayes.py changed" in refusal
    assert "all 90 rows" in predict(study / "winner.model", "new.csv")

    project.write("too many", "")
    said = project.snakemake(succeeds=False)
    assert "Report: " in said and "Bayes could not be fitted and saved. RuntimeError" in said
    assert "Traceback" not in said and not (study / "fit_winner.py").exists()
    assert (study / "outdated/winner.model").exists()
    assert "is outdated" in predict(succeeds=False)

    (project.folder / "too many").unlink()
    sample = "a stratified sample of 70 of the 93 rows"
    assert sample in project.snakemake() and not (study / "outdated").exists()
    moved = project.folder.rename("moved")
    subprocess.run([sys.executable, "moved/results/compare/fit_winner.py"], check=True)
    (moved / "patients.csv").unlink()
    assert sample in predict(moved, "new.csv") and sample in str(load_model(moved))


@pytest.mark.parametrize(
    ("setting", "file", "wanted"),
    [
        (None, None, False),
        (None, "config.yaml", True),
        (None, "results/compare/fit_winner.py", True),
        (False, "config.yaml", False),
        (True, None, True),
    ],
)
def test_which_projects_fit_a_winner(tmp_path, monkeypatch, setting, file, wanted):
    monkeypatch.chdir(tmp_path)
    if file:
        Project(tmp_path).write(file, HEADER)
    given = {"study": "compare", "datasets": ["bupa"], "classifiers": ["Majority"]}
    plan = make_plan(resolve_config(with_defaults(given | {"fit_winner": setting})))
    assert ("winner" in plan.stamps) == wanted


def chosen(monkeypatch, scores, imported=(), **config):
    results = results_with_scores(scores, max_categories=None, winner_rows=None)
    results["config"] |= config
    for entry in results["config"]["classifiers"]:
        if entry["name"] == "Majority":
            entry["estimator"] = "sklearn.dummy.DummyClassifier"
    statistics = analyse_study(results)
    for entry in results["config"]["classifiers"]:
        entry |= {"source": "theirs"} if entry["name"] in imported else {}
    monkeypatch.setattr(choice, "load_results", lambda folder: results)
    monkeypatch.setattr(choice, "load_statistics", lambda folder: statistics)
    return choice.choose_winner(Path(), results["config"])


def test_a_leader_that_cannot_be_fitted_fails_no_study(monkeypatch):
    scores = {"worst": [0.5, 0.52], "best": [0.9, 0.91], "next": [0.7, 0.73]}
    name, design, remarks = chosen(monkeypatch, scores, normalize="none", winner_rows={"next": 50})
    assert (name, design["scale"], design["rows"], remarks) == ("best", False, None, [])
    name, design, (remark,) = chosen(monkeypatch, scores, ["best"], winner_rows=50)
    assert (name, design["rows"]) == ("next", 50) and "best leads, but" in remark
    assert chosen(monkeypatch, scores, scores).name is None
    assert "no trained classifier" in chosen(monkeypatch, {"Majority": [0.5, 0.5]}).remarks[0]
    several = chosen(monkeypatch, {name: [each, each] for name, each in scores.items()})
    assert several.name is None and "this study has 2" in several.remarks[0]

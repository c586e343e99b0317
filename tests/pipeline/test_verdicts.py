"""Studies that once gave a false verdict."""

import numpy as np
import pandas as pd
import pytest

CRASHING = """
from sklearn.naive_bayes import GaussianNB

class Crashing(GaussianNB):
    def fit(self, X, y):
        if int(abs(X).sum()) % 2:
            raise ValueError("not today")
        return super().fit(X, y)
"""


def write_table(project, rows, signal=0.0, times=1):
    """Classes of 68% and 32%, whose means lie ``signal`` deviations apart."""
    labels = np.arange(rows) % 25 < 8
    values = np.random.default_rng(0).normal(size=(rows, 4)) + signal * labels[:, None] / 2
    table = pd.DataFrame(values, columns=[*"abcd"]).assign(kind=np.where(labels, "rare", "usual"))
    project.write("table.csv", pd.concat([table] * times).to_csv(index=False))
    return [{"name": "table", "path": "table.csv", "target": "kind"}]


def summary(project):
    return " ".join((project.folder / "results/tiny/summary.txt").read_text("utf-8").split())


def test_flips_from_the_larger_class_do_not_lower_the_guess(project):
    flips = {"kind": "label-flip", "ratio": 0.4, "from": "majority", "to": "minority"}
    datasets = write_table(project, 600)
    project.configure(datasets=datasets, classifiers=["KNN", "Majority"], noise=[flips]).run(
        report=True
    )
    guesses = [float(row["accuracy"]) for row in project.scores() if row["classifier"] != "KNN"]
    assert guesses == pytest.approx([0.68] * 2, abs=0.005)
    [setting] = project.json("statistics.json")["settings"]
    assert setting["majority"]["mean"] == pytest.approx(guesses[0])
    assert "Nothing beats guessing" in summary(project) and "Use KNN" not in summary(project)


@pytest.mark.parametrize(("copies", "lowest", "highest"), [(None, 0.4, 0.7), ("split", 0.9, 1)])
def test_copies_do_not_give_the_answers_away(project, copies, lowest, highest):
    nearest = {"name": "KNN", "grid": {"n_neighbors": [1, 25]}}
    datasets, clean = write_table(project, 150, times=4), [{"kind": "gaussian", "ratio": 0}]
    project.configure(datasets=datasets, classifiers=[nearest], noise=clean, copies=copies)
    project.run()
    assert all(lowest <= float(row["accuracy"]) <= highest for row in project.scores())


def test_a_failed_cell_counts_as_the_guess_and_the_first_screen_says_so(project):
    project.write("crashing.py", CRASHING)
    datasets, classifiers = write_table(project, 300, 3), ["crashing.Crashing", "KNN"]
    project.configure(datasets=datasets, classifiers=classifiers, repeats=6).run(report=True)
    rows = [row for row in project.scores() if row["classifier"] == "Crashing"]
    failed = [row for row in rows if row["status"] == "failed"]
    assert 0 < len(failed) < 6 and {row["accuracy"] for row in failed} == {""}
    expected = np.mean([float(row["accuracy"] or 61 / 90) for row in rows])
    [setting] = project.json("statistics.json")["settings"]
    assert setting["mean_scores"]["Crashing"] == pytest.approx(expected)
    assert f"{len(failed)} of 12 cells failed: Crashing on table" in summary(project)


def test_two_repeats_show_that_a_large_table_can_be_learned(project):
    datasets = write_table(project, 3500, 2)
    project.configure(datasets=datasets, classifiers=["LogisticRegression", "KNN"]).run()
    statistics = project.json("statistics.json")
    assert max(statistics["settings"][0]["majority"]["holm_p"].values()) < 0.001
    assert statistics["winner"]

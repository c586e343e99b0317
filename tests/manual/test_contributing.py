"""The recipes of CONTRIBUTING.md, followed on a copy of the source."""

import re

from tests.pipeline.project import ROOT, SCORES, Project, copy_home

RECIPE = re.compile(r"^`(src/\S+)`:\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


def test_a_study_can_name_the_new_noise_dataset_and_protocol(tmp_path):
    home = copy_home(tmp_path / "home")
    for name, text in RECIPE.findall((ROOT / "CONTRIBUTING.md").read_text("utf-8")):
        with (home / name).open("a", encoding="utf-8") as file:
            file.write(text)
    project = Project(tmp_path / "work", home).configure(
        datasets=["hyperthyroid"],
        classifiers=[{"name": "KNN", "grid": {}}],
        noise=[{"kind": "uniform-error", "ratio": [0, 1], "scale": 50}],
        protocol="2x3",
    )
    project.snakemake(SCORES)
    scores = project.scores()
    assert {(row["seed"], row["fold"]) for row in scores} == {(s, f) for s in "01" for f in "012"}
    clean, noisy = (
        [float(row["accuracy"]) for row in scores if row["noise_kind"] == kind]
        for kind in ("none", "uniform-error")
    )
    assert min(clean) > 0.9 > sum(noisy) / len(noisy)
    assert project.json("results.json")["datasets"]["hyperthyroid"]["warnings"] == []

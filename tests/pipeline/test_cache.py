"""The cache under damage, pruning and other runs."""

import signal

import pytest

from tests.pipeline.project import SCORES, Project, wait_until

# On monks3 it waits while a file says so. It notes every fit.
PATIENT = """
import time
from pathlib import Path
from sklearn.naive_bayes import GaussianNB

class Patient(GaussianNB):
    def fit(self, X, y):
        with open("fits", "a") as notes:
            print(len(X), file=notes)
        while len(X) > 250 and Path("wait").exists():
            Path("waiting").touch()
            time.sleep(0.05)
        return super().fit(X, y)
"""


def patient(project, **settings):
    project.write("patient.py", PATIENT)
    return project.configure(**{"classifiers": ["patient.Patient"], "repeats": 1} | settings)


def start_and_hold(project, *options):
    """Start a study, and return once one of its two cells is finished and the other is waiting."""
    project.write("wait", "")
    snakemake = project.start_snakemake(SCORES, *options)
    wait_until(lambda: (project.folder / "waiting").exists() and project.cells())
    return snakemake


def finish(project, snakemake):
    (project.folder / "wait").unlink()
    output = snakemake.communicate(timeout=120)[0]
    assert snakemake.returncode == 0, output


def sharing_the_cache(project, folder):
    other = Project(folder)
    for each in (project.folder / "results/cache", folder / "results"):
        each.mkdir(parents=True, exist_ok=True)
    (folder / "results/cache").symlink_to(project.folder / "results/cache")
    return other


def test_prune_spares_a_running_study_of_this_project_or_of_another(project, tmp_path):
    other = sharing_the_cache(project, tmp_path / "other").configure()
    with start_and_hold(patient(project)) as snakemake:
        finished = project.cells()
        elsewhere = ["--config", "study=other", "classifiers=Majority", "datasets=pima"]
        assert "Removed 0 cells" in project.snakemake("prune", *elsewhere)
        assert "Removed 0 cells" in other.prune()
        finish(project, snakemake)
    assert finished < project.cells() and len(project.scores()) == 2


def test_prune_spares_an_interrupted_study(project):
    with start_and_hold(patient(project)) as snakemake:
        snakemake.send_signal(signal.SIGINT)
        snakemake.communicate(timeout=60)
    for _ in range(2):  # nor may pruning under another config take over the study's claim
        assert "Removed 0 cells" in project.prune(classifiers=["Majority"])
    assert project.fits() == 1


def test_prune_spares_a_study_whose_aggregation_failed(project):
    project.write("p.csv", "x,y\n1,a\n2,a\n")
    project.configure(datasets=["bupa", {"name": "p", "path": "p.csv", "target": "y"}])
    project.snakemake(succeeds=False)
    assert len(project.cells()) == 2
    assert "Removed 0 cells" in project.configure(study="other", datasets=["pima"]).prune()


def test_two_projects_share_a_cache_without_undoing_each_others_work(project, tmp_path):
    """The slower one planned cells that the quicker one then made, and must leave them be."""
    slow = patient(sharing_the_cache(project, tmp_path / "slow"), datasets=["monks3"], repeats=4)
    patient(project, datasets=["monks3"], repeats=4)
    slow.write("wait", "")
    with slow.start_snakemake(SCORES, "--cores", "1") as snakemake:
        wait_until((slow.folder / "waiting").exists)
        project.run()
        finish(slow, snakemake)
    assert slow.scores() == project.scores()
    assert len((slow.folder / "fits").read_text().split()) == 1


def test_a_forced_rule_is_really_run_again(project):
    patient(project).run()
    project.snakemake(SCORES, "--forcerun", "fit")
    assert len((project.folder / "fits").read_text().split()) == 4


@pytest.mark.parametrize(("keep", "driver"), [(0, Project.snakemake), (0.5, Project.run)])
def test_damaged_files_are_made_again(project, keep, driver):
    patient(project, classifiers=["patient.Patient", "Majority"]).run()
    whole, cache = project.scores(), project.folder / "results/cache"
    patterns = ["*/table.*", "*/*/*.npz", "bupa*/cells/*.json", "monks3*/cells/*.loaded"]
    for file in [file for pattern in patterns for file in cache.glob(pattern)]:
        file.write_bytes(file.read_bytes()[: int(keep * file.stat().st_size)])
    [cell] = cache.glob("monks3*/cells/Dummy*.json")
    cell.with_suffix(".timeout").touch()
    assert "Error" not in driver(project)
    assert project.scores() == whole
    assert project.fits() == 0

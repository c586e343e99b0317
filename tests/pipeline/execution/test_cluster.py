"""The Slurm profile, on a real one-node Slurm."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.pipeline import hosts
from tests.pipeline.project import SCORES, Project

pytestmark = pytest.mark.cluster

# It notes the process that fits it, and takes that process down at its fifth cell.
WITNESS = """
import os, signal
from pathlib import Path
from sklearn.naive_bayes import GaussianNB

class Witness(GaussianNB):
    def fit(self, X, y):
        if "SLURM_JOB_ID" in os.environ:
            with open("fits.txt", "a") as notes:
                print(os.environ["SLURM_JOB_ID"], os.getpid(), file=notes)
            if len(Path("fits.txt").read_text().splitlines()) == 5:
                os.kill(os.getpid(), signal.SIGKILL)
        return super().fit(X, y)
"""


def test_a_submitted_study_gets_the_local_scores(tmp_path):
    classifiers = [{"name": "RNPSVM", "grid": {"nu": [1, 2]}}, "witness.Witness", "Majority"]
    local, cluster = Project(tmp_path / "local"), Project(tmp_path / "cluster")
    for project in (local, cluster):
        project.configure(classifiers=classifiers, repeats=4).write("witness.py", WITNESS)
    local.run()

    slurm = ["sh", Path(__file__).with_name("one_node_slurm.sh"), tmp_path / "slurm"]
    twinplane = [sys.executable, "-m", "twinplane", "run", SCORES, "--profile", "profiles/slurm"]
    without_accounting = ["--slurm-status-command", "squeue", "--slurm-no-account"]
    promptly = ["--slurm-init-seconds-before-status-checks", "3", "--latency-wait", "5"]
    run = subprocess.run(
        [*slurm, *twinplane, *without_accounting, *promptly],
        cwd=cluster.folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=900,
    )
    assert run.returncode == 0, run.stdout
    assert cluster.scores() == local.scores()

    # One job prepares the data, and one has all 24 fits; it fails, and is tried again with more.
    jobs = (tmp_path / "slurm/jobs.txt").read_text()
    assert re.findall(r"JobState=(\w+)", jobs) == ["COMPLETED", "FAILED", "COMPLETED"]
    _, minutes, more_minutes = map(int, re.findall(r"TimeLimit=(\d+)", jobs))
    _, memory, more_memory = map(int, re.findall(r"mem=(\d+)M", jobs))
    assert (more_minutes, more_memory) == (2 * minutes, 2 * memory)
    fits = (cluster.folder / "fits.txt").read_text().splitlines()
    assert len(fits) == 8 + 1, "the retry computes only the lost cell"
    assert len(set(fits[:5])) == 1, "the members of a group share one worker"
    assert not list(cluster.folder.glob("results/cache/*/cells/*.spare"))


def test_a_module_is_submitted_in_groups_without_a_profile(tmp_path):
    host = hosts.Host(tmp_path / "host", is_cold=True).define(hosts.module())
    slurm = ["sh", Path(__file__).with_name("one_node_slurm.sh"), tmp_path / "slurm"]
    site = ["--slurm-status-command", "squeue", "--slurm-no-account"]
    promptly = ["--slurm-init-seconds-before-status-checks", "3"]
    host.snakemake(SCORES, "--executor", "slurm", "--jobs", "4", *site, *promptly, before=slurm)
    jobs = (tmp_path / "slurm/jobs.txt").read_text()
    assert re.findall(r"JobState=(\w+)", jobs) == ["COMPLETED"] * 2
    assert re.findall(r"cpu=(\d+)", jobs) == ["1"] * 2
    assert len(hosts.fits(host)) == 3 and len(set(hosts.fits(host))) == 1

"""Estimators that fail, and runs that are cut short."""

import shutil
import signal
import subprocess
from functools import partial

import psutil
import pytest

from tests.pipeline.project import SCORES, Project, patients, wait_until
from twinplane.pipeline.execution.pool import EXTRA_SECONDS
from twinplane.pipeline.execution.worker import Stage
from twinplane.pipeline.locations import RUN_CONFIG

# It misbehaves on one dataset (bupa, the smaller), for as long as a file says so.
MOODY = """
import ctypes, multiprocessing, os, signal, subprocess, time
from pathlib import Path
from sklearn.naive_bayes import GaussianNB

class Moody(GaussianNB):
    def fit(self, X, y):
        mood = Path("mood").read_text() if len(X) < 250 else ""
        if mood == "raise":
            raise RuntimeError("not today")
        if mood == "die once":
            Path("mood").write_text("")
            pool = multiprocessing.get_context("fork").Pool(2)
            pool.apply_async(time.sleep, [600])
            Path("pool").write_text(" ".join(str(process.pid) for process in pool._pool))
        if mood.startswith("die"):
            os.kill(os.getpid(), signal.SIGKILL)
        if mood == "segfault":
            ctypes.string_at(0)
        if mood == "exit":
            os._exit(3)
        if mood == "hang":
            subprocess.Popen(["sleep", "600"])
            Path("hanging").touch()
            ctypes.PyDLL(None).sleep(600)  # never lets go of the interpreter
        return super().fit(X, y)
"""


def moody(project, mood, **settings):
    project.write("moody.py", MOODY)
    project.write("mood", mood)
    return project.configure(classifiers=["moody.Moody", "Majority"], repeats=1, **settings)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    project = moody(Project(tmp_path_factory.mktemp("undisturbed")), "")
    project.run()
    return project.scores()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_an_exception_fails_its_cell_until_it_is_retried(project, undisturbed):
    output = moody(project, "raise").run(report=True)
    failed = [row for row in project.scores() if row["status"] == "failed"]
    assert [(row["dataset"], row["accuracy"], row["message"]) for row in failed] == [
        ("bupa", "", "RuntimeError: not today")
    ]
    assert "failed" in output and "`retry`" in output
    assert "not today" in (project.folder / "results/tiny/report.html").read_text("utf-8")
    project.write("mood", "")
    assert "Forgot 1 failed" in project.snakemake("retry")
    assert "3 cached, 1 to run" in project.run()
    assert project.scores() == undisturbed


def test_the_time_limit_fails_a_cell_and_a_longer_one_computes_it(project, undisturbed):
    moody(project, "hang", time_limit=3).run()
    assert [row["message"][:28] for row in project.scores() if row["status"] == "failed"] == [
        "Passed the time limit of 3 s"
    ]
    assert project.fits() == 0
    assert "3 cached, 1 to run" in moody(project, "", time_limit=60).run()
    assert project.scores() == undisturbed
    project.prune()
    assert project.fits() == 0


def test_the_time_limit_also_stops_a_subclass_that_hangs_on_any_rows(project, monkeypatch):
    monkeypatch.setitem(EXTRA_SECONDS, Stage.WARMING, 1)
    project.write(
        "stuck.py",
        "from twinplane import PlaneClassifier\n"
        "class Stuck(PlaneClassifier):\n"
        "    def solve_planes(data, candidates):\n"
        "        __import__('time').sleep(3600)\n",
    )
    project.configure(classifiers=["stuck.Stuck"], datasets=["bupa"], repeats=1, time_limit=1)
    project.run()
    assert project.scores()[0]["message"].startswith("Passed the time limit of 1 s")


def test_a_killed_worker_costs_nothing_and_leaves_no_process_of_its_pool(project, undisturbed):
    assert "Error" not in moody(project, "die once").run()
    assert project.scores() == undisturbed
    orphans = map(int, (project.folder / "pool").read_text().split())
    assert all(not psutil.pid_exists(pid) or is_gone(psutil.Process(pid)) for pid in orphans)


@pytest.mark.parametrize(
    ("mood", "cause"),
    [("segfault", "crashed with SIGSEGV"), ("exit", "exited with status 3"), ("die", "signal 9")],
)
def test_a_crash_that_repeats_is_a_failed_cell_with_its_cause(project, mood, cause):
    moody(project, mood).run()
    [failed] = [row for row in project.scores() if row["status"] == "failed"]
    assert (failed["classifier"], failed["dataset"]) == ("Moody", "bupa")
    assert cause in failed["message"]
    assert ("memory" in failed["message"]) == (mood == "die")
    logs = [log.read_text() for log in project.folder.glob("results/cache/bupa*/cells/Moody*.log")]
    assert ("moody.py" in logs[0]) == (mood == "segfault")


@pytest.mark.parametrize("run", [Project.snakemake, partial(Project.run, report=True)])
def test_a_failed_run_leaves_no_outputs_of_another_config_in_place(project, run):
    project.run(report=True)
    first, folder = project.scores(), project.folder / "results/tiny"
    project.write("p.csv", patients())
    project.configure(datasets=[{"name": "p", "path": "p.csv", "target": "no such column"}])
    run(project, succeeds=False)
    assert {path.name for path in folder.glob("[!.]*")} == {"logs", "outdated", RUN_CONFIG}
    assert project.scores("tiny/outdated") == first
    assert "Removed 0 cells" in project.prune()
    assert "4 cached, 0 to run" in run(project.configure())
    assert project.scores() == first and not (folder / "outdated").exists()


# Each line would change or break the cells of any classifier that shared its process.
MEDDLER = """
import os, warnings
import numpy as np
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import LinearSVC

np.seterr(all="raise")
warnings.simplefilter("error")
LinearSVC.predict = lambda self, X: np.zeros(len(X), int)

class Meddler(GaussianNB):
    def fit(self, X, y):
        os.chdir("/")
        return super().fit(X, y)

def noise(data, dose):
    pass
"""


def test_no_classifier_or_noise_changes_anothers_result(project, tmp_path):
    honest = [{"name": "LinearSVM", "grid": {}}, {"name": "RNPSVM", "grid": {"nu": [1, 32]}}]
    noise = [{"kind": "gaussian", "ratio": 0.2}]
    alone = Project(tmp_path / "alone").configure(classifiers=honest)
    alone.run()
    project.write("meddler.py", MEDDLER)
    project.configure(
        classifiers=["meddler.Meddler", *honest],
        noise=[*noise, {"kind": "meddler.noise", "ratio": 0.1}],
    ).run()
    rows = [row for row in project.scores() if row["noise_kind"] == "gaussian"]
    assert [row for row in rows if row["classifier"] != "Meddler"] == alone.scores()
    assert {row["status"] for row in project.scores()} == {"ok"}


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_worker_and_can_be_finished(
    project, undisturbed, interruption
):
    with moody(project, "hang").start_snakemake() as snakemake:
        wait_until((project.folder / "hanging").exists)
        started = project.processes()
        snakemake.send_signal(interruption)
        output = snakemake.communicate(timeout=60)[0]
    assert len(started) > 2 and "Traceback" not in output
    wait_until(lambda: not project.processes())
    project.write("mood", "")
    if interruption == signal.SIGKILL:
        project.snakemake("--unlock")
    project.snakemake(SCORES)
    assert project.scores() == undisturbed


# Runs the command on a disk of $1 bytes, then copies what is on it to the real folder beneath.
SMALL_DISK = """
size=$1; shift; mkdir small && mount -t tmpfs -o size=$size none small || exit
cp config.yaml mood moody.py small; (cd small && "$@"); status=$?
cp -a small/. . ; exit $status
"""


@pytest.mark.parametrize("size", ["64k", "200k"])
def test_a_full_disk_leaves_nothing_that_the_next_run_trusts(project, undisturbed, size):
    private = ["unshare", "--map-root-user", "--mount"]
    if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode:
        pytest.skip("mounting a small disk needs user namespaces")
    before = [*private, "sh", "-c", SMALL_DISK, "sh", size]
    cold = moody(Project(project.folder, is_cold=True), "")
    assert "No space left" in cold.snakemake(succeeds=False, before=before)
    project.snakemake("--unlock")
    project.snakemake(SCORES)
    assert project.scores() == undisturbed

"""The package outside its checkout: from a wheel and from git, read-only, in an empty folder."""

import json
import os
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.manual.following import follow
from tests.pipeline.project import ROOT, Project, read_scores
from twinplane.results.storage import load_results

pytestmark = pytest.mark.install

# Root ignores permission bits, so the installation is mounted read-only.
READ_ONLY = 'mount --bind "$1" "$1" && mount -o remount,bind,ro "$1" && shift && exec "$@"'


def call(*command, **options):
    run = subprocess.run(command, capture_output=True, text=True, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout + run.stderr


def install(origin, tmp_path):
    """A new environment with the package in it: its folder, and that of its libraries."""
    prefix = tmp_path / "venv"
    venv.create(prefix, symlinks=True)
    python = prefix / "bin/python"
    # It borrows this environment's libraries, though not the editable twinplane among them.
    (libraries,) = prefix.glob("lib/*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    package = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        call(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    call(python, "-m", "pip", "install", *offline, package)
    assert (libraries / "twinplane/home/Snakefile").is_file()
    return prefix, libraries


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_init_and_run_work_from_an_installation(tmp_path, origin):
    prefix, libraries = install(origin, tmp_path)
    work, cache = tmp_path / "work", tmp_path / "cache"
    environment = {
        k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "NUMBA_CACHE_DIR")
    }
    environment["XDG_CACHE_HOME"] = str(cache)
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c", READ_ONLY, "sh", prefix]

    def twinplane(*arguments, cwd=work):
        return call(*private, prefix / "bin/twinplane", *arguments, cwd=cwd, env=environment)

    twinplane("init", "work", cwd=tmp_path)
    assert (work / "config.yaml").read_text() == (ROOT / "config.yaml").read_text()
    assert "960 cells" in twinplane("run", "-n", "--configfile", "workflow/studies/paper.yaml")

    project = Project(work).configure(classifiers=[{"name": "RNPSVM", "grid": {}}, "Majority"])
    output = twinplane("run", "--cores", "2")
    assert str(libraries / "twinplane/home/profiles/default") in output
    assert [row["status"] for row in project.scores()] == ["ok"] * 8
    assert (work / "results/tiny/report.html").is_file()
    if origin == "git":
        head = call("git", "rev-parse", "HEAD", cwd=ROOT).strip()
        assert json.loads((work / "results/tiny/provenance.json").read_bytes())["commit"] == head

    compiled = {file: file.stat().st_mtime_ns for file in cache.rglob("*.nbc")}
    assert compiled
    assert "8 cached, 4 to run" in twinplane("run", "--config", "repeats=3")
    assert {file: file.stat().st_mtime_ns for file in cache.rglob("*.nbc")} == compiled


def accuracies(rows):
    keys = "dataset", "noise", "fold", "classifier", "accuracy"
    return sorted([str(row[key]) for key in keys] for row in rows)


def test_a_new_classifier_joins_the_benchmark_from_a_wheel(tmp_path):
    prefix, libraries = install("wheel", tmp_path)
    (libraries / "xgboost.py").write_text("raise ImportError('a plain install has no XGBoost')")
    output = " ".join(follow("benchmark.md", tmp_path, prefix / "bin").split())

    cells = 47 * 5 * 5
    assert len(list(tmp_path.glob("ranking/results/cache/*/cells/*.json"))) == cells
    scores = read_scores(tmp_path / "ranking/results/mine/scores.csv")
    ours, theirs = scores[:cells], scores[cells:]
    assert {(row["classifier"], row["status"]) for row in ours} == {("Bayes", "ok")}
    published = load_results(ROOT / "results/published/benchmark")["cells"]
    assert accuracies(theirs) == accuracies(cell | cell["scores"] for cell in published)

    board = read_scores(tmp_path / "ranking/results/mine/tables/leaderboard.csv")
    (place,) = (number for number, row in enumerate(board, 1) if row["classifier"] == "Bayes")
    said = f"Bayes takes place {place} of 19"
    assert said in output and said in (ROOT / "docs/benchmark.md").read_text("utf-8")

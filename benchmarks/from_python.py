"""What ``run_study`` costs beyond a hand-written loop of ``GridSearchCV``, and beside Snakemake."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import yaml
from joblib import Parallel, delayed
from joblib.externals.loky import get_reusable_executor
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from benchmarks.timing import Result, best_time
from twinplane import run_study
from twinplane.evaluation.split import Split

CORES = 2
GRID = {"C": [0.25, 1, 4, 16], "gamma": [0.01, 0.1, 1]}


def run() -> Iterator[Result]:
    for datasets, repeats, most_seconds in ((["bupa"], 3, 6), (["bupa", "pima", "german"], 10, 10)):
        with tempfile.TemporaryDirectory() as folder:
            yield from _cases(Path(folder), datasets, repeats, most_seconds)


def _cases(folder: Path, datasets: list[str], repeats: int, most_seconds: int) -> Iterator[Result]:
    config = {
        "datasets": datasets,
        "classifiers": [{"name": "SVC", "estimator": SVC(), "grid": GRID}],
        "noise": [{"kind": "label-flip", "ratio": [0, 0.2]}],
        "repeats": repeats,
        "folds": 5,
    }

    def study(place: str = "loop") -> np.ndarray:
        results = run_study(config, folder / place, CORES, progress=False)
        return np.sort(results.scores["accuracy"])

    study("warm-up")
    ours, cached = best_time(study, 1), best_time(study)
    splits = list(map(Split.load, folder.glob("loop/results/cache/*/noisy/*.npz")))
    get_reusable_executor().shutdown()  # so that both sides start their workers
    start = time.perf_counter()
    scores = Parallel(CORES)(map(delayed(_by_hand), splits))
    by_hand = time.perf_counter() - start
    if not np.allclose(np.sort(scores), study()):
        raise AssertionError("The loop and the study disagree.")
    case, quality = f"`run_study`, {len(splits)} cells of `SVC`", "the same scores"
    yield Result(
        case,
        "`GridSearchCV` in a loop on two cores, given the noisy splits",
        f"{ours / by_hand:.2f}× ({ours:.1f} s beside {by_hand:.1f} s)",
        f"at most {most_seconds} s more",
        ours - by_hand <= most_seconds,
        quality,
    )
    snakemake = _by_snakemake(folder / "snakemake", folder / "loop/results/default/run_study.yaml")
    measured = f"{ours / snakemake:.2f}× ({ours:.1f} s beside {snakemake:.1f} s)"
    yield Result(
        case, "Snakemake, up to the statistics", measured, "under 1×", ours < snakemake, ""
    )
    measured = f"{cached / ours:.2f}× ({cached:.2f} s)"
    yield Result(f"{case}, cached", "its first run", measured, "about 1 s", cached < 1.5, quality)


def _by_hand(data: Split) -> float:
    search = GridSearchCV(SVC(), GRID, cv=data.cross_validation())
    return search.fit(data.X_train, data.y_train).score(data.X_test, data.y_test)


def _by_snakemake(folder: Path, config: Path) -> float:
    folder.mkdir()
    settings = yaml.safe_load(config.read_bytes()) | {"import_from": []}
    (folder / "config.yaml").write_text(yaml.safe_dump(settings))
    command = [sys.executable, "-m", "twinplane", "run", "results/default/statistics.json"]
    command += ["--cores", str(CORES)]
    return best_time(
        lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True), 1
    )

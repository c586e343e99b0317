"""What the pipeline costs beyond the fits themselves."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from benchmarks.timing import Result

ROOT = Path(__file__).parents[1]
SCRIPT_CELLS = 10
SCRIPT_RULE = f"""
rule all:
    input: expand("cell{{n}}.json", n=range({SCRIPT_CELLS}))
rule fit:
    output: "cell{{n}}.json"
    script: "fit.py"
"""
SCRIPT = """
from pathlib import Path
from twinplane.evaluation.cell import write_cell
write_cell(Path(snakemake.output[0]), next(Path("..").glob("results/cache/*/noisy/*.npz")),
           estimator="sklearn.dummy.DummyClassifier", params={}, grid={})
"""


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float  # of the largest process


def run() -> Iterator[Result]:
    for case in (_paper_study, _trivial_cells, _planning):
        with tempfile.TemporaryDirectory() as folder:
            yield from case(Path(folder))


def _paper_study(folder: Path) -> Iterator[Result]:
    config = yaml.safe_load((ROOT / "workflow/studies/paper.yaml").read_bytes())
    if mirror := os.environ.get("TWINPLANE_MIRROR"):
        config["mirror"] = str(Path(mirror).resolve())
    else:
        downloads = ("ionosphere", "credit", "australian")
        config["datasets"] = [name for name in config["datasets"] if name not in downloads]
    _study(folder / "warm-up", config | {"datasets": ["hepatitis"], "repeats": 1})
    cost = _study(folder, config)
    rows = _finished_cells(folder, "paper")
    inside = sum(float(row["fit_seconds"]) + float(row["tune_seconds"]) for row in rows)
    case, quality = f"The paper study, {len(rows)} cells on two cores", "every cell ok"
    ratio, measured = (
        cost.wall / (inside / 2),
        f"{cost.wall:.0f} s; largest process {cost.megabytes:.0f} MB",
    )
    yield Result(case, "", measured, "under 240 s", cost.wall < 240, quality)
    beside = f"half the time inside its cells ({inside / 2:.0f} s)"
    yield Result(case, beside, f"{ratio:.2f}×", "at most 1.15×", ratio <= 1.15, quality)


def _trivial_cells(folder: Path) -> Iterator[Result]:
    ours = _study(folder, _trivial(repeats=25)).cpu / len(_finished_cells(folder, "trivial"))
    plain = folder / "plain"
    plain.mkdir()
    (plain / "Snakefile").write_text(SCRIPT_RULE)
    (plain / "fit.py").write_text(SCRIPT)
    theirs = _snakemake(plain, "--scheduler", "greedy").cpu / SCRIPT_CELLS
    yield Result(
        "CPU a cell in a study of 5,000 trivial fits, all stages included",
        "the same fit in a plain `script:` rule",
        f"1/{theirs / ours:.0f} ({1000 * ours:.0f} ms against {theirs:.2f} s)",
        "at most 1/50",
        theirs / ours >= 50,
        "every cell ok",
    )


def _planning(folder: Path) -> Iterator[Result]:
    small, large = (_study(folder, _trivial(repeats), "--dry-run") for repeats in (25, 250))
    times, memory = large.wall / small.wall, large.megabytes / small.megabytes
    yield Result(
        "Planning 50,000 cells (a dry run)",
        "5,000 cells",
        f"{times:.1f}× the time ({large.wall:.0f} s), "
        f"{memory:.1f}× the memory ({large.megabytes:.0f} MB)",
        "at most 12×",
        max(times, memory) <= 12,
        "",
    )


def _trivial(repeats: int) -> dict:
    """200 cells a repeat: 4 datasets, 5 noise levels and 10 classifiers."""
    dummy = "sklearn.dummy.DummyClassifier"
    return {
        "study": "trivial",
        "datasets": ["bupa", "hepatitis", "monks3", "pima"],
        "classifiers": [
            {"name": f"dummy{n}", "estimator": dummy, "params": {"random_state": n}}
            for n in range(10)
        ],
        "noise": [{"kind": "gaussian", "ratio": [0, 0.1, 0.2, 0.3, 0.4]}],
        "repeats": repeats,
    }


def _study(folder: Path, config: dict, *options: str) -> Cost:
    folder.mkdir(exist_ok=True)
    (folder / "config.yaml").write_text(yaml.safe_dump(config))
    return _snakemake(folder, "--snakefile", str(ROOT / "Snakefile"), *options)


def _snakemake(folder: Path, *options: str) -> Cost:
    command = [sys.executable, "-m", "snakemake", "--cores", "2", *options]
    start, log = time.perf_counter(), folder / "output.txt"
    with log.open("w") as stream:
        process = subprocess.Popen(command, cwd=folder, stdout=stream, stderr=stream)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise RuntimeError(log.read_text())
    wall = time.perf_counter() - start
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def _finished_cells(folder: Path, study: str) -> list[dict[str, str]]:
    with (folder / "results" / study / "scores.csv").open(encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    if failed := [row for row in rows if row["status"] != "ok"]:
        raise RuntimeError(f"A cell failed: {failed[0]}")
    return rows

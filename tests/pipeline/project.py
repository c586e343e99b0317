"""A working folder in which tests run the real Snakemake."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import yaml

ROOT = Path(__file__).parents[2]
TINY = {
    "study": "tiny",
    "datasets": ["bupa", "monks3"],
    "classifiers": ["Majority"],
    "noise": [{"kind": "gaussian", "ratio": 0.2}],
    "repeats": 2,
    "folds": 3,
}
SCORES = "results/tiny/scores.csv"  # as a target, it spares a test the report


@dataclass
class Project:
    folder: Path
    home: Path = ROOT
    environment: dict = field(default_factory=dict)

    def configure(self, **settings):
        self.write("config.yaml", yaml.safe_dump(TINY | settings, sort_keys=False))
        return self

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def start(self, *options, before=()):
        snakemake = [sys.executable, "-m", "snakemake", "--snakefile", self.home / "Snakefile"]
        return subprocess.Popen(
            [*before, *snakemake, "--cores", "2", *options],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.home / "src")} | self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *options, succeeds=True, before=(), seconds=900):
        with self.start(*options, before=before) as process:
            output = process.communicate(timeout=seconds)[0]
        assert (process.returncode == 0) == succeeds, output
        return output

    def jobs(self, *options):
        """Snakemake's job table for a dry run."""
        rows = re.findall(r"^(\w+) +(\d+)$", self.run("--dry-run", *options), re.MULTILINE)
        return {rule: int(count) for rule, count in rows if rule not in ("all", "total")}

    def fits(self, *options):
        return self.jobs(*options).get("fit", 0)

    def causes(self):
        """What a dry run gives as its reasons for computing cells."""
        return re.findall(r"^  (\S.*: [\d,]+ cells?)$", self.run("--dry-run"), re.MULTILINE)

    def edit(self, name, old, new):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def scores(self, study="tiny"):
        return read_scores(self.folder / "results" / study / "scores.csv")

    def json(self, name, study="tiny"):
        return json.loads((self.folder / "results" / study / name).read_bytes())

    def cells(self):
        return set(self.folder.glob("results/cache/*/cells/[!.]*.json"))


def copy_home(home):
    """A copy of the package and its workflow, for a test to edit."""
    for name in ("src", "workflow", "profiles"):
        shutil.copytree(ROOT / name, home / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy2(ROOT / name, home)
    return home


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def read_scores(path):
    """The rows, without the times, which differ from run to run."""
    with path.open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    return [{key: value for key, value in row.items() if "seconds" not in key} for row in rows]


def patients(seed=0, rows=90):
    """A small CSV with numbers, a category, gaps and text labels."""
    rng = np.random.default_rng(seed)
    lines = ["age,dose,site,outcome"]
    for row in range(rows):
        sick = row % 3 == 0
        dose = "" if row % 17 == 5 else f"{rng.normal(2 * sick):.3f}"
        site = rng.choice(["north", "south", "east"])
        lines.append(
            f"{rng.normal(50 + 15 * sick, 8):.1f},{dose},{site},{'ill' if sick else 'well'}"
        )
    return "\n".join(lines) + "\n"

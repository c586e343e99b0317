"""A working folder in which tests run studies: in this process, or through the real Snakemake."""

import csv
import json
import os
import re
import shutil
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil
import yaml

from tests.pipeline import in_process
from tests.warm import COLD_PYTHON, warm_python
from twinplane.pipeline.config.file_check import check_config_file
from twinplane.pipeline.given_config import with_defaults

ROOT = Path(__file__).parents[2]
TINY = {
    "study": "tiny",
    "datasets": ["bupa", "monks3"],
    "classifiers": ["Majority"],
    "noise": [{"kind": "gaussian", "ratio": 0.2}],
    "repeats": 2,
    "folds": 3,
}
SCORES = "results/tiny/scores.csv"  # as Snakemake's target, it spares a test the report


@dataclass
class Project:
    folder: Path
    home: Path = ROOT
    environment: dict = field(default_factory=dict)
    is_cold: bool = False  # for what Python reads as it starts, and for other namespaces

    def configure(self, **settings):
        self.write("config.yaml", yaml.safe_dump(TINY | settings, sort_keys=False))
        return self

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def run(self, *, report=False, succeeds=True, cores=1, **settings):
        """Run the study in this process, and return all that it said, with any error."""
        with in_process.inside(self, succeeds) as session:
            session.run(self._config(settings), cores, report)
        return session.output

    def publish(self, *, succeeds=True, **settings):
        with in_process.inside(self, succeeds) as session:
            session.run(config := self._config(settings), cores=1, report=True)
            session.rules(config).publish("results/publish.log")
        return session.output

    def prune(self, **settings):
        with in_process.inside(self) as session:
            rules = session.rules(self._config(settings))
            rules.prune(rules.files_to_keep())
        return session.output

    def jobs(self, **settings):
        """How many jobs of each rule a run with its report would have."""
        with in_process.inside(self) as session:
            return session.dry_run(self._config(settings))

    def fits(self, **settings):
        return self.jobs(**settings).get("fit", 0)

    def causes(self):
        """What a run would give as its reasons for computing cells."""
        with in_process.inside(self) as session:
            session.dry_run(self._config({}))
        return re.findall(r"^  (\S.*: [\d,]+ cells?)$", session.output, re.MULTILINE)

    def start_snakemake(self, *options, before=()):
        snakemake = [self.python, "-m", "snakemake", "--snakefile", self.snakefile]
        return subprocess.Popen(
            [*before, *snakemake, "--cores", "2", *options],
            cwd=self.folder,
            env=self.variables(),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def snakemake(self, *options, succeeds=True, before=()):
        with self.start_snakemake(*options, before=before) as process:
            output = process.communicate(timeout=900)[0]
        assert (process.returncode == 0) == succeeds, output
        return output

    def snakemake_jobs(self, *options):
        """Snakemake's job table for a dry run."""
        rows = re.findall(r"^(\w+) +(\d+)$", self.snakemake("--dry-run", *options), re.MULTILINE)
        return {rule: int(count) for rule, count in rows if rule not in ("all", "total")}

    @property
    def python(self):
        return COLD_PYTHON if self.is_cold else warm_python()

    @property
    def shares_workers(self):
        return self.home == ROOT and not self.is_cold

    @property
    def snakefile(self):
        return self.home / "Snakefile"

    def variables(self):
        return os.environ | {"PYTHONPATH": str(self.home / "src")} | self.environment

    def processes(self):
        """Those that work in its folder, whoever their parent is."""
        found = psutil.process_iter(["cwd", "num_threads"])
        inside = [p for p in found if Path(p.info["cwd"] or "/").is_relative_to(self.folder)]
        return [process for process in inside if process.pid != os.getpid()]

    def _config(self, settings):
        check_config_file(file := self.folder / "config.yaml")
        return with_defaults(yaml.safe_load(file.read_bytes()) | settings)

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

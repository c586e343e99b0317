"""Workflows that use twinplane as a module, and a classifier that tells where it ran."""

from tests.pipeline.project import ROOT, TINY, Project

WITNESS = """
import os, time
from pathlib import Path
from sklearn.naive_bayes import GaussianNB

class Witness(GaussianNB):
    def fit(self, X, y):
        with open("fits.txt", "a") as notes:
            print(os.environ.get("JOB", "local"), os.getpid(), file=notes)
        if Path("hang").exists():
            time.sleep(600)
        return super().fit(X, y)
"""
STUDY = TINY | {"datasets": ["bupa"], "classifiers": ["witness.Witness"], "repeats": 3}


def module(name="twinplane", rename="as twinplane_*", lines="", **settings):
    return (
        f"module {name}:\n    snakefile: {str(ROOT / 'Snakefile')!r}\n"
        f"    config: {STUDY | settings!r}\n    {lines}\n"
        f"use rule * from {name} {rename}\n"
    )


class Host(Project):
    """It runs the Snakefile of its own folder."""

    def define(self, *parts):
        self.write("Snakefile", "\n".join(parts))
        self.write("witness.py", WITNESS)
        return self

    @property
    def snakefile(self):
        return "Snakefile"

    def refusal(self, *options):
        output = self.snakemake(*options, succeeds=False)
        assert "Traceback" not in output and 'File "' not in output and "jobid" not in output
        return output


def fits(project):
    """The cluster job and the process of each of the witness's fits."""
    return [tuple(line.split()) for line in (project.folder / "fits.txt").read_text().splitlines()]

"""The loop behind ``run_study``, in pytest's own process, which is left as it was."""

import os
import sys
from collections import Counter
from contextlib import contextmanager
from importlib.machinery import PathFinder
from pathlib import Path

import pytest

import twinplane
from tests.pipeline.moving import forget_code
from tests.pipeline.shared_pool import SharedPool
from twinplane.errors import UserError
from twinplane.pipeline.execution.console import Console
from twinplane.pipeline.execution.pool import Pool
from twinplane.pipeline.loop import walk
from twinplane.pipeline.loop.process import Order
from twinplane.pipeline.loop.serve import carry_out
from twinplane.pipeline.snakemake.log_filter import JobFailed, LogFilter
from twinplane.pipeline.snakemake.study_rules import StudyRules
from twinplane.pipeline.study import Role, Study

RULE_BY_FOLDER = {"splits": "normalize", "noisy": "inject_noise", "audits": "audit", "cells": "fit"}


class Session:
    def __init__(self, pool):
        self.output = ""
        self._pool, self._console = pool, Console(self.note, redraws=False)

    def note(self, stream, text):
        self.output += text

    def run(self, config, cores, report):
        carry_out(Order(config, cores, True, report), self._pool, self._console)

    def dry_run(self, config):
        study = Study(config, self._pool, self._console, Role(is_dry_run=True))
        study.cache_lock.release()
        folders = [Path(file).parent.name for files in walk.missing_files(study) for file in files]
        rules = [RULE_BY_FOLDER.get(folder, "download") for folder in folders]
        return dict(Counter([*rules, *walk.stale_stages(study, list(study.plan.stamps))]))

    def rules(self, config):
        """What the rules ``publish`` and ``prune`` call."""
        rules = StudyRules(config, None, Role(), self._pool, LogFilter(self._console, False))
        rules.begin(has_jobs=False)
        return rules


@contextmanager
def inside(project, succeeds=True):
    """A user's error ends the block, and is the last line of the session's output."""
    python, variables = project.python, project.variables()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project.folder)
        for name, value in variables.items() - os.environ.items():
            patch.setenv(name, value)
        patch.setattr(sys, "executable", python)
        patch.setattr(sys, "path", [*variables["PYTHONPATH"].split(os.pathsep), *sys.path])
        forget_code()
        # Fingerprints are read from the project's home, which may be an edited copy.
        patch.setattr(twinplane, "__spec__", PathFinder.find_spec("twinplane"))
        pool = SharedPool() if project.shares_workers else Pool()
        session, has_succeeded = Session(pool), False
        try:
            yield session
            has_succeeded = True
        except (UserError, JobFailed) as error:
            session.note("stderr", f"Error: {error}\n")
        finally:
            pool._reap()
            forget_code()
    assert has_succeeded == succeeds, session.output

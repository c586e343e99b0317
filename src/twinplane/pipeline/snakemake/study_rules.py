"""A study as its rules see it: what they ask for, and what they run."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from twinplane.errors import UserError
from twinplane.files import scratch_file
from twinplane.pipeline.cost.estimate import Cost
from twinplane.pipeline.execution.pool import Pool
from twinplane.pipeline.execution.worker import Request
from twinplane.pipeline.given_config import missing_files
from twinplane.pipeline.locations import PUBLISHED, RESULTS
from twinplane.pipeline.plan import resources
from twinplane.pipeline.plan.claims import CacheLock
from twinplane.pipeline.plan.jobs import Job, Plan
from twinplane.pipeline.snakemake.log_filter import JobFailed, LogFilter
from twinplane.pipeline.snakemake.refusals import make_first, plain_errors
from twinplane.pipeline.stages import housekeeping
from twinplane.pipeline.study import SUMMARIES, Role, Study
from twinplane.results.storage import results_file


class StudyRules:
    def __init__(
        self, config: Mapping[str, Any], module: str | None, role: Role, pool: Pool, log: LogFilter
    ) -> None:
        self.given, self.module = dict(config), module
        self._pool, self._log = pool, log
        self._new_file = scratch_file(self)
        self._study: Study | None = None
        self.time_limit: float | None = None
        self.audits = False
        try:
            self._study = Study(config, pool, log.console, role)
        except (UserError, OSError) as error:
            if not (module and (missing := missing_files(config, error))):
                raise
            # The host must still be able to run the rule that makes the file.
            self._obstacle = UserError(f"{error} {make_first(missing)}")
            self.folder = f"{RESULTS}/{config['study']}"
            stages = [*SUMMARIES, *(["winner"] if config.get("fit_winner") else [])]
            self.stamps = {stage: f"{self.folder}/.keys/{stage}/unplanned" for stage in stages}
        else:
            self.folder, self.stamps = self.plan.folder, self.plan.stamps
            self.time_limit, self.audits = self.plan.config["time_limit"], bool(self.plan.audits)
            self._requests = resources.Requests(self.plan)

    @property
    def plan(self) -> Plan:
        """Not for use in a job: Snakemake would wait for ever for a thread that exits."""
        with plain_errors(self.module):
            return self._planned().plan

    def plans(self, file: str) -> bool:
        return self._study is not None and file in self.plan.jobs

    def files_to_keep(self) -> list[str]:
        return self.plan.files_to_keep if self._study else []

    def user_files(self) -> set[str]:
        """All that planning has read, besides code."""
        imported = {str(results_file(Path(each.folder))) for each in self.plan.imports}
        return imported.union(file for job in self.plan.jobs.values() for file in job.files)

    def cell_files(self, wildcards: object) -> list[str]:
        return self.plan.cell_files

    def data_files(self, wildcards: object) -> list[str]:
        return self.plan.data_files

    def table_files(self, wildcards: object) -> list[str]:
        return list(self.plan.tables.values())

    def winner_files(self, wildcards: object) -> list[str]:
        return [self.stamps["winner"]] if "winner" in self.stamps else []

    def host_files(self, wildcards: object) -> list[str]:
        """As inputs, the user's files bring in any rule of the host's that keeps them current."""
        files = {Path(file).absolute() for file in self.user_files()} if self.module else set()
        names = (os.path.relpath(f) if f.is_relative_to(Path.cwd()) else str(f) for f in files)
        return sorted(name for name in names if "{" not in name)  # it would start a wildcard

    def inputs(self, pattern: str) -> Callable[[Any], list[str]]:
        def files(wildcards: Any) -> list[str]:
            with plain_errors(self.module):
                return list(self._job(pattern.format(**wildcards)).inputs.values())

        return files

    def memory(self, pattern: str) -> Callable[..., int]:
        return lambda wildcards, attempt: resources.memory_mb(
            self.request(pattern.format(**wildcards)), attempt
        )

    def runtime(self, pattern: str) -> Callable[..., int]:
        return lambda wildcards, attempt: resources.minutes(
            [self.request(pattern.format(**wildcards))], attempt
        )

    def request(self, output: str) -> Cost:
        with plain_errors(self.module):
            job = self._job(output)
        return self._requests.of(job)

    def is_current(self, stage: str) -> bool:
        return self._study is not None and self._study.is_current(stage)

    def rerun_if_stale(self, stage: str) -> list[str]:
        """A new input for a stale stage: asked for scores.csv alone, Snakemake seeks no stamp."""
        return [] if self.is_current(stage) else [str(self._new_file)]

    def read_tables(self) -> None:
        """Before their jobs, so that requests can follow their true shapes."""
        for table in self._requests.unread_tables() if self._study else []:
            job = self.plan.jobs[table]
            self._planned().read_table_now(job.arguments["source"], table, job)

    def begin(self, has_jobs: bool) -> None:
        """Just before the workflow's first job."""
        if has_jobs:
            with plain_errors(self.module):
                self._planned().claim()
        if self._study:
            self._study.cache_lock.release()

    def make(self, output: str, log: str) -> None:
        with self._explaining(output):
            job = self._job(output)
        with self._explaining(job.title):
            self._planned().make(output, Path(log))

    def run_stage(self, stage: str, log: str) -> None:
        with self._explaining(stage):
            try:
                self._planned().run_stage(stage, Path(log))
            except UserError:
                if stage == "winner" and not (self.module or self._pool.closed):
                    self.conclude()  # the verdict stands, and Snakemake will not ask for it
                raise

    def publish(self, log: str) -> None:
        destination = Path(PUBLISHED, self.plan.config["study"])
        arguments = {"destination": destination, "plan": self.plan, "given": self.given}
        with self._explaining("publish"), self._pool.worker() as worker:
            worker.call(
                Request(("twinplane.pipeline.stages.publish.publish",), arguments, Path(log))
            )
        self._log.console.say(f"Published in {destination}")

    def prune(self, planned: list[str]) -> None:
        (lock := CacheLock()).take()
        with self._explaining("prune"):
            self._log.console.say(housekeeping.prune(planned))
        lock.release()

    def retry(self) -> None:
        with self._explaining("retry"):
            self._log.console.say(housekeeping.forget_failed(self._planned().plan.cell_files))

    def conclude(self) -> None:
        if self._study:
            self._study.conclude()

    def _planned(self) -> Study:
        if self._study is None:
            raise self._obstacle
        return self._study

    def _job(self, output: str) -> Job:
        if output not in (jobs := self._planned().plan.jobs):
            raise UserError(f"{output} is not of this study. Did its config, code or data change?")
        return jobs[output]

    @contextmanager
    def _explaining(self, title: str) -> Iterator[None]:
        try:
            yield
        except (UserError, OSError) as error:
            self._log.complain(
                *(("Ctrl-C", "Interrupted.") if self._pool.closed else (title, str(error)))
            )
            raise JobFailed(str(error)) from None

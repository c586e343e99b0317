"""One study: what its rules ask for, and what they run."""

import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from twinplane.data.sources.loading import Source
from twinplane.errors import UserError
from twinplane.files import scratch_file
from twinplane.importing import allow_working_folder
from twinplane.pipeline.config.resolve import resolve_config
from twinplane.pipeline.cost.estimate import Cost
from twinplane.pipeline.execution import backups
from twinplane.pipeline.execution.console import Console, JobFailed
from twinplane.pipeline.execution.pool import Pool
from twinplane.pipeline.execution.runner import Runner
from twinplane.pipeline.execution.trials import check_imports
from twinplane.pipeline.execution.worker import Request
from twinplane.pipeline.given_config import missing_files
from twinplane.pipeline.locations import PUBLISHED, RESULTS, files_in
from twinplane.pipeline.plan import causes, claims, conditions, resources
from twinplane.pipeline.plan.jobs import Job, Plan
from twinplane.pipeline.plan.planner import make_plan
from twinplane.pipeline.snakemake.internals import Workflow
from twinplane.pipeline.snakemake.refusals import make_first, plain_errors
from twinplane.pipeline.stages import housekeeping, outdated
from twinplane.pipeline.stages.winner import job as winner
from twinplane.pipeline.stages.winner.basis import written_config
from twinplane.results.storage import results_file

COMPILING = "Compiling solvers. This takes up to a minute, once for each installation."
SUMMARIES = ("aggregate", "statistics", "report")


class Study:
    def __init__(
        self,
        config: Mapping[str, Any],
        module: str | None,
        workflow: Workflow,
        pool: Pool,
        console: Console,
    ) -> None:
        self.given, self.module = dict(config), module
        self._workflow, self._pool, self._console = workflow, pool, console
        self._cache_lock = claims.CacheLock()
        self._new_file = scratch_file(self)
        self._claiming, self._must_claim = threading.Lock(), workflow.is_main
        self._plan: Plan | None = None
        self.time_limit: float | None = None
        try:
            self._make_plan()
        except (UserError, OSError) as error:
            if not (module and (missing := missing_files(config, error))):
                raise
            # The host must still be able to run the rule that makes the file.
            self._obstacle = UserError(f"{error} {make_first(missing)}")
            self.folder = f"{RESULTS}/{config['study']}"
            stages = [*SUMMARIES, *(["winner"] if config.get("fit_winner") else [])]
            self.stamps = {stage: f"{self.folder}/.keys/{stage}/unplanned" for stage in stages}

    @property
    def plan(self) -> Plan:
        if self._plan is None:
            with plain_errors(self.module):
                raise self._obstacle
        return self._plan

    @property
    def audits(self) -> bool:
        return self._plan is not None and bool(self._plan.audits)

    def plans(self, file: str) -> bool:
        return self._plan is not None and file in self._plan.jobs

    def files_to_keep(self) -> list[str]:
        return self._plan.files_to_keep if self._plan else []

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
        return lambda wildcards: list(self._job(pattern.format(**wildcards)).inputs.values())

    def memory(self, pattern: str) -> Callable[..., int]:
        return lambda wildcards, attempt: resources.memory_mb(
            self.request(pattern.format(**wildcards)), attempt
        )

    def runtime(self, pattern: str) -> Callable[..., int]:
        return lambda wildcards, attempt: resources.minutes(
            [self.request(pattern.format(**wildcards))], attempt
        )

    def is_current(self, stage: str) -> bool:
        if stage not in self.stamps or not Path(self.stamps[stage]).exists():
            return False
        return stage != "winner" or winner.is_whole(Path(self.folder))

    def request(self, output: str) -> Cost:
        job = self._job(output)
        return self._requests.of(job)

    def read_tables(self) -> None:
        """Before their jobs, so that requests can follow their true shapes."""
        for table in self._requests.unread_tables() if self._plan else []:
            job = self.plan.jobs[table]
            self._read_table_now(job.arguments["source"], table, job)

    def rerun_if_stale(self, stage: str) -> list[str]:
        """A new input for a stale stage: asked for scores.csv alone, Snakemake seeks no stamp."""
        return [] if self.is_current(stage) else [str(self._new_file)]

    def begin(self, has_jobs: bool) -> None:
        """Just before the workflow's first job."""
        if has_jobs:
            with plain_errors(self.module):
                self._claim_once()
        self._cache_lock.release()

    def make(self, output: str, log: str) -> None:
        """Have a worker make one planned file."""
        with self._explaining(output):
            job = self._planned(output)
            self._claim_once()  # a host's checkpoint can bring the study in late
        with self._explaining(job.title):
            self._runner.make(output, Path(log), output in self._missing)

    def summarise(self, stage: str, log: str) -> None:
        """Run a stage whose files keep their names. While it runs, no stamp vouches for them."""
        shutil.rmtree(Path(self.stamps[stage]).parent, ignore_errors=True)
        if stage == "aggregate":
            with self._explaining(stage):
                self._check_conditions()
                backups.discard(self.plan.cell_files)
        self.make(self.stamps[stage], log)
        if stage == "report":
            outdated.discard_if_replaced(self.plan)

    def fit_winner(self, log: str) -> None:
        shutil.rmtree(Path(self.stamps["winner"]).parent, ignore_errors=True)
        with self._explaining("winner"):
            self._claim_once()
            try:
                winner.make_winner(self.plan, self._pool, self._written, Path(log))
            except UserError:
                if not (self.module or self._pool.closed):
                    self.conclude()  # the verdict stands, and Snakemake will not ask for it
                raise
        outdated.discard_if_replaced(self.plan)

    def publish(self, log: str) -> None:
        destination = Path(PUBLISHED, self.plan.config["study"])
        arguments = {"destination": destination, "plan": self.plan, "given": self.given}
        with self._explaining("publish"), self._pool.worker() as worker:
            worker.call(
                Request(("twinplane.pipeline.stages.publish.publish",), arguments, Path(log))
            )
        self._console.say(f"Published in {destination}")

    def prune(self, planned: list[str]) -> None:
        self._cache_lock.take()
        with self._explaining("prune"):
            self._console.say(housekeeping.prune(planned))
        self._cache_lock.release()

    def retry(self) -> None:
        with self._explaining("retry"):
            if self._plan is None:
                raise self._obstacle
            self._console.say(housekeeping.forget_failed(self.plan.cell_files))

    def conclude(self) -> None:
        """Print the verdict, if the report on disk is this config's."""
        if self._plan is None:
            return
        summary = Path(self.folder, "summary.txt")
        stamps = [self.stamps[stage] for stage in SUMMARIES]
        wanted = [summary, *map(Path, [*stamps, *self.plan.cell_files])]
        if all(path.exists() for path in wanted):
            report = Path(self.folder, "report.html").absolute()
            self._console.say(f"\n{summary.read_text(encoding='utf-8')}\nReport: {report}")
            if self.is_current("winner"):
                self._console.say(winner.closing_lines(Path(self.folder)))

    def _make_plan(self) -> None:
        resolved = resolve_config(self.given)
        allow_working_folder(*self.given.get("import_from", []))
        self.time_limit = resolved["time_limit"]
        self._runner = Runner(
            self._pool,
            self.time_limit,
            self._workflow.is_cluster_job,
            lambda: self._console.note_once(COMPILING),
        )
        if is_main := self._workflow.is_main:
            check_imports(resolved, self._pool)
            self._cache_lock.share()
        self._plan = make_plan(resolved, self._read_table_now if is_main else None)
        self.folder, self.stamps = self.plan.folder, self.plan.stamps
        # Now, since the file may be edited while the study runs.
        self._written = written_config() if "winner" in self.stamps and not self.module else None
        self._runner.jobs = self.plan.jobs
        self._requests = resources.Requests(self.plan)
        cached = self.plan.cache_files
        self._missing = set(cached) - files_in({path.rpartition("/")[0] for path in cached})
        if is_main:
            self._announce()

    def _claim_once(self) -> None:
        with self._claiming:
            if self._must_claim:
                claims.write_claim(self.plan)
                outdated.set_aside(self.plan)
                self._must_claim = False

    def _read_table_now(self, source: Source, table: str, job: Job) -> None:
        if not (self._workflow.is_dry_run and source.needs_network()):
            with suppress(UserError, OSError):  # its job will meet the same error, and tell of it
                self._runner.compute(table, job, Path(table).with_suffix(".log"))

    def _check_conditions(self) -> None:
        for path, job in self.plan.jobs.items():
            if job.guest and not conditions.is_valid(path, job, self.plan.config["time_limit"]):
                raise UserError(f"The code of {job.title} changed during the run. Run again.")

    def _job(self, output: str) -> Job:
        """Not for use in a job: Snakemake would wait for ever for a thread that exits."""
        with plain_errors(self.module):
            return self._planned(output)

    def _planned(self, output: str) -> Job:
        if self._plan is None:
            raise self._obstacle
        if output not in self._plan.jobs:
            raise UserError(f"{output} is not of this study. Did its config, code or data change?")
        return self._plan.jobs[output]

    @contextmanager
    def _explaining(self, title: str) -> Iterator[None]:
        try:
            yield
        except (UserError, OSError) as error:
            self._console.complain(
                *(("Ctrl-C", "Interrupted.") if self._pool.closed else (title, str(error)))
            )
            raise JobFailed(str(error)) from None

    def _announce(self) -> None:
        files = self.plan.cell_files
        waiting = self._missing.intersection(files)
        lines = [
            f"Study {self.plan.config['study']}: {len(files):,} cells, "
            f"{len(files) - len(waiting):,} cached, {len(waiting):,} to run."
        ]
        if waiting and (before := claims.last_recipes(self.folder)):
            lines += causes.explain(self.plan, waiting, before)
        # --dag and --summary write their data to standard output.
        print("\n  ".join(lines), file=sys.stderr)

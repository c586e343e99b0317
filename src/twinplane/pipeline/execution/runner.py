"""Have a worker make one planned file, and decide what its crash or a damaged input means."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from twinplane.errors import UserError
from twinplane.files import DamagedFiles, atomic_path, write_json
from twinplane.fingerprint import fingerprint
from twinplane.pipeline.execution import backups
from twinplane.pipeline.execution.pool import Pool, Worker, WorkerDied
from twinplane.pipeline.execution.worker import Request
from twinplane.pipeline.locations import in_cache
from twinplane.pipeline.plan import conditions, user_files
from twinplane.pipeline.plan.jobs import FIT, Job
from twinplane.results.cells import FailedCell

CLUSTER_ATTEMPTS = 3  # the Slurm profile's first try and two retries


@dataclass
class Runner:
    pool: Pool
    time_limit: float | None
    on_cluster: bool
    on_compile: Callable[[], None]
    jobs: Mapping[str, Job] = field(default_factory=dict)

    def make(self, output: str, log: Path, was_missing: bool) -> None:
        job = self.jobs[output]
        is_cell = job.code[0] == FIT
        # Another project that shares the cache, or an earlier try of this job, may have made it.
        is_there = (was_missing and Path(output).exists()) or (is_cell and backups.restore(output))
        if not (is_there and conditions.is_valid(output, job, self.time_limit)):
            self._make_with_inputs(output, log)
        if is_cell and self.on_cluster:
            backups.keep(output)

    def compute(self, output: str, job: Job, log: Path) -> None:
        """A process that dies gets a second try, on a fresh worker."""
        try:
            self._attempt(output, job, log, is_last=False)
        except WorkerDied as death:
            if self.pool.closed:
                raise
            if death.was_killed and self._may_get_more_memory(output, job):
                raise UserError(f"{death} A retry asks for more.") from None
            self._attempt(output, job, log, is_last=True)

    def _may_get_more_memory(self, output: str, job: Job) -> bool:
        if not self.on_cluster:
            return False
        return job.code[0] != FIT or backups.count_kill(output) < CLUSTER_ATTEMPTS

    def _make_with_inputs(self, output: str, log: Path) -> None:
        remade: set[str] = set()
        while True:
            try:
                return self.compute(output, self.jobs[output], log)
            except DamagedFiles as error:
                damaged = [os.path.relpath(path) for path in error.paths]
                ours = all(path in self.jobs and in_cache(path) for path in damaged)
                if not ours or remade.intersection(damaged):
                    raise
                remade.update(damaged)
                for path in damaged:
                    self._make_with_inputs(path, Path(path).with_suffix(".log"))

    def _attempt(self, output: str, job: Job, log: Path, is_last: bool) -> None:
        # The file gets its name only once the records of its conditions are in place.
        with (
            self.pool.worker(job.guest, fresh=is_last) as worker,
            atomic_path(Path(output)) as new,
        ):
            if job.code[0] == FIT:
                self._fit(worker, output, _request(job, new, log), is_last)
            else:
                worker.call(_request(job, new, log))
            user_files.check_unchanged(job.files)
            if job.guest:
                conditions.record_loaded(output, worker.loaded_code(job))

    def _fit(self, worker: Worker, output: str, request: Request, is_last: bool) -> None:
        try:
            worker.call(request, self.time_limit, self.on_compile)
        except TimeoutError:
            conditions.record_timeout(output, limit := self.time_limit or 0)
            message = (
                f"Passed the time limit of {limit:g} s. Raise `time_limit` to compute it again."
            )
        except WorkerDied as death:
            if not is_last or self.pool.closed:
                raise
            conditions.forget_timeout(output)
            message = f"{death} It was tried twice."
        else:
            conditions.forget_timeout(output)
            return
        cell: FailedCell = {"checksum": None, "status": "failed", "message": message}
        write_json(request.arguments["output"], cell)


def _request(job: Job, output: Path, log: Path) -> Request:
    # A guest may change its process's working folder.
    place = Path.absolute if job.guest else Path
    paths = {"output": output, **{name: Path(path) for name, path in job.inputs.items()}}
    arguments = {**{name: place(path) for name, path in paths.items()}, **job.arguments}
    return Request(job.code, arguments, place(log), fingerprint(*job.code).digest)

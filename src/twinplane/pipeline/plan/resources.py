"""What a job asks of a cluster. Requests follow the cost estimate, and double on every retry."""

from collections.abc import Iterable, Mapping
from math import ceil
from pathlib import Path
from typing import Any

from twinplane.pipeline.cost.estimate import (
    Cost,
    cell_cost,
    is_measured,
    preparation_cost,
    split_size,
)
from twinplane.pipeline.cost.shape import Shape
from twinplane.pipeline.plan.jobs import FIT, Job, Plan
from twinplane.pipeline.plan.table_folders import recorded_content

WORKER_MB = 1000  # Snakemake and one worker, with their libraries loaded
MEMORY_MARGIN = 1.5
START_SECONDS = 60  # to plan the study again, and perhaps to compile the solvers
TIME_MARGIN = 3  # for a slower node, and for data on which a solver needs more steps
UNKNOWN_SECONDS = 60  # the least for code whose speed was never measured
GUESSED_COLUMNS = 20  # of a table that has not been read yet


class Requests:
    """For the files of one plan."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._shapes = plan, dict[str, Shape]()

    def of(self, job: Job) -> Cost:
        return request_of(job, self._shape(job.table), self._plan.config)

    def unread_tables(self) -> list[str]:
        return [table for table in self._plan.tables.values() if not self._is_known(table)]

    def _is_known(self, table: str) -> bool:
        if table not in self._shapes and (content := recorded_content(Path(table).parent)):
            self._shapes[table] = Shape(**content["shape"])
        return table in self._shapes

    def _shape(self, table: str) -> Shape:
        if self._is_known(table):
            return self._shapes[table]
        values = self._plan.jobs[table].arguments["source"].size_hint()
        return Shape(max(values // GUESSED_COLUMNS, 10), GUESSED_COLUMNS)


def request_of(job: Job, shape: Shape, config: Mapping[str, Any]) -> Cost:
    """For one job, without what its job needs to start."""
    size, is_cell = split_size(shape, config), job.code[0] == FIT
    cost = cell_cost(job.arguments, size, config["folds"]) if is_cell else preparation_cost(size)
    seconds, limit = cost.seconds * TIME_MARGIN, config["time_limit"] if is_cell else None
    is_unknown = not is_measured(job.arguments) if is_cell else job.guest
    if is_unknown:
        seconds = limit or max(seconds, UNKNOWN_SECONDS)
    return Cost(min(seconds, limit or seconds), cost.megabytes * MEMORY_MARGIN)


def memory_mb(request: Cost, attempt: int) -> int:
    return ceil(WORKER_MB + request.megabytes) * 2 ** (attempt - 1)


def minutes(requests: Iterable[Cost], attempt: int) -> int:
    """For one job, whose jobs run one after another."""
    return ceil((START_SECONDS + sum(each.seconds for each in requests)) / 60) * 2 ** (attempt - 1)

"""What a whole study of one table costs on two cores: its cells, audit, report and winner."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from twinplane.pipeline.cost.estimate import (
    COPIES,
    SECONDS_A_VALUE,
    Classifier,
    Cost,
    cell_cost,
    fit_cost,
    preparation_cost,
    split_size,
)
from twinplane.pipeline.cost.shape import Shape

CORES = 2
FIXED_SECONDS = 20  # to start the workers, and to draw the report
FIXED_MEGABYTES = 1000  # the processes, with their libraries loaded
READINGS = 3  # of the file: to plan, for the study, and for the winner
SECONDS_A_FIELD_READ = 4e-7
WINNER_FITS = 2  # with one to calibrate it; a small table has twice as many
SMALL_TABLE_ROWS = 10_000
AUDIT_FITS, AUDIT_ROWS, AUDIT_CATEGORIES = 2, 30_000, 100
STORED_COPIES = 1.2  # of each split's matrices, with the rows that noise changed
BYTES_A_STORED_NUMBER = 22

_AUDITOR = {"estimator": "twinplane.TwinForest", "params": {}, "grid": {}}


class Estimate(NamedTuple):
    minutes: float
    memory_mb: float
    disk_mb: float

    def is_within(self, limits: "Estimate") -> bool:
        return all(need <= limit for need, limit in zip(self, limits, strict=True))


def estimate(shape: Shape, config: Mapping[str, Any]) -> Estimate:
    """``config`` is resolved, and its protocol a holdout."""
    size, repeats, settings = split_size(shape, config), config["repeats"], len(config["noise"])
    cells = [cell_cost(entry, size, config["folds"]) for entry in config["classifiers"]]
    seconds = [min(cell.seconds, config["time_limit"] or cell.seconds) for cell in cells]
    jobs = [*seconds * settings, *[preparation_cost(size).seconds] * (1 + settings)]
    audited = min(size.train_rows + size.test_rows, AUDIT_ROWS)
    audit = fit_cost(_AUDITOR, audited, shape.columns(audited, AUDIT_CATEGORIES), shape.classes)
    audit_seconds = AUDIT_FITS * audit.seconds * config["audit"]
    work = max((repeats * sum(jobs) + audit_seconds) / CORES, *seconds, audit_seconds)
    # Any of them may win.
    winners = [winner_cost(shape, config, entry) for entry in config["classifiers"]]
    reading = READINGS * shape.rows * (shape.numbers + len(shape.levels)) * SECONDS_A_FIELD_READ
    stored = size.values * 8 * STORED_COPIES
    stored += settings * len(cells) * size.decision_values * BYTES_A_STORED_NUMBER
    busiest = [CORES * cost.megabytes for cost in cells] + [cost.megabytes for cost in winners]
    return Estimate(
        (FIXED_SECONDS + reading + work + max(cost.seconds for cost in winners)) / 60,
        FIXED_MEGABYTES + max(busiest),
        repeats * stored / 1e6,
    )


def winner_cost(shape: Shape, config: Mapping[str, Any], entry: Classifier) -> Cost:
    limit = config["winner_rows"]
    limit = limit.get(entry["name"]) if isinstance(limit, Mapping) else limit
    rows = min(shape.rows, limit or shape.rows)
    columns = shape.columns(rows, config["max_categories"])
    fit = fit_cost(entry, rows, columns, shape.classes)
    small = fit_cost(entry, min(rows, SMALL_TABLE_ROWS), columns, shape.classes)
    seconds = WINNER_FITS * (fit.seconds + small.seconds + rows * columns * SECONDS_A_VALUE)
    return Cost(seconds, fit.megabytes + rows * columns * 8 * COPIES / 1e6)

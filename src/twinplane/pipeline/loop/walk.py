"""Make the files of a plan that are missing, one kind after another."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from twinplane.errors import UserError
from twinplane.pipeline.execution.console import Console
from twinplane.pipeline.execution.pool import Pool
from twinplane.pipeline.locations import STUDY_FILES
from twinplane.pipeline.stages import outdated
from twinplane.pipeline.study import Study

# The report and the winner both follow from the statistics, and not from each other.
FOLLOWS = {"statistics": "aggregate", "report": "statistics", "winner": "statistics"}


def walk(study: Study, pool: Pool, console: Console, cores: int, report: bool) -> None:
    """Raises UserError for the first job that fails. What was finished by then stays cached."""
    stages = [stage for stage in study.plan.stamps if report or stage != "report"]
    rounds = missing_files(study)
    stale = stale_stages(study, stages)
    if stale:
        study.claim()
    study.cache_lock.release()
    total, done = sum(map(len, rounds)) + len(stale), count(1)

    def make(file: str) -> None:
        with _blaming(study.plan.jobs[file].title):
            study.make(file, Path(file).with_suffix(".log"))

    console.start()
    with ThreadPoolExecutor(cores) as threads:
        try:
            for files in rounds:
                for future in as_completed([threads.submit(make, file) for file in files]):
                    future.result()
                    console.show_progress(next(done), total)
        except BaseException:
            threads.shutdown(wait=False, cancel_futures=True)
            pool.close()
            raise
    for stage in stale:
        with _blaming(stage):
            study.run_stage(stage, Path(study.plan.folder, "logs", f"{stage}.log"))
        console.show_progress(next(done), total)
    outdated.discard_if_replaced(study.plan, stages)


def missing_files(study: Study) -> list[list[str]]:
    """In rounds, each of which needs only those before it. A cached cell needs no noisy split."""
    plan = study.plan
    noisy = dict.fromkeys(cell.noisy for cell in plan.cells if cell.file in study.missing)
    splits = [split for each in plan.splits.values() for split in each]
    kinds = (plan.tables.values(), splits, noisy, [*plan.audits.values(), *plan.cell_files])
    return [[file for file in files if file in study.missing] for files in kinds]


def stale_stages(study: Study, stages: list[str]) -> list[str]:
    """By Snakemake's rule: a file is gone, or what the stage reads is missing or newer."""
    plan, stale = study.plan, list[str]()
    for stage in stages:
        earlier = FOLLOWS.get(stage)
        inputs = [plan.stamps[earlier]] if earlier else [*plan.cell_files, *plan.data_files]
        outputs = [] if stage == "winner" else STUDY_FILES[stage]  # a study may have no model
        if (
            earlier in stale
            or not study.is_current(stage)
            or not all(Path(plan.folder, name).exists() for name in outputs)
            or study.missing.intersection(inputs)
            or max(map(_written_at, inputs)) > _written_at(plan.stamps[stage])
        ):
            stale.append(stage)
    return stale


def _written_at(file: str) -> int:
    return Path(file).stat().st_mtime_ns


@contextmanager
def _blaming(title: str) -> Iterator[None]:
    try:
        yield
    except (UserError, OSError) as error:
        raise UserError(f"{title}: {error}") from None

"""Set aside the outputs of another config or code, so that a failed run cannot pass them off."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from twinplane.pipeline.locations import OUTDATED, STUDY_FILES
from twinplane.pipeline.plan.jobs import Plan


def set_aside(plan: Plan) -> None:
    folder = Path(plan.folder)
    stale = [stage for stage in STUDY_FILES if not has_stamp(plan, stage)]
    names = [name for stage in stale for name in STUDY_FILES[stage] if (folder / name).exists()]
    for stage in stale:
        shutil.rmtree(folder / ".keys" / stage, ignore_errors=True)
    if any((folder / OUTDATED / name).exists() for name in names):
        _discard(plan)  # never a mixture of two runs
    for name in names:
        (folder / OUTDATED).mkdir(exist_ok=True)
        (folder / name).rename(folder / OUTDATED / name)


def discard_if_replaced(plan: Plan, stages: Iterable[str]) -> None:
    if all(has_stamp(plan, stage) for stage in stages):
        _discard(plan)


def has_stamp(plan: Plan, stage: str) -> bool:
    """A stage that the config has turned off has none."""
    return stage in plan.stamps and Path(plan.stamps[stage]).exists()


def _discard(plan: Plan) -> None:
    shutil.rmtree(Path(plan.folder, OUTDATED), ignore_errors=True)

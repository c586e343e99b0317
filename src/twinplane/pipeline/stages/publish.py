"""The folder that is worth committing: a study's main results, and all that a rerun needs."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from twinplane.errors import UserError
from twinplane.files import PARTIAL_PREFIX
from twinplane.pipeline.plan.jobs import Plan
from twinplane.pipeline.plan.user_files import check_unchanged
from twinplane.pipeline.stages.bundle.contents import Bundle
from twinplane.pipeline.stages.bundle.local_paths import path_remover, respelled
from twinplane.pipeline.stages.bundle.rerun import add_rerun_files
from twinplane.report.build import main_files
from twinplane.results.storage import PUBLISHED_RESULTS_FILE, load_results, published_results

RESULT_FILES = ("report.html", "scores.csv", "statistics.json", "provenance.json")
_TEXTS = (".html", ".csv", ".json", ".md", ".tex")


def publish(destination: Path, plan: Plan, given: Mapping[str, Any]) -> None:
    """``given`` is the config as the user wrote it, with the defaults."""
    folder, bundle = Path(plan.folder), Bundle()
    for file in (*(folder / name for name in RESULT_FILES), *main_files(folder)):
        bundle.add_own(file.relative_to(folder).as_posix(), file)
    bundle.add_own(PUBLISHED_RESULTS_FILE, "")  # so that no table takes the name meanwhile
    add_rerun_files(bundle, plan, given)
    respell = path_remover(bundle, plan)
    bundle.add_own(
        PUBLISHED_RESULTS_FILE, published_results(respelled(load_results(folder), respell))
    )
    for name, content in bundle.own.items():
        if isinstance(content, Path) and content.suffix in _TEXTS:
            bundle.add_own(name, respell(content.read_bytes().decode()))
    for users in bundle.users.values():
        if users.source.resolve().is_relative_to(destination.resolve()):
            raise UserError(
                f"Publishing replaces {destination}, and {users.reader} reads {users.source.name} "
                "in there. Move that file out."
            )
    with _replacing(destination) as new:
        bundle.write(new, with_data=plan.config.get("publish_data", False))
        check_unchanged({n: c for job in plan.jobs.values() for n, c in job.files.items()})


@contextmanager
def _replacing(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of ``folder`` only if the block succeeds."""
    work = folder.with_name(PARTIAL_PREFIX + folder.name)
    new, old = work / "new", work / "old"

    def tidy() -> None:
        if old.exists() and not folder.exists():
            old.rename(folder)
        shutil.rmtree(work, ignore_errors=True)

    tidy()  # after a process that was killed
    try:
        new.mkdir(parents=True)
        yield new
        if folder.is_symlink():  # to a folder of the user's, which may hold more than we wrote
            shutil.copytree(new, folder, dirs_exist_ok=True)
            return
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
    finally:
        tidy()

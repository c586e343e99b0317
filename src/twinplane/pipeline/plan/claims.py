"""Which cached files are in use, by any study of any project that shares the cache.

A run writes its claim before its first job, so that the claim also covers a study that is still
running, was interrupted or failed. The claim's recipes tell the next run what has changed.
"""

import os
import weakref
from contextlib import suppress
from pathlib import Path

from twinplane.files import DamagedFiles, decoding, read_json, write_json, write_text
from twinplane.pipeline.locations import CACHE, OUTDATED, RESULTS
from twinplane.pipeline.plan.jobs import Plan, Recipes
from twinplane.pipeline.plan.keys import key_of
from twinplane.results.storage import load_results

CLAIM = ".keys/claim.json"
PROJECTS, LOCK = Path(CACHE, ".projects"), Path(CACHE, ".lock")


def write_claim(plan: Plan) -> None:
    claim = {"recipes": plan.recipes, "cache": plan.files_to_keep}
    write_json(Path(plan.folder, CLAIM), claim, indent=None)
    # Relative, so that a project moved or copied with its cache still points to itself.
    results = os.path.relpath(Path(RESULTS).resolve(), Path(CACHE).resolve())
    write_text(PROJECTS / key_of(results), results)


def last_recipes(folder: str) -> Recipes | None:
    with suppress(DamagedFiles):
        return read_json(Path(folder, CLAIM)).get("recipes")
    return None


def claimed_files() -> set[str]:
    others = [Path(CACHE).resolve() / each.read_text("utf-8") for each in PROJECTS.glob("[!.]*")]
    claimed: set[str] = set()
    for results in {folder.resolve() for folder in (Path(RESULTS), *others)}:
        for claim in results.glob(f"*/{CLAIM}"):
            with decoding(claim):
                claimed.update(read_json(claim)["cache"])
        for study in results.glob("*/"):
            finished = (f for f in (study, study / OUTDATED) if (f / "results.json").exists())
            if latest := next(finished, None):
                claimed.update(load_results(latest)["cache"])
    return claimed


class CacheLock:
    """Keeps pruning away from the time between a run's look at the cache and its claim."""

    def __init__(self) -> None:
        self._descriptor: int | None = None
        with suppress(OSError):  # there is no cache yet, or a read-only one
            self._descriptor = os.open(LOCK, os.O_RDWR | os.O_CREAT, 0o666)
            weakref.finalize(self, os.close, self._descriptor)

    def share(self) -> None:
        self._set("LOCK_SH")

    def take(self) -> None:
        self.release()
        self._set("LOCK_EX")

    def release(self) -> None:
        self._set("LOCK_UN")

    def _set(self, operation: str) -> None:
        import fcntl  # only now, so that Windows gets as far as ``check_system``

        if self._descriptor is not None:
            with suppress(OSError):  # some cluster file systems have no locks
                fcntl.flock(self._descriptor, getattr(fcntl, operation))

"""Take cells out of the cache: those that nothing refers to, or those that failed."""

import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from twinplane.files import PARTIAL_PREFIX, DamagedFiles
from twinplane.pipeline.execution import backups
from twinplane.pipeline.locations import CACHE, GIVEN, RESULTS, RUN_CONFIG
from twinplane.pipeline.plan import conditions
from twinplane.pipeline.plan.claims import claimed_files
from twinplane.results.storage import load_cell

LONGEST_WRITE_SECONDS = 3600


def prune(planned: Iterable[str]) -> str:
    """Keep what any study has claimed, and what the present config would use."""
    wanted = {Path(path) for path in claimed_files().union(planned)}
    # A file keeps its log and its records. A record that only leads on keeps nothing else.
    results = [path for path in wanted if path.suffix in (".parquet", ".npz", ".json")]
    stems = {path.with_suffix("") for path in results}
    wanted |= {Path(conditions.record_of(str(path), conditions.LOADED)) for path in results}
    folders = {folder for path in wanted for folder in path.parents[:2]}
    cells = size = 0
    for path in sorted(Path(CACHE).glob("[!.]*/**/*"), reverse=True):
        with suppress(FileNotFoundError):  # a running study renames its files
            if path.is_dir() or path in wanted or path.with_suffix("") in stems:
                continue
            status = path.stat()
            is_partial = path.name.startswith(PARTIAL_PREFIX)
            if is_partial and time.time() - status.st_mtime < LONGEST_WRITE_SECONDS:
                continue
            path.unlink()
            cells += path.suffix == ".json" and not is_partial
            size += status.st_size
    for folder in sorted(set(Path(CACHE).glob("[!.]*/**/")) - folders, reverse=True):
        with suppress(OSError):  # it is not empty
            folder.rmdir()
    size += _prune_given()
    return f"Removed {cells:,} cells that no study refers to, and freed {size / 1e6:,.1f} MB."


def _prune_given() -> int:
    """The tables and estimators from Python that no config names any more. Returns their size."""
    configs = [*Path(RESULTS).glob(f"*/{RUN_CONFIG}"), *Path().glob("*.yaml")]
    named, size = b"".join(config.read_bytes() for config in configs), 0
    for folder in Path(GIVEN).glob("*/"):
        is_old = time.time() - folder.stat().st_mtime > LONGEST_WRITE_SECONDS
        if is_old and folder.name.encode() not in named:
            size += sum(file.stat().st_size for file in folder.iterdir())
            shutil.rmtree(folder)
    return size


def forget_failed(cells: list[str]) -> str:
    for cell in cells:
        if not Path(cell).exists():
            backups.restore(cell)
    backups.discard(cells)
    failed = [cell for cell in cells if Path(cell).exists() and _has_failed(Path(cell))]
    for cell in failed:
        Path(cell).unlink()
        conditions.forget_timeout(cell)
    return f"Forgot {len(failed):,} failed cells. The next run computes them."


def _has_failed(cell: Path) -> bool:
    try:
        return load_cell(cell)["status"] == "failed"
    except DamagedFiles:
        return True

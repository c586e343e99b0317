"""What a cached file's key could not know beforehand, kept in small records beside the cells.

A file stands only while the code that its job loaded is unchanged, and a cell that ran out of time
only for limits no longer than its own. Where a file does not stand, the next to try is named after
it and after what has changed. So nothing is overwritten, and undoing an edit finds the old file.
"""

from dataclasses import asdict
from math import inf
from pathlib import Path

from twinplane.files import DamagedFiles, decoding, write_json, write_text
from twinplane.pipeline.plan.causes import code_changes
from twinplane.pipeline.plan.jobs import Job
from twinplane.pipeline.plan.keys import key_of
from twinplane.pipeline.plan.loaded_code import LoadedCode, outdated

TIMEOUT, LOADED = SUFFIXES = ".timeout", ".loaded"


def record_timeout(cell: str, limit: float) -> None:
    write_text(Path(record_of(cell, TIMEOUT)), str(limit))


def forget_timeout(cell: str) -> None:
    Path(record_of(cell, TIMEOUT)).unlink(missing_ok=True)


def record_loaded(file: str, loaded: LoadedCode) -> None:
    write_json(Path(record_of(file, LOADED)), asdict(loaded), indent=None)


def record_of(file: str, suffix: str) -> str:
    """A noisy split's record lies with the cells too: they rest on it, and may outlive it."""
    folder, _, name = file.rsplit("/", 2)
    return f"{folder}/cells/{name.rpartition('.')[0]}{suffix}"


def first_valid_file(
    file: str, job: Job, time_limit: float | None, listed: set[str]
) -> tuple[str, list[str], list[str]]:
    """That file, those passed over, and why the last was. ``listed`` has the files that exist."""
    passed_over: list[str] = []
    reasons: list[str] = []
    while objection := _objection(file, job, time_limit, listed):
        passed_over.append(file)
        present, reasons = objection
        stem, _, suffix = file.rpartition(".")
        key = key_of(stem.rpartition("/")[2], present)
        file = f"{stem[: -len(key)]}{key}.{suffix}"
    return file, passed_over, reasons


def is_valid(file: str, job: Job, time_limit: float | None) -> bool:
    paths = [file, *(record_of(file, suffix) for suffix in SUFFIXES)]
    return not _objection(file, job, time_limit, {p for p in paths if Path(p).exists()})


def _objection(
    file: str, job: Job, time_limit: float | None, listed: set[str]
) -> tuple[object, list[str]] | None:
    """What is different now, as data for the next key and in words."""
    try:
        if job.guest and ((record := record_of(file, LOADED)) in listed or file in listed):
            then = LoadedCode.read(Path(record))
            if (now := outdated(then, job)) != LoadedCode():
                versions = then.libraries | then.packages, now.libraries | now.packages
                return asdict(now), code_changes([*now.modules, *now.files], *versions)
        if (record := record_of(file, TIMEOUT)) in listed:
            with decoding(Path(record)):
                passed = float(Path(record).read_text())
            if passed < (time_limit or inf):
                return passed, [f"`time_limit` is now above {passed:g} s"]
    except DamagedFiles:
        return "damaged", ["a record in the cache is damaged"]
    return None

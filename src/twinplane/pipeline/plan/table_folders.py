"""Where a dataset's table and cells lie.

A table's folder is named after its source, and after the code that reads it. If it turns out to
hold the same content as an earlier one, it points to that one's cells. So a cell outlives any
change to a file, an option or a reader that leaves the table as it was.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypedDict

from twinplane.files import DamagedFiles, read_json, write_json

CONTENT, SAME_AS = "table.content", "table.same-as"


class Content(TypedDict):
    """What planning may know of a table without opening it."""

    value: str  # a digest of all that a cell can see
    checksum: str
    classes: list[str]
    sizes: list[int]  # of the strata
    shape: dict[str, Any]  # the fields of a Shape


def cells_folder(own: Path, read_now: Callable[[], None] | None) -> Path:
    """``read_now`` makes the table; it is None where this process may only look at records."""
    if earlier := _recorded(own / SAME_AS):
        return own.with_name(earlier)
    if read_now is None or (own / "splits").exists():
        return own
    namesakes = own.parent.glob(f"{own.name.rpartition('-')[0]}-*/splits")
    if not (earlier_folders := sorted(splits.parent for splits in namesakes)):
        return own  # nothing could be reused, so the table can wait for its job
    if not _recorded(own / CONTENT):
        read_now()
    content = _recorded(own / CONTENT)
    for folder in earlier_folders:
        if content and _recorded(folder / CONTENT) == content:
            with suppress(OSError):  # a dry run may look at a read-only cache
                write_json(own / SAME_AS, {"value": folder.name})
            return folder
    return own


def record_content(folder: Path, content: Content) -> None:
    write_json(folder / CONTENT, content)


def content_of(own: Path, read_now: Callable[[], None]) -> Content | None:
    """None if the table cannot be made now."""
    if not _recorded(own / CONTENT):
        read_now()
    return recorded_content(own)


def recorded_content(own: Path) -> Content | None:
    return read_json(own / CONTENT) if _recorded(own / CONTENT) else None


def _recorded(path: Path) -> str | None:
    with suppress(DamagedFiles):
        return read_json(path).get("value")
    return None

"""Second copies of the cells that cluster jobs compute, kept until the study is aggregated.

When one member of a group fails, Snakemake deletes the outputs of all, and runs them all again.
"""

import shutil
from collections.abc import Iterable
from pathlib import Path

from twinplane.files import atomic_path
from twinplane.pipeline.locations import files_in

SPARE, KILLS = ".spare", ".kills"


def keep(cell: str) -> None:
    _copy(Path(cell), Path(cell).with_suffix(SPARE))


def restore(cell: str) -> bool:
    if found := (spare := Path(cell).with_suffix(SPARE)).exists():
        _copy(spare, Path(cell))
    return found


def count_kill(cell: str) -> int:
    """Note that a cluster job was killed at this cell, and say how many have been."""
    with Path(cell).with_suffix(KILLS).open("ab") as tally:
        tally.write(b"|")
        return tally.tell()


def discard(cells: Iterable[str]) -> None:
    stems = {cell.removesuffix(".json") for cell in cells}
    for file in files_in({stem.rpartition("/")[0] for stem in stems}):
        if file.endswith((SPARE, KILLS)) and file.rpartition(".")[0] in stems:
            Path(file).unlink(missing_ok=True)


def _copy(source: Path, destination: Path) -> None:
    with atomic_path(destination) as partial:
        shutil.copyfile(source, partial)

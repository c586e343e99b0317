"""Find a finished study by its folder, or by the name under which it was published."""

from pathlib import Path

from twinplane.errors import UserError, did_you_mean
from twinplane.pipeline.locations import HOME, PUBLISHED, RESULTS
from twinplane.results.storage import results_file

TOO_OLD = (
    "Its results are too old to show which splits and noise they saw. Have its author run that "
    "study again with this version of twinplane, and `publish` it if this is a published copy."
)


def possible_folders(place: str | Path) -> list[Path]:
    """The folder itself, then this project's published study of that name, then the shipped one."""
    given = Path(place).expanduser()
    return [given, *(shelf / given for shelf in _shelves(given))]


def find_study(place: str | Path) -> Path:
    """A refusal gives only the reason. The caller says what could not be done."""
    given, *_ = folders = possible_folders(place)
    for folder in folders:
        if results_file(folder).is_file():
            return folder
    if any((folder / "statistics.json").is_file() for folder in folders):
        raise UserError(TOO_OLD)
    nearby = list(given.glob(f"{RESULTS}/*/results.json"))
    nearby += [file] if (file := Path(RESULTS, given, "results.json")).is_file() else []
    if given.is_file() or nearby:
        folder = (given if given.is_file() else min(nearby)).parent
        raise UserError(f"Name the folder that has the study's results, such as {folder}.")
    if given.is_dir():
        raise UserError("That folder has no results.json. Let its study finish first.")
    names = {f.parent.name for shelf in _shelves(given) for f in shelf.glob("*/results.json*")}
    reason = "There is no such published study or folder."
    raise UserError(reason + did_you_mean(str(place), sorted(names)))


def _shelves(given: Path) -> list[Path]:
    return [Path(PUBLISHED), HOME / PUBLISHED] if len(given.parts) == 1 else []

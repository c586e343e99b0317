"""What every command asks before it writes: can it, and would anything be lost?"""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import yaml

from twinplane.errors import UserError
from twinplane.pipeline.given_config import named_files
from twinplane.pipeline.locations import OUTDATED, STUDY_FILES
from twinplane.results.storage import PUBLISHED_RESULTS_FILE, RESULTS_FILE

_MARKS_OF_A_STUDY = (".keys", RESULTS_FILE, PUBLISHED_RESULTS_FILE)
_KEPT_BY_A_STUDY = {*_MARKS_OF_A_STUDY, OUTDATED, "logs"}.union(*STUDY_FILES.values())


def check_output(out: Path, inputs: Mapping[Path, str], cure: str = "Change --out.") -> None:
    """``inputs`` says what each file is to the command, such as "the table to audit"."""
    # As it will be once its folders are made; and where it leads, if it is a link.
    place, target = Path(os.path.realpath(out.parent), out.name), Path(os.path.realpath(out))
    if target.exists() and not target.is_file():
        kind = "a folder" if target.is_dir() else "a device or a pipe"
        raise UserError(f"{out} is not a file: it is {kind}. {cure}")
    for file, role in (*inputs.items(), *_read_by_projects([Path.cwd(), *target.parents])):
        if target.exists() and file.exists() and target.samefile(file):
            raise UserError(f"{out} is {role}, and would be overwritten. {cure}")
    if study := _owning_study(place) or _owning_study(target):
        raise UserError(f"{out} is among the files of the study in {study}. {cure}")
    folder = next(parent for parent in place.parents if parent.exists())
    if not folder.is_dir():
        raise UserError(f"{out} cannot be written: the file {folder} is in the way. {cure}")
    if not os.access(folder, os.W_OK):
        raise UserError(f"{out} cannot be written: {folder} is read-only. {cure}")


def _owning_study(file: Path) -> Path | None:
    for folder in file.parents:
        is_kept = file.relative_to(folder).parts[0].casefold() in _KEPT_BY_A_STUDY
        if is_kept and any((folder / mark).exists() for mark in _MARKS_OF_A_STUDY):
            return folder
    return None


def _read_by_projects(folders: list[Path]) -> Iterator[tuple[Path, str]]:
    for config in (folder / "config.yaml" for folder in folders):
        with suppress(OSError, yaml.YAMLError):  # most folders are no project
            for name, _ in named_files(yaml.safe_load(config.read_bytes())):
                yield config.parent / os.path.expanduser(name), f"a file that {config} names"  # noqa: PTH111

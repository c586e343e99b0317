"""The user's files and the packages that a script used, from its driver's notes in the journal.

A note is a word, a tab and a path: ``read`` or ``wrote`` a file, or searched a ``folder``. Octave
cannot tell what it read, and compiled code tells nobody. So files that the code names count too.
"""

import os
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from twinplane.evaluation.scripts.interpreters import Interpreter, script_file
from twinplane.evaluation.scripts.languages import MATLAB, OCTAVE
from twinplane.files import file_checksum
from twinplane.pipeline.locations import PACKAGE_FOLDER

EDITED = "edited while it ran"
_SOURCES = (".m", ".r", ".py")
_SYSTEM = ("/dev", "/etc", "/lib", "/proc", "/run", "/sys", "/usr", "/var", "/System", "/Library")
_COMMENT = re.compile(r"^\s*[#%].*", re.MULTILINE)
_QUOTED = re.compile(r"""(?=['"]([^'"\n]{1,200})['"])""")  # a quote may also be a transposition


def script_reads(
    script: str, interpreter: Interpreter, settings: str, notes: Iterable[str], since: int
) -> tuple[dict[str, str], dict[str, str]]:
    """Checksums by path, and versions by package. ``settings`` may name a file or a function."""
    main = script_file(script)
    told: dict[str, set[Path]] = {"read": {main}, "wrote": set(), "folder": set()}
    packages: set[str] = set()
    for word, _, name in (note.partition("\t") for note in notes):
        path = _plain(main.parent / name)
        if installed := interpreter.packages_at(path):
            packages.update(installed)
        elif word in told and _is_users(path, main.parent):
            told[word].add(path)
    calls_by_name = interpreter.language in (OCTAVE, MATLAB)
    used = _with_named_files(told["read"], settings, [main.parent, *told["folder"]], calls_by_name)
    checksums = {}
    for file in sorted(used - told["wrote"] - {main}):
        if not since <= file.stat().st_mtime_ns <= time.time_ns():
            checksums[os.path.relpath(file)] = file_checksum(file)
        elif file.suffix.lower() in _SOURCES:  # any other is taken for the script's own output
            checksums[os.path.relpath(file)] = EDITED
    return checksums, {name: interpreter.version_of(name) for name in sorted(packages)}


def _with_named_files(
    read: set[Path], settings: str, folders: list[Path], calls_by_name: bool
) -> set[Path]:
    functions = [file for folder in folders for file in _functions_in(folder)] * calls_by_name
    used: set[Path] = set()

    def named_in(text: str) -> Iterator[Path]:
        words = set(re.findall(r"\w+", text))
        yield from (file for file in functions if file.stem in words)
        names = set(_QUOTED.findall(text))
        if calls_by_name:  # as in: load weights
            names |= {f"{name}.mat" for name in names | words} | {
                *re.findall(r"load +(\S+?);?\s", text)
            }
        yield from (_plain(folder / name) for folder in folders for name in names)

    pending = [*read, *named_in(settings)]
    while pending:
        if (file := pending.pop()) not in used and os.path.isfile(file):  # noqa: PTH113 (any text)
            used.add(file)
            if file.suffix.lower() in _SOURCES:
                code = _COMMENT.sub("", file.read_text("utf-8", "replace"))
                pending += [each for each in named_in(code) if _is_users(each, folders[0])]
    return used


def _functions_in(folder: Path) -> Iterator[Path]:
    for file in folder.glob("*"):
        if file.is_dir() and (file.name == "private" or file.name[0] in "+@"):
            yield from _functions_in(file)
        elif file.suffix in (".m", ".p", ".oct") or file.suffix.startswith(".mex"):
            yield file


def _is_users(path: Path, script_folder: Path) -> bool:
    if path.is_relative_to(PACKAGE_FOLDER) or {"__pycache__", "site-packages"} & set(path.parts):
        return False
    if path.is_relative_to(Path.cwd()) or path.is_relative_to(script_folder):
        return True
    is_hidden = any(part.startswith(".") for part in path.parts)  # such as a cache of fonts
    return not is_hidden and not any(map(path.is_relative_to, _SYSTEM))


def _plain(path: Path) -> Path:
    return Path(os.path.normpath(path))

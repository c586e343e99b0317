"""The code that a job really loaded, named so that it can be found again in a moved project."""

import os
import sys
import sysconfig
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from twinplane.evaluation.scripts.interpreters import find_interpreter
from twinplane.files import decoding, file_checksum, read_json
from twinplane.fingerprint import PACKAGE, file_digest
from twinplane.libraries import installers_of, version_of
from twinplane.pipeline.locations import PACKAGE_FOLDER
from twinplane.pipeline.plan.jobs import Job
from twinplane.pipeline.plan.keys import PLUMBING
from twinplane.pipeline.plan.script_reads import EDITED, script_reads
from twinplane.pipeline.plan.user_files import checksums, stamp_of

# They only list the models, and a model that is used is loaded from its own file.
_INDEXES = {PACKAGE_FOLDER / "__init__.py", PACKAGE_FOLDER / "models" / "registry.py"}
_STANDARD_LIBRARY = {Path(sysconfig.get_path(name)) for name in ("stdlib", "platstdlib")}
_STANDARD_LIBRARY |= {folder / "lib-dynload" for folder in _STANDARD_LIBRARY}


@dataclass
class LoadedCode:
    modules: dict[str, str] = field(default_factory=dict)  # digests by portable name
    libraries: dict[str, str] = field(default_factory=dict)  # versions by distribution
    files: dict[str, str] = field(default_factory=dict)  # a script's: checksums by path
    packages: dict[str, str] = field(default_factory=dict)  # its interpreter's: versions by name

    def add(self, file: Path, stamp: tuple[int, int]) -> None:
        """Count a file that had this date and size when it was loaded."""
        root = max(filter(file.is_relative_to, _roots()), key=lambda r: len(r.parts), default=None)
        if root in _STANDARD_LIBRARY or file in _INDEXES:
            return
        top = file.relative_to(root).parts[0].partition(".")[0] if root else None
        if root and top and top != PACKAGE and (installers := _installers(root, top)):
            if top not in PLUMBING:
                self.libraries |= {name: version_of(name) for name in installers}
        elif file.is_file():
            digest = _digest(file) if stamp_of(file) == stamp else EDITED
            self.modules[_portable_name(file)] = digest

    def add_script(self, job: Job, notes: Iterable[str], since: int) -> None:
        """Count what the job's script, if it has one, has used since that time."""
        if script := job.arguments.get("script"):
            settings = repr([job.arguments["params"], job.arguments["grid"]])
            found = script["script"], find_interpreter(**script), settings
            self.files, self.packages = script_reads(*found, notes, since)

    @classmethod
    def read(cls, record: Path) -> "LoadedCode":
        stored = read_json(record)
        with decoding(record):
            parts = (dict(stored.get(name, {})) for name in ("files", "packages"))
            return cls(dict(stored["modules"]), dict(stored["libraries"]), *parts)


def outdated(then: LoadedCode, job: Job) -> LoadedCode:
    """Whatever the job loaded that is no longer as recorded, as it is now."""

    def changed(recorded: Mapping[str, str], present: Callable[[str], str]) -> dict[str, str]:
        return {name: now for name in recorded if (now := present(name)) != recorded[name]}

    script = job.arguments.get("script")
    return LoadedCode(
        changed(then.modules, _current_digest),
        changed(then.libraries, version_of),
        changed(then.files, _current_checksum),
        changed(then.packages, partial(_package_version, *script.values())) if script else {},
    )


def _current_checksum(name: str) -> str:
    return checksums([Path(name)])[name] if Path(name).is_file() else "absent"


@cache
def _package_version(script: str, interpreter: str | None, package: str) -> str:
    return find_interpreter(script, interpreter).version_of(package)


@cache
def _current_digest(name: str) -> str:
    return _digest(file) if (file := locate(name)) else "absent"


def _digest(file: Path) -> str:
    try:
        return file_digest(file)
    except (SyntaxError, ValueError):  # a cell may have failed for that very reason
        return file_checksum(file)


def _portable_name(file: Path) -> str:
    """Its path from a folder on the import path, or else from the working folder."""
    names = [file.relative_to(root).as_posix() for root in _roots() if file.is_relative_to(root)]
    names = [*sorted(names, key=len), os.path.relpath(file)]
    return next((n for n in names if (found := locate(n)) and found.samefile(file)), str(file))


def locate(name: str) -> Path | None:
    roots = [Path()] if name.startswith("../") else _roots()
    return next((root / name for root in roots if (root / name).is_file()), None)


@cache
def _roots() -> list[Path]:
    return [*(Path(entry).absolute() for entry in sys.path), PACKAGE_FOLDER.parent]


@cache
def _installers(root: Path, top: str) -> list[str]:
    return list(installers_of(root, top))

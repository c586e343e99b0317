"""Find a script's interpreter, and say what of it decides a result. Planning imports this."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from email import message_from_bytes
from functools import cache
from importlib import metadata
from itertools import product
from pathlib import Path

from twinplane.errors import UserError, did_you_mean
from twinplane.evaluation.scripts.languages import ANSWER, DRIVERS, PYTHON, Language, language_of
from twinplane.evaluation.scripts.python_imports import imported_libraries
from twinplane.evaluation.scripts.warden import supervised
from twinplane.fingerprint import file_digest
from twinplane.libraries import installers_of

SECONDS_TO_ANSWER = 180  # MATLAB starts slowly, above all from a cluster's disks
_OUR_PYTHON_VARIABLES = ("PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV", "TWINPLANE_JOURNAL")


@dataclass(frozen=True)
class Interpreter:
    language: Language
    program: str  # absolute, with links left as they are: a virtual environment's Python is one
    is_this_python: bool = False

    @property
    def version(self) -> str:
        return _ask(self)[0]

    @property
    def import_path(self) -> list[str]:
        """The folders in which it finds its packages."""
        return _ask(self)[1:]

    def libraries(self, files: Iterable[Path]) -> dict[str, str]:
        """The versions of the libraries that these Python files import."""
        return imported_libraries(files, self.import_path) if self.language is PYTHON else {}

    def packages_at(self, path: Path) -> list[str]:
        """The installed packages that a file or folder belongs to."""
        roots = [root for root in map(Path, self.import_path) if root in path.parents]
        if not (root := max(roots, key=lambda root: len(root.parts), default=None)):
            return []
        top = path.relative_to(root).parts[0]
        return _installers(root, top.partition(".")[0]) if self.language is PYTHON else [top]

    def version_of(self, package: str) -> str:
        if self.language is PYTHON:
            installed = metadata.distributions(name=package, path=self.import_path)
            return next((each.version for each in installed), "absent")
        for root, place in product(self.import_path, ("DESCRIPTION", "packinfo/DESCRIPTION")):
            if (file := Path(root, package, place)).is_file():
                return message_from_bytes(file.read_bytes()).get("Version", "unknown")
        return "absent"

    def environment(self) -> dict[str, str]:
        variables = {k: v for k, v in os.environ.items() if k not in _OUR_PYTHON_VARIABLES}
        if self.is_this_python:
            variables["PYTHONPATH"] = os.pathsep.join(str(Path(p).absolute()) for p in sys.path)
        variables["TWINPLANE_NOTES"] = os.environ.get("TWINPLANE_JOURNAL", os.devnull)
        # The order of a set of strings would otherwise differ from one process to the next.
        return variables | {"PYTHONHASHSEED": "0", "TWINPLANE_DRIVERS": str(DRIVERS)}


def script_identity(script: str, interpreter: str | None) -> dict[str, str]:
    """All that decides a script's results besides its own files, as versions by name."""
    found = find_interpreter(script, interpreter)
    name = found.language.name
    identity = {name: found.version, f"twinplane's {name} driver": _driver_digest(found.language)}
    libraries = found.libraries([script_file(script)])
    if found.language is PYTHON and "numpy" not in libraries:
        raise UserError(
            f"{script} gets its rows as NumPy arrays, and {interpreter} has no NumPy. "
            f"Run: {interpreter} -m pip install numpy"
        )
    return identity | {f"{library} for {Path(script).name}": v for library, v in libraries.items()}


def script_file(script: str) -> Path:
    return Path(script).expanduser().absolute()


def find_interpreter(script: str, interpreter: str | None) -> Interpreter:
    """Raises UserError for all that can be known to be wrong without starting it."""
    language = language_of(script, interpreter)
    _check_script(script, language)
    if language is PYTHON and not interpreter:
        return Interpreter(language, sys.executable, is_this_python=True)
    names = [os.path.expanduser(interpreter)] if interpreter else language.programs  # noqa: PTH111
    if program := next(filter(None, map(shutil.which, names)), None):
        return Interpreter(language, str(Path(program).absolute()))
    fault = "is not a program" if Path(names[-1]).exists() else "was not found"
    raise UserError(f"{script} needs {interpreter or names[-1]}, which {fault}. {language.cure}")


def _check_script(script: str, language: Language) -> None:
    file = script_file(script)
    if not file.is_file():
        others = [Path(script).with_name(each.name) for each in file.parent.glob(f"*{file.suffix}")]
        raise UserError(
            f"There is no script {script}. Paths are relative to the working folder."
            f"{did_you_mean(script, sorted(others))}"
        )
    if not language.can_name_function(file.stem):
        raise UserError(
            f"{script} must define a function named after the file, and no {language.name} "
            f"function can be called {file.stem!r}. Rename both, to a name like my_method."
        )


@cache
def _installers(root: Path, top: str) -> list[str]:
    return list(installers_of(root, top))


@cache
def _ask(interpreter: Interpreter) -> list[str]:
    language, program = interpreter.language, interpreter.program
    with tempfile.TemporaryFile() as output:
        command = [program, *language.describe]
        try:
            with supervised(command, interpreter.environment(), output=output) as process:
                process.wait(SECONDS_TO_ANSWER)
        except subprocess.TimeoutExpired:
            raise UserError(
                f"{program} did not tell its version within {SECONDS_TO_ANSWER} s. {language.cure}"
            ) from None
        output.seek(0)
        lines = os.fsdecode(output.read()).strip().splitlines()
    if answer := [line.removeprefix(ANSWER) for line in lines if line.startswith(ANSWER)]:
        return answer
    said = f" It said: {lines[0][:200]!r}." if lines else ""
    raise UserError(f"{program} does not run as {language.name}.{said} {language.cure}")


@cache
def _driver_digest(language: Language) -> str:
    files = sorted(file for pattern in language.drivers for file in DRIVERS.glob(pattern))
    code = [_without_comments(file) for file in files]
    return hashlib.sha256(repr(code).encode()).hexdigest()[:16]


def _without_comments(driver: Path) -> list[str]:
    if driver.suffix == ".py":
        return [file_digest(driver)]
    lines = map(str.strip, driver.read_text("utf-8").splitlines())
    return [line for line in lines if line and not line.startswith(("%", "#"))]

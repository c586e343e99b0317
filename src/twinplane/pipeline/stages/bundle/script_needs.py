"""What a study's scripts need of a stranger's machine: interpreters, and Python's libraries."""

import sys
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from twinplane.evaluation.scripts.interpreters import Interpreter, find_interpreter
from twinplane.evaluation.scripts.languages import MATLAB, PYTHON
from twinplane.pipeline.plan.jobs import Plan
from twinplane.pipeline.stages.bundle.places import absolute, inside
from twinplane.pipeline.stages.bundle.user_modules import loaded_by_classifier


@dataclass
class Need:
    interpreter: Interpreter
    portable: str | None  # what the bundle's config gives as `interpreter`
    classifiers: list[str] = field(default_factory=list)
    libraries: set[str] = field(default_factory=set)

    @property
    def is_another_python(self) -> bool:
        return self.interpreter.language is PYTHON and self.portable is not None

    @property
    def environment(self) -> str | None:
        """The folder of the virtual environment that the stranger has to make."""
        path = PurePosixPath(self.portable or "")
        return str(path.parents[1]) if self.is_another_python and len(path.parts) > 1 else None


def script_needs(plan: Plan) -> list[Need]:
    needs: dict[Interpreter, Need] = {}
    for entry in plan.config["classifiers"]:
        if script := entry["script"]:
            found = find_interpreter(script, entry["interpreter"])
            portable = _portable(found, entry["interpreter"], len(needs) + 1)
            need = needs.setdefault(found, Need(found, portable))
            need.classifiers.append(entry["name"])
            helpers = loaded_by_classifier(plan, entry["name"]).files
            files = map(absolute, [*plan.recipes["classifiers"][entry["name"]]["files"], *helpers])
            need.libraries.update(found.libraries(f for f in files if f.suffix == ".py"))
    return list(needs.values())


def _portable(found: Interpreter, given: str | None, number: int) -> str | None:
    if not given or "/" not in given:
        return given
    if found.language is not PYTHON:
        return "matlab" if found.language is MATLAB else None
    program = absolute(found.program)
    if program.parent == Path(sys.executable).parent and program.samefile(sys.executable):
        return None
    if (path := inside(program)) and PurePosixPath(path).match("*/bin/*"):
        return path
    return f"environment-{number}/bin/python"

"""The user's Python modules that a study's estimators and noise functions import or loaded."""

from collections.abc import Iterable
from pathlib import Path

from twinplane.errors import UserError
from twinplane.fingerprint import fingerprint
from twinplane.pipeline.locations import GIVEN, PACKAGE_FOLDER
from twinplane.pipeline.plan.conditions import LOADED, record_of
from twinplane.pipeline.plan.jobs import Plan
from twinplane.pipeline.plan.keys import library_versions
from twinplane.pipeline.plan.loaded_code import LoadedCode, locate, outdated
from twinplane.pipeline.stages.bundle.contents import Bundle, UserFile
from twinplane.pipeline.stages.bundle.places import absolute


def add_modules(bundle: Bundle, plan: Plan) -> set[str]:
    """Returns the installed libraries that the study's jobs use."""
    loaded, codes = loaded_by(plan, plan.jobs), {job.code for job in plan.jobs.values()}
    # Import statements add what only other data, or another grid point, would have loaded.
    imported = {module for code in codes for module in fingerprint(*code).modules}
    for name in sorted({*loaded.modules, *map(_file_of, imported)}):
        if (file := locate(name)) and not file.resolve().is_relative_to(PACKAGE_FOLDER.resolve()):
            is_moved = name.startswith(("../", "/"))
            if (source := absolute(file)).resolve().is_relative_to(Path(GIVEN).resolve()):
                raise UserError(  # its pickle holds every value that it uses, perhaps a table
                    "This study has an estimator or a noise function that was given as an object. "
                    "Put its code in a .py file, and name that in the config before you publish."
                )
            place = _importable_name(source) if is_moved else name
            bundle.add_users(place, UserFile(source, True, "the study's code", is_moved))
    return {*loaded.libraries, *(library for code in codes for library in library_versions(*code))}


def loaded_by_classifier(plan: Plan, name: str) -> LoadedCode:
    return loaded_by(plan, [cell.file for cell in plan.cells if cell.classifier == name])


def loaded_by(plan: Plan, files: Iterable[str]) -> LoadedCode:
    """All that the jobs of these files loaded."""
    loaded = LoadedCode()
    for file in (file for file in files if plan.jobs[file].guest):
        record = LoadedCode.read(Path(record_of(file, LOADED)))
        now = outdated(record, plan.jobs[file])
        if edited := now.modules | now.files:
            raise UserError(f"{min(edited)} changed during the run. Run again.")
        for name, part in vars(record).items():
            getattr(loaded, name).update(part)
    return loaded


def _file_of(module: str) -> str:
    stem = module.replace(".", "/")
    return f"{stem}/__init__.py" if locate(f"{stem}/__init__.py") else f"{stem}.py"


def _importable_name(file: Path) -> str:
    """The bundle's top is on the import path, and so stands in for a folder outside."""
    root = next(folder for folder in file.parents if not (folder / "__init__.py").is_file())
    return file.relative_to(root).as_posix()

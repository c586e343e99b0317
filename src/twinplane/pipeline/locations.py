"""Where the workflow's own files are, and where results go."""

import os
from collections.abc import Iterable
from pathlib import Path

from twinplane.errors import UserError
from twinplane.results.winner import DESIGN_FILE, MODEL_FILE, RECORD_FILE, SCRIPT_FILE

PACKAGE_FOLDER = Path(__file__).parents[1]
# A wheel carries the Snakefile and its company inside the package; a checkout has them at its root.
_PACKAGED = PACKAGE_FOLDER / "home"
HOME = _PACKAGED if _PACKAGED.is_dir() else PACKAGE_FOLDER.parents[1]
SNAKEFILE = HOME / "Snakefile"  # public: other workflows name it in a `module`
COMPARE_STUDY = HOME / "workflow" / "compare.yaml"
STUDIES = HOME / "workflow" / "studies"
SCHEMAS = HOME / "workflow" / "schemas"

RESULTS = "results"
CACHE = f"{RESULTS}/cache"
PUBLISHED = f"{RESULTS}/published"
GIVEN = f"{RESULTS}/.given"  # the tables and estimators that were given in Python
RUN_CONFIG = "run_study.yaml"  # in a study's folder: its config, naming those files
OUTDATED = "outdated"  # in a study's folder
# What each stage writes there.
STUDY_FILES = {
    "aggregate": ("results.json", "scores.csv", "provenance.json"),
    "statistics": ("statistics.json",),
    "report": (
        "report.html",
        "summary.txt",
        "tables",
        "figures",
        "methods.md",
        "methods.tex",
        "references.bib",
    ),
    "winner": (MODEL_FILE, SCRIPT_FILE, DESIGN_FILE, RECORD_FILE),
}


def in_cache(path: str | Path) -> bool:
    return str(path).startswith(f"{CACHE}/")


def files_in(folders: Iterable[str]) -> set[str]:
    """One listing a folder is far quicker than a question a file, above all on a cluster."""
    present = (folder for folder in folders if Path(folder).is_dir())
    return {f"{folder}/{entry.name}" for folder in present for entry in os.scandir(folder)}


def shipped_if_absent(name: str) -> str:
    """The package's copy of a study or profile that the working folder lacks."""
    is_shipped = name.startswith(("workflow/studies/", "profiles/")) and (HOME / name).exists()
    return str(HOME / name) if is_shipped and not Path(name).exists() else name


def check_folder(folder: Path, cure: str) -> None:
    if set("{}") & set(str(folder.resolve())):
        raise UserError(
            f"Snakemake cannot work in {folder.resolve()}: it takes braces for wildcards. {cure}"
        )

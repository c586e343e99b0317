"""A worker's part: fit the chosen classifier, and write its model and its script."""

import os
import sys
import sysconfig
from collections.abc import Mapping
from contextlib import chdir
from pathlib import Path
from typing import Any

from twinplane.data.sources.loading import Source
from twinplane.data.table import Table
from twinplane.files import file_checksum, write_text
from twinplane.fingerprint import PACKAGE, folders_of
from twinplane.importing import import_object
from twinplane.libraries import installers_of
from twinplane.pipeline.locations import GIVEN, PACKAGE_FOLDER
from twinplane.prediction.design import Design
from twinplane.prediction.refitting import write_script
from twinplane.prediction.storage import save_model
from twinplane.results.config import Config
from twinplane.results.winner import MODEL_FILE
from twinplane.tasks.lookup import task_named


def write_winner(
    output: Path,
    project: Path,
    folder: Path,
    table: Path,
    source: Source,
    config: Config,
    name: str,
    design: Mapping[str, Any],
) -> None:
    """``output`` gets the model's description."""
    os.chdir(project)  # a user's module may have moved elsewhere as it was imported
    chosen = Design(**design)
    if (whole := Table.load(table)).sampled_from:  # the cache has only what the study used
        whole = source.load()
    checksums = list(map(file_checksum, source.files()))
    fit_model = import_object(str(task_named(config["task"]).final_fit))
    with chdir(project):  # and so may its fit
        model = fit_model(whole, chosen, name, config["metric"])
    model.about["training_files"] = checksums
    folders = _users_import_folders()
    (dataset,) = config["datasets"]
    # The script comes first, so that it is there for a model which cannot be saved.
    write_script(folder, chosen, dataset, config.get("mirror"), folders)
    # A notebook's class is saved whole, so the model needs none of the modules that carried it.
    needed = [each for each in folders if each.parent != Path(GIVEN).resolve()]
    save_model(model, folder / MODEL_FILE, needed)
    write_text(output, str(model))


def _users_import_folders() -> list[Path]:
    """Where this worker found modules that nobody installed."""
    folders = []
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__dict__", {}).get("__spec__")
        if "." in name or name in (PACKAGE, *sys.stdlib_module_names) or not spec:
            continue
        if spec.name == name and (spec.has_location or spec.submodule_search_locations):
            folders += [
                folder.absolute() for folder in folders_of(spec) if not _is_installed(folder, name)
            ]
    return list(dict.fromkeys(folders))


def _is_installed(folder: Path, name: str) -> bool:
    places = sysconfig.get_paths()
    homes = [PACKAGE_FOLDER, *(Path(places[name]) for name in ("stdlib", "platstdlib", "purelib"))]
    return any(map(folder.is_relative_to, homes)) or any(installers_of(folder, name))

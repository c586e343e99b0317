"""The lines of Python that fit a study's winner, for those who want to change how."""

import os
from collections.abc import Mapping, Sequence
from inspect import signature
from keyword import iskeyword
from pathlib import Path
from typing import Any

from twinplane.data.table import Table
from twinplane.evaluation.estimators import study_defaults
from twinplane.importing import import_object
from twinplane.prediction.design import SEED, Design
from twinplane.results.config import DatasetEntry
from twinplane.results.grids import Parameters

_HEADER = """\
# Written by twinplane, and replaced when the study changes. To edit it, make a copy beside it.
# It fits the classifier of winner.model, without the calibrated probabilities.
from pathlib import Path
"""
_OUR_NAMES = ("project", "table", "Path", "make_pipeline", "read_table")


def script_text(
    design: Design,
    table: Table,
    dataset: DatasetEntry,
    mirror: str | None,
    folder: Path,
    import_folders: Sequence[Path],
) -> str:
    """For a file in ``folder``. It runs from anywhere, and after the project has moved."""
    imports = [
        "from sklearn.pipeline import make_pipeline",
        "from twinplane.data.normalize import make_preprocessor",
    ]
    lines = [f"table = {_reading(dataset, mirror, imports)}"]
    if size := design.sample_size(table):
        imports.append("from twinplane.data.sampling import sample_rows")
        lines.append(f"table = sample_rows(table, {size}, seed={SEED})  # as `winner_rows` says")
    preparation: Parameters = {} if design.scale else {"scale": False}
    if design.max_categories:
        preparation["max_categories"] = design.max_categories
    classifier = _classifier(design, table.classes, imports)
    lines.append(
        f"model = make_pipeline(make_preprocessor({_keywords(preparation)}), {classifier})"
    )
    fit = "model.fit(table.features, table.label_names)"
    project = os.path.relpath(Path.cwd(), folder.resolve())
    preamble = [f"project = Path(__file__).resolve().parent / {project!r}"]
    if import_folders:  # the user's code may name files, as it would in the study
        places = [_path(os.path.relpath(each)) for each in import_folders]
        preamble = ["import sys", "from contextlib import chdir", "", *preamble]
        preamble += [f"sys.path.append(str({place}))" for place in places]
        fit = f"with chdir(project):\n    {fit}"
    else:
        preamble.insert(0, "")
    return _HEADER + "\n".join([*preamble, "", *imports, "", *lines, fit, ""])


def _reading(dataset: DatasetEntry, mirror: str | None, imports: list[str]) -> str:
    if "path" not in dataset:
        imports.append("from twinplane.data.sources.loading import load_dataset")
        return f"load_dataset({dataset!r}{f', {_path(mirror)}' if mirror else ''})"
    imports.append("from twinplane.data.reading import read_table")
    options = {k: v for k, v in dataset.items() if k not in ("name", "path", "test_path")}
    test = f"test_path={_path(str(dataset['test_path']))}" if "test_path" in dataset else ""
    return _call("read_table", _path(str(dataset["path"])), _keywords(options), test)


def _classifier(design: Design, classes: list[str], imports: list[str]) -> str:
    screen = f"screen={design.screen!r}" if design.screen else ""
    params = design.numbered_params(classes)
    if design.script:
        imports.append("from twinplane import ScriptModel")
        estimator = _call("ScriptModel", _path(design.script), repr(design.params), _runner(design))
    elif _takes_names(design, classes):
        estimator = _estimator(design, _with_class_names(params, classes), classes, imports)
        if not screen:
            return estimator
        imports.append("from twinplane import Screened")
        return _call("Screened", estimator, screen)
    else:
        estimator = _estimator(design, params, classes, imports)
    imports.append("from twinplane import NumberedClasses")
    return _call("NumberedClasses", estimator, "table.classes", screen)


def _takes_names(design: Design, classes: list[str]) -> bool:
    """Whether names are known to give the same model as the numbers that the study showed it."""
    module = design.estimator.rpartition(".")[0]
    is_known = module == "twinplane" or module.startswith("sklearn.")
    return is_known and classes == sorted(classes) and "constant" not in design.params


def _with_class_names(params: Parameters, classes: list[str]) -> Parameters:
    weights = params.get("class_weight")
    if not isinstance(weights, Mapping):
        return params
    return params | {"class_weight": {classes[number]: w for number, w in weights.items()}}


def _estimator(design: Design, params: Parameters, classes: list[str], imports: list[str]) -> str:
    module, _, attribute = design.estimator.rpartition(".")
    name = "classifier" if attribute in _OUR_NAMES else attribute
    imports.append(f"from {module} import {attribute}{'' if name == attribute else f' as {name}'}")
    seeds = {
        key: SEED
        for key in design.unfitted(classes).get_params()
        if key.split("__")[-1] == "random_state" and params.get(key) is None
    }
    target = import_object(design.estimator)
    if isinstance(target, type):
        params = study_defaults(target) | params
        if "random_state" in seeds and "random_state" in signature(target).parameters:
            params = params | {"random_state": seeds.pop("random_state")}
        made, settings = _call(name, _keywords(params)), seeds
    else:
        made, settings = name if hasattr(target, "fit") else f"{name}()", params | seeds
    return _call(f"{made}.set_params", _keywords(settings)) if settings else made


def _runner(design: Design) -> str:
    if not (interpreter := design.interpreter):
        return ""
    program = f"str({_path(interpreter)})" if os.sep in interpreter else repr(interpreter)
    return f"interpreter={program}"


def _path(path: str) -> str:
    if path.startswith("~"):
        return f"Path({path!r}).expanduser()"
    return "project" if path == "." else f"project / {path!r}"


def _call(function: str, *arguments: str) -> str:
    return f"{function}({', '.join(filter(None, arguments))})"


def _keywords(values: Mapping[str, Any]) -> str:
    """XGBoost has a parameter called ``lambda``."""
    return ", ".join(
        f"{key}={value!r}" if key.isidentifier() and not iskeyword(key) else f"**{ {key: value}!r}"
        for key, value in values.items()
    )

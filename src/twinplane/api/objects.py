"""Turn a config that holds objects into one that YAML could hold, with files for the objects.

A table becomes a Parquet file, and a notebook's estimator a module that unpickles it. From there on
they are files like any others, so keys, workers, Snakemake and `publish` need know nothing of them.
"""

import hashlib
import json
import os
import sys
from collections.abc import Mapping
from inspect import signature
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from twinplane.api.digests import digest_of
from twinplane.data.frames import as_arrow, with_columns
from twinplane.errors import UserError
from twinplane.files import atomic_path
from twinplane.pickling import pickled
from twinplane.pipeline.config.schema import literal
from twinplane.pipeline.locations import GIVEN
from twinplane.pipeline.plan.keys import safe_name
from twinplane.tasks.lookup import task_named, task_names

_MODULE = """\
# Written by twinplane, for an object that a study was given in Python.
import pickle

{name} = pickle.loads({content!r})
"""


def plain_config(config: Mapping[str, Any], project: Path) -> dict[str, Any]:
    """The paths that it adds are absolute."""
    store, config = _Store(project.absolute() / GIVEN), dict(config)
    for key, convert in (
        ("datasets", store.dataset),
        *((task_named(name).words.models, store.classifier) for name in task_names()),
        ("noise", store.noise),
    ):
        if isinstance(entries := config.get(key), list | tuple):
            config[key] = list(map(convert, entries))
        elif not isinstance(entries, str | None):
            raise UserError(f"Config: `{key}` must be a list, not a {type(entries).__name__}.")
    config = _plain(config)
    if store.import_folders:
        config["import_from"] = [*config.get("import_from", []), *store.import_folders]
    return config


class _Store:
    """Each object has a folder named after its content, so nothing is ever overwritten."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.import_folders = folder, dict[str, None]()

    def dataset(self, entry: Any) -> Any:
        if isinstance(entry, str | int) or (isinstance(entry, Mapping) and "X" not in entry):
            return entry
        if not isinstance(entry, Mapping) or "name" not in entry or "path" in entry:
            raise UserError(
                'Give a table in memory as {"name": NAME, "X": X, "y": y}, or as '
                '{"name": NAME, "X": frame, "target": COLUMN}.'
            )
        options = {key: value for key, value in entry.items() if key not in ("X", "y")}
        if (entry.get("y") is None) == (options.get("target") is None):
            raise UserError(f"Dataset {entry['name']!r} needs either `y` or `target`.")
        try:
            frame, options = with_columns(entry["X"], {"target": entry.get("y")} | options)
            pq.write_table(as_arrow(frame), stream := pa.BufferOutputStream())
        except (UserError, pa.ArrowException) as error:
            raise UserError(f"Dataset {entry['name']!r}: {error}") from None
        content = stream.getvalue()
        digest, name = hashlib.sha256(content).hexdigest()[:16], safe_name(str(entry["name"]))
        return options | {"path": self._keep(f"{digest}/{name}.parquet", content)}

    def classifier(self, entry: Any) -> Any:
        if isinstance(entry, str | None):
            return entry
        entry = dict(entry) if isinstance(entry, Mapping) else {"estimator": entry}
        if isinstance(given := entry.get("estimator"), str | None):
            return entry
        name = entry.setdefault("name", _name_of(given))
        try:
            path, params = self._estimator(given)
        except Exception as error:  # the user's own code runs, and may raise anything
            raise UserError(f"Classifier {name!r}: {error}") from error
        grid, own = _plain(entry.get("grid") or {}), entry.get("params") or {}
        parts = grid if isinstance(grid, list) else [grid]
        tuned = {key for part in parts if isinstance(part, dict) for key in part}
        params = {key: value for key, value in params.items() if key not in tuned}
        return entry | {"estimator": path, "params": params | own if isinstance(own, dict) else own}

    def noise(self, entry: Any) -> Any:
        if not (isinstance(entry, Mapping) and callable(function := entry.get("kind"))):
            return entry
        try:
            return {"name": _name_of(function), **entry, "kind": self._path(function)}
        except Exception as error:
            raise UserError(f"Noise {_name_of(function)}: {error}") from error

    def _estimator(self, given: Any) -> tuple[str, dict[str, Any]]:
        """By its class and parameters where those say all, so that it shares a config's cells."""
        from sklearn.base import clone

        from twinplane.evaluation.estimators import study_defaults

        if isinstance(given, type) or (callable(given) and not hasattr(given, "fit")):
            return self._path(given), {}
        if not hasattr(given, "get_params"):
            raise TypeError(
                f"{type(given).__name__} is no scikit-learn estimator: it has no get_params()."
            )
        unfitted, kind = clone(given), type(given)
        params = _changed_params(unfitted) | {k: getattr(given, k) for k in study_defaults(kind)}
        if _is_rebuilt_by(params, unfitted):
            return self._path(kind), params
        # A study seeds every estimator, unless the entry's params have a seed.
        parts = {"": unfitted} | {f"{key}__": part for key, part in unfitted.get_params().items()}
        seeds = {
            f"{prefix}random_state": seed
            for prefix, part in parts.items()
            if hasattr(part, "get_params") and not isinstance(part, type)
            if isinstance(seed := _changed_params(part).get("random_state"), int)
        }
        return self._path(unfitted), seeds

    def _path(self, value: Any) -> str:
        if path := _import_path(value):
            return path
        name = _name_of(value) if _name_of(value).isidentifier() else "function"
        try:
            content, digest = pickled(value), digest_of(value)
        except Exception as error:
            raise UserError(
                f"it cannot be sent to the workers ({error}). Let its code open files and "
                "connections itself, and not use them as global variables."
            ) from error
        module = f"given_{digest}"
        file = self._keep(f"{digest}/{module}.py", _MODULE.format(name=name, content=content))
        self.import_folders[str(file.parent)] = None
        return f"{module}.{name}"

    def _keep(self, name: str, content: Any) -> Path:
        if not (file := self.folder / name).exists():
            with atomic_path(file) as partial:
                partial.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(file.parent)  # `prune` spares it until the study has named it
        return file


def _name_of(value: Any) -> str:
    return getattr(value, "__name__", type(value).__name__)


def _import_path(value: Any) -> str | None:
    """The shortest by which a worker would find this very class or function."""
    name, module = getattr(value, "__qualname__", ""), getattr(value, "__module__", None) or ""
    if module == "__main__" or not getattr(sys.modules.get(module), "__spec__", None):
        return None
    packages = (module.rsplit(".", cut)[0] for cut in range(module.count("."), -1, -1))
    found = (each for each in packages if getattr(sys.modules.get(each), name, None) is value)
    return next((f"{package}.{name}" for package in found), None)


def _changed_params(estimator: Any) -> dict[str, Any]:
    usual = {
        name: repr(each.default) for name, each in signature(type(estimator)).parameters.items()
    }
    return {k: v for k, v in estimator.get_params(deep=False).items() if repr(v) != usual.get(k)}


def _is_rebuilt_by(params: dict[str, Any], estimator: Any) -> bool:
    try:
        stored = literal(json.loads(json.dumps(params, allow_nan=False)))
        return digest_of(type(estimator)(**stored)) == digest_of(estimator)
    except (TypeError, ValueError):
        return False


def _plain(value: Any) -> Any:
    """Python users write tuples, ranges, arrays and paths where a config has lists and text."""
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return list(map(_plain, value))
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if value is None or type(value) in (bool, int, float, str):
        return value
    raise UserError(
        f"A config cannot hold {value!r:.60} there. Objects can be a dataset's `X` and `y`, an "
        "`estimator` and a noise's `kind`. Set any other object on the estimator itself."
    )

"""Objects named by an import path in a config."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from twinplane.errors import UserError, did_you_mean


def allow_imports_from(*folders: str) -> None:
    """Let a config name a ``.py`` file in these folders. It cannot shadow a library."""
    for name in folders:
        if (folder := str(Path(name).expanduser().resolve())) not in sys.path:
            sys.path.append(folder)


def import_object(path: str) -> Any:
    module_name, _, name = path.rpartition(".")
    if not all(part.isidentifier() for part in path.split(".")) or not module_name:
        raise UserError(f"{path!r} is no import path. For Name in my_file.py, write my_file.Name.")
    try:
        module = import_module(module_name)
    except Exception as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if missing and f"{module_name}.".startswith(f"{missing}."):
            raise UserError(f"Cannot import {path}: {_no_module(missing)}") from error
        raise UserError(f"Cannot import {path}: {type(error).__name__}: {error}") from error
    if not hasattr(module, name):
        public = [known for known in dir(module) if not known.startswith("_")]
        raise UserError(f"{module_name} has no {name!r}.{did_you_mean(name, public)}")
    return getattr(module, name)


def _no_module(missing: str) -> str:
    parent, _, name = missing.rpartition(".")
    folders = getattr(import_module(parent), "__path__", []) if parent else None
    known = [found.name for found in pkgutil.iter_modules(folders) if found.name[0] != "_"]
    hint = did_you_mean(name, known)
    if not parent and "Did you mean" not in hint:
        hint = f" Install it, or put {name}.py in the working folder."
    return f"there is no module {missing!r}.{hint}"

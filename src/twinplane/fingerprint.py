"""A digest of the code that a module runs, blind to comments, docstrings and formatting.

Nothing is imported to compute it. twinplane's modules, and any others that live outside the
installed libraries, are read as syntax trees and their imports are followed. An installed
library is only named, so that the caller can record its version.
"""

import ast
import hashlib
import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec, resolve_name
from pathlib import Path

from twinplane.files import write_text
from twinplane.libraries import installers_of

PACKAGE = "twinplane"
_PARSER = Path(__file__).read_bytes()


@dataclass(frozen=True)
class Fingerprint:
    modules: Mapping[str, str]  # a digest of each
    libraries: frozenset[str]  # top-level names of the installed packages that the code imports

    @cached_property
    def digest(self) -> str:
        return _digest(repr(sorted(self.modules.items())))


@dataclass(frozen=True)
class _Source:
    digest: str
    digest_without_imports: str
    imports: tuple[tuple[str, str], ...]  # (the name bound, the dotted path that it comes from)


@cache
def fingerprint(*paths: str) -> Fingerprint:
    """Fingerprint modules, or objects in modules, given by their dotted paths."""
    whole: dict[str, str] = {}
    passed_through: dict[str, str] = {}
    libraries: set[str] = set()
    pending, seen = list(paths), {PACKAGE}  # the package only hands on its modules' names
    while pending:
        path = pending.pop()
        if path in seen:
            continue
        seen.add(path)
        modules = list(_modules_along(path))
        if not modules:
            libraries.add(path.partition(".")[0])
            continue
        *parents, last = modules
        attribute = path.removeprefix(last.name).lstrip(".").partition(".")[0]
        if last.name == PACKAGE:
            pending += _exporters(attribute)
            continue
        source = _read(last)
        origins = [origin for name, origin in source.imports if name == attribute]
        if origins and last.submodule_search_locations is not None:
            # A name that a package only passes on does not tie us to its other exports.
            parents.append(last)
            pending += origins
        else:
            whole[last.name] = source.digest
            pending += [origin for _, origin in source.imports]
        passed_through |= {
            parent.name: _read(parent).digest_without_imports
            for parent in parents
            if parent.name != PACKAGE
        }
    return Fingerprint(passed_through | whole, frozenset(libraries))


def file_digest(file: Path) -> str:
    """A digest of one file as it is now, without what it imports."""
    return _parse(str(file), "").digest


def _exporters(name: str) -> list[str]:
    """The module behind ``twinplane.NAME``."""
    # By a computed name, or every compiled solver would depend on the list of models.
    exports = import_module(f"{PACKAGE}.models.registry").EXPORTS
    return [exports[name]] if name in exports else []


def _modules_along(path: str) -> Iterator[ModuleSpec]:
    """The modules that importing ``path`` would run; none if it belongs to a library."""
    top, *rest = path.split(".")
    if top in sys.stdlib_module_names or top == "__main__":
        return
    spec = find_spec(top)
    if spec is None or (top != PACKAGE and _is_library(spec)):
        return
    yield spec
    for part in rest:
        folders = tuple(spec.submodule_search_locations or ())
        # Asking by the bare name keeps a namespace package from looking for its imported parent.
        child = (_find_ours if top == PACKAGE else PathFinder.find_spec)(part, folders)
        if child is None:
            return
        inside = child.submodule_search_locations
        spec = ModuleSpec(f"{spec.name}.{part}", None, origin=child.origin)
        spec.submodule_search_locations = None if inside is None else list(inside)
        yield spec


_find_ours = cache(PathFinder.find_spec)  # a plan asks for the same few thousands of times


def folders_of(spec: ModuleSpec) -> list[Path]:
    """The folders on the path in which a top-level module or package lies."""
    return [Path(place).parent for place in spec.submodule_search_locations or [spec.origin or ""]]


def _is_library(spec: ModuleSpec) -> bool:
    return all(any(installers_of(folder, spec.name)) for folder in folders_of(spec))


def _read(spec: ModuleSpec) -> _Source:
    is_ours = spec.origin and spec.name.partition(".")[0] == PACKAGE
    return (_parse_remembered if is_ours else _parse_once)(spec.origin, spec.parent)


@cache
def _parse_remembered(file: str, package: str) -> _Source:
    """Parsing our own modules would be most of a cached rerun, so __pycache__ keeps it."""
    path = Path(file)
    memo = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.fingerprint"
    content = path.read_bytes()
    checksum = hashlib.sha256(_PARSER + content + package.encode()).hexdigest()
    with suppress(OSError, ValueError):
        known, whole, own, imports = json.loads(memo.read_bytes())
        if known == checksum:
            return _Source(whole, own, tuple(map(tuple, imports)))
    source = _parse_content(content, file, package)
    with suppress(OSError):  # the package may be read-only
        write_text(memo, json.dumps([checksum, *astuple(source)]))
    return source


def _parse(file: str | None, package: str) -> _Source:
    return _parse_content(Path(file).read_bytes() if file else b"", file, package)


def _parse_content(content: bytes, file: str | None, package: str) -> _Source:
    if file and not file.endswith(".py"):
        checksum = hashlib.sha256(content).hexdigest()[:16]
        return _Source(checksum, checksum, ())
    tree = ast.parse(content, file or "")
    imports: list[tuple[str, str]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports += [(alias.asname or alias.name, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            imports += [(a.asname or a.name, f"{module}.{a.name}") for a in node.names]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            node.body = [statement for statement in node.body if not _is_docstring(statement)]
    statements = [(ast.unparse(statement), statement) for statement in tree.body]
    own = [
        text
        for text, statement in statements
        if not isinstance(statement, ast.Import | ast.ImportFrom) and not text.startswith("__all__")
    ]
    whole = [text for text, _ in statements]
    return _Source(_digest("\n".join(whole)), _digest("\n".join(own)), tuple(imports))


_parse_once = cache(_parse)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]

"""The installed libraries that a Python script imports, in whichever environment runs it."""

import ast
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from twinplane.libraries import installers_of


def imported_libraries(files: Iterable[Path], import_path: list[str]) -> dict[str, str]:
    """Versions by distribution. Imports of the modules beside a file are followed."""
    pending = [(file, file.parent) for file in files]
    seen, names = set(), {"numpy"}  # the driver's own
    while pending:
        file, folder = pending.pop()
        if file in seen:
            continue
        seen.add(file)
        for name in _top_level_imports(file):
            beside = [*folder.glob(f"{name}.py"), *folder.glob(f"{name}/**/*.py")]
            pending += [(module, folder) for module in beside]
            names.add(name)
    versions: dict[str, str] = {}
    for place in import_path:
        for name in names:
            for library in installers_of(Path(place), name):
                for installed in metadata.distributions(name=library, path=[place]):
                    versions.setdefault(library, installed.version)
    return dict(sorted(versions.items()))


def _top_level_imports(file: Path) -> Iterator[str]:
    try:
        tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):  # its cells will tell of that, with the line
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]

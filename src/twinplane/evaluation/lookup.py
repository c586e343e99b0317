"""Find a protocol or a search by its name, which is that of its file.

No list names them, so adding one changes no file that a cached cell depends on.
"""

import pkgutil
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from twinplane.evaluation import protocols
from twinplane.importing import import_object

if TYPE_CHECKING:
    import numpy as np

    from twinplane.data.table import Table
    from twinplane.evaluation.split import Split
    from twinplane.results.cells import Tuning
    from twinplane.results.comparisons import OneDatasetTest
    from twinplane.results.grids import Grid

_PREFIX = "cv_"  # for a protocol whose name starts with a digit, as a module's cannot


class TestingProtocol(Protocol):
    citations: tuple[str, ...]
    fixes: Mapping[str, int]  # config keys whose values it overrules
    takes_test_file: bool
    test: "OneDatasetTest"  # the test that is valid over its splits of one dataset

    def settings(self, config: Mapping[str, Any]) -> dict[str, Any]:
        """The config keys that its splits depend on."""

    def folds_a_repeat(self, config: Mapping[str, Any]) -> int: ...

    def test_rows(self, table: "Table", seed: int, **design: Any) -> "np.ndarray":
        """``design`` has the settings and, where a repeat has several, the ``fold``."""

    def describe(self, shares: Sequence[float], folds: int, fixed: bool, grouped: bool) -> str: ...


class Search(Protocol):
    citations: tuple[str, ...]

    def tune(
        self, model: Any, grid: "Grid", scoring: Any, data: "Split", **options: Any
    ) -> "Tuning": ...

    def describe(self, metric: str, folds: str) -> str: ...


def protocol_names() -> list[str]:
    return [each.name.removeprefix(_PREFIX) for each in pkgutil.iter_modules(protocols.__path__)]


def protocol_path(name: str) -> str:
    return f"{protocols.__name__}.{_PREFIX * name[0].isdigit()}{name}.PROTOCOL"


def search_path(name: str) -> str:
    return f"twinplane.evaluation.searches.{name}.SEARCH"


def protocol_named(name: str) -> TestingProtocol:
    return import_object(protocol_path(name))


def search_named(name: str) -> Search:
    return import_object(search_path(name))

"""One file a method: each states its problem and picks a solver.

Beside them are the names that a new model imports (``base``, ``hinge_base``, ``limits``), the fast
``search`` and the ``registry``. All helpers are in the folders.
"""

import sys
from importlib import import_module
from types import ModuleType

# A pickle names the module that each class had when it was stored: (then, now), by class.
_MOVED = {"Screened": ("screened", "screens.screened"), "Units": ("units", "inputs.units")}


class _FormerModule(ModuleType):
    """Finds a moved class for ``pickle``, and imports nothing until it is asked."""

    def __getattr__(self, name: str) -> type:
        if name not in _MOVED:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MOVED[name][1]}"), name)


for _former, _ in _MOVED.values():
    sys.modules[f"{__name__}.{_former}"] = _FormerModule(f"{__name__}.{_former}")

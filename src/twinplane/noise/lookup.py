"""Find a kind of noise by its name, which is that of its file.

No list names them, so adding one changes no file that a cached cell depends on.
"""

import pkgutil
from functools import cache

from twinplane.importing import import_object
from twinplane.noise import kinds
from twinplane.noise.dose import NoiseKind


@cache
def noise_kinds() -> dict[str, NoiseKind]:
    names = (module.name.replace("_", "-") for module in pkgutil.iter_modules(kinds.__path__))
    return {name: import_object(noise_path(name)) for name in names}


def noise_path(kind: str) -> str:
    """The import path of a built-in kind. A function of the user's is named by its own."""
    return kind if "." in kind else f"{kinds.__name__}.{kind.replace('-', '_')}.KIND"

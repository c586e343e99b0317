"""The one way in which solvers are compiled."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import numba
from numba.core import event

from twinplane.fingerprint import fingerprint


def jit(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """``numba.njit`` with a disk cache that follows edits to the files that a solver imports."""
    if function is None:
        return partial(jit, **options)
    # Numba watches the function's own file alone, but it names cache files after __qualname__.
    function.__qualname__ += "_" + fingerprint(function.__module__).digest[:10]
    options = {"nogil": True, "fastmath": True, "error_model": "numpy", **options}
    options["no_cfunc_wrapper"] = True  # nothing calls a solver from C, and it is slow to compile
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # Numba found no folder that it may write to
        _warn_of_no_cache()
        return numba.njit(**options)(function)


# Sums in the order written, so that every processor gives the same bits.
jit_in_order = jit(fastmath=False)


@cache
def _warn_of_no_cache() -> None:
    warnings.warn(
        "twinplane has no folder to keep its compiled solvers in, so each process compiles them "
        "again. Set NUMBA_CACHE_DIR to a folder that you can write to.",
        stacklevel=1,
    )


@cache
def cache_folder() -> Path | None:
    """Where Numba keeps the compiled code of this folder, if anywhere."""
    path = jit(lambda: None).stats.cache_path
    return Path(path) if path else None


@contextmanager
def compiling_alone(on_compile: Callable[[], None]) -> Iterator[None]:
    """Keep other processes that share the cache waiting, so that they load what this one compiles.

    ``on_compile`` is called once, if Numba starts to compile.
    """
    with ExitStack() as stack:
        # Without a lock, as on Windows and some network file systems, each process compiles.
        with suppress(ImportError, OSError):
            import fcntl

            if folder := cache_folder():
                fcntl.flock(stack.enter_context((folder / "compile.lock").open("a")), fcntl.LOCK_EX)
        stack.enter_context(event.install_listener("numba:compile", _FirstCompile(on_compile)))
        yield


class _FirstCompile(event.Listener):
    def __init__(self, report: Callable[[], None]) -> None:
        self._report = cache(report)

    def on_start(self, event: event.Event) -> None:
        self._report()

    def on_end(self, event: event.Event) -> None:
        pass

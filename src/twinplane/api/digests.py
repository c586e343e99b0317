"""Tell whether an object from a notebook is still the same object."""

import hashlib
import io
from types import CodeType, FunctionType, ModuleType
from typing import Any

import joblib
import numpy as np
import pandas as pd

from twinplane.pickling import Pickler

# They say where code was typed, or are added to a class as it is used.
_WITHOUT_EFFECT = (
    *("__file__", "__path__", "__package__", "__firstlineno__", "__doc__", "__annotations__"),
    *("__slotnames__", "_cloudpickle_submodules"),
)
_CODE_FIELDS = (
    *("co_code", "co_consts", "co_names", "co_varnames", "co_freevars", "co_cellvars"),
    *("co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_flags", "co_exceptiontable"),
)


def digest_of(value: Any) -> str:
    """Of all that a pickle would hold. Unlike the pickle, it is the same in every session."""
    pickler, known = Pickler(io.BytesIO()), dict[int, tuple[Any, str]]()

    def digest(item: Any) -> str:
        if item is None or type(item) in (bool, int, float, complex, str, bytes):
            return repr(item)
        if id(item) not in known:
            # The item is kept, so that no other gets its id. A class's methods lead back to it.
            known[id(item)] = item, f"unfinished {getattr(item, '__qualname__', len(known))}"
            if isinstance(item, set | frozenset):
                parts = sorted(map(digest, item))
            else:
                parts = list(map(digest, _parts_of(item, pickler)))
            text = repr([type(item).__name__, parts])
            known[id(item)] = item, hashlib.sha256(text.encode()).hexdigest()
        return known[id(item)][1]

    return digest([value])[:16]


def _parts_of(item: Any, pickler: Pickler) -> list[Any]:
    if type(item) in (list, tuple):
        return list(item)
    if type(item) is dict:
        return [part for pair in item.items() if pair[0] not in _WITHOUT_EFFECT for part in pair]
    if isinstance(item, CodeType):
        return [getattr(item, name) for name in _CODE_FIELDS]
    if isinstance(item, ModuleType):
        return [item.__name__]
    if isinstance(item, np.ndarray | pd.DataFrame | pd.Series):
        return [joblib.hash(item)]
    if hasattr(type(item), "enable_caching"):  # Numba gives a compiled function a random name
        return [item.py_func, item.targetoptions]
    if (reduced := pickler.reducer_override(item)) is NotImplemented:
        if isinstance(item, type | FunctionType):  # it is imported, and its file is watched
            return [item.__module__, item.__qualname__]
        reduce = pickler.dispatch_table.get(type(item))
        reduced = reduce(item) if reduce else item.__reduce_ex__(pickler.proto)
    if isinstance(reduced, str):
        return [reduced]
    return [*reduced[:3], *(list(items or ()) for items in reduced[3:5])]

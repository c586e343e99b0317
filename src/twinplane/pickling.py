"""Pickles that carry a notebook's code whole: to the workers, and into a saved model."""

import io
import random
from functools import cached_property, lru_cache
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle
import numpy as np

_GLOBAL_GENERATORS = ((random, "_inst"), (np.random.mtrand, "_rand"))
_CACHED: Any = type(lru_cache(len))


class Pickler(cloudpickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, CodeType):
            # A traceback would open the script, and the cells would then depend on all of it.
            unfiled = obj.replace(co_filename=f"<{Path(obj.co_filename).name}>")
            return self.dispatch_table[CodeType](unfiled)
        if isinstance(obj, _CACHED) and obj.__module__ == "__main__":  # it would go by its name
            return lru_cache, (obj.__wrapped__,)
        if isinstance(obj, cached_property):  # in Python 3.11 it holds a lock
            return cached_property, (obj.func,), {"attrname": obj.attrname}
        for module, name in _GLOBAL_GENERATORS:  # the worker's own, which each cell seeds
            if obj is getattr(module, name):
                return getattr, (module, name)
        reduced = super().reducer_override(obj)
        if isinstance(obj, type) and reduced is not NotImplemented and len(reduced) > 2:
            # By this random number, loading a saved winner would overwrite the notebook's class.
            make, (*arguments, _tracker, extra), *rest = reduced
            return make, (*arguments, None, extra), *rest
        return reduced


def pickled(value: Any) -> bytes:
    Pickler(stream := io.BytesIO()).dump(value)
    return stream.getvalue()

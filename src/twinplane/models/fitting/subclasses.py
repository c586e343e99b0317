"""What a subclass has replaced, so that no short cut passes its code by."""

from dataclasses import fields
from functools import cache
from inspect import signature
from typing import Any

# Nothing calls a hook by its name in the first release. Passing one by would fit the wrong model.
RETIRED_HOOKS = {
    "_solve": "solve_planes",
    "_limits": "parameter_limits",
    "_accepts_sparse": "accepts_sparse",
    "_weights_tilt_rule": "weights_tilt_rule",
    "_check_parameters": "check_parameters",
    "_problems": "hinge_problems",
    "_plane": "plane_of",
    "_details": "fitted_details",
}


@cache
def refuse_retired_hooks(cls: type) -> None:
    for base in cls.__mro__:
        for old, new in RETIRED_HOOKS.items():
            if old in vars(base) and new not in vars(base):
                raise TypeError(f"{base.__name__} defines {old}, which is now {new}. Rename it.")


@cache
def takes_standardise(cls: type) -> bool:
    """A subclass with an ``__init__`` of its own may have no way to turn that off."""
    return "standardise" in signature(cls).parameters


def heeds_row_weights(cls: type) -> bool:
    """Whether ``accepts_row_weights`` is set, and no later class has stated the planes anew."""
    for base in cls.__mro__:
        if "accepts_row_weights" in vars(base):
            return bool(vars(base)["accepts_row_weights"])
        if vars(base).keys() & {"solve_planes", "hinge_problems", "plane_of"}:
            break
    return False


def overrides(model: Any, base: type, *methods: str) -> bool:
    """Whether the model has any of these methods from another class than ``base``."""
    for method in methods:
        ours, theirs = (getattr(cls, method, None) for cls in (base, type(model)))
        if getattr(ours, "__func__", ours) is not getattr(theirs, "__func__", theirs):
            return True
    return False


def only_stores_parameters(model: Any, base: type) -> bool:
    """Whether building the model, and setting and checking parameters, run no code of its own."""
    code = getattr(type(model).__init__, "__code__", None)
    return (
        code is not None
        and code.co_qualname.startswith("__create_fn__.")  # as dataclasses write it
        and not overrides(model, base, "__new__", "__post_init__", "__setattr__")
        and not overrides(model, base, "get_params", "set_params", "__sklearn_clone__")
        and not overrides(model, base, "check_parameters")
        and not any(
            hasattr(getattr(type(model), field.name, None), "__set__") for field in fields(model)
        )
    )

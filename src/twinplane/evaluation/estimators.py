"""From a classifier's entry to an unfitted estimator."""

from collections.abc import Mapping
from typing import Any

from sklearn.base import clone

from twinplane.importing import import_object
from twinplane.models.fitting.subclasses import takes_standardise


def build_estimator(path: str, params: Mapping[str, Any]) -> Any:
    """``path`` names a class, an instance, or a function of no arguments that returns one."""
    target = import_object(path)
    if isinstance(target, type):
        return target(**study_defaults(target) | dict(params))
    return clone(target if hasattr(target, "fit") else target()).set_params(**params)


def study_defaults(kind: type) -> dict[str, Any]:
    """A study scales its tables itself, before the noise, or is told to leave them as they are."""
    is_ours = hasattr(kind, "solve_planes") and takes_standardise(kind)
    return {"standardise": False} if is_ours else {}


def seed_estimator(estimator: Any, seed: int, given: Mapping[str, Any]) -> None:
    """Seed the estimator and its parts, except where the config gave a seed."""
    names = [name for name in estimator.get_params() if name.split("__")[-1] == "random_state"]
    estimator.set_params(**{name: seed for name in names if given.get(name) is None})

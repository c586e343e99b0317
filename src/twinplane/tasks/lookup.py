"""Find a task by its name, which is that of its folder.

No list names them, so adding one changes no file that a cached cell depends on.
"""

import pkgutil
from functools import cache

from twinplane import tasks
from twinplane.importing import import_object
from twinplane.metrics.metric import Metric
from twinplane.tasks.task import Task


def task_names() -> list[str]:
    return [each.name for each in pkgutil.iter_modules(tasks.__path__) if each.ispkg]


def task_path(name: str) -> str:
    return f"{tasks.__name__}.{name}.task.TASK"


def task_named(name: str) -> Task:
    return import_object(task_path(name))


@cache
def all_metrics() -> dict[str, Metric]:
    return {key: each for name in task_names() for key, each in task_named(name).metrics.items()}

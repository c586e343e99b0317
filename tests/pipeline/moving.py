"""Let a process that has served one project serve another."""

import importlib
import os
import sys

from twinplane import fingerprint, libraries
from twinplane.evaluation.scripts import interpreters
from twinplane.pipeline.plan import keys, loaded_code, user_files


def move_worker(folder, environment, path):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:] = path
    forget_code()


def forget_code():
    """twinplane takes code and versions to stay as they are for the life of a process."""
    importlib.invalidate_caches()
    # These are slow to fill, and hold nothing that a test changes under the same path.
    kept = (libraries._top_level_names, fingerprint._find_ours)
    for module in (fingerprint, libraries, interpreters, keys, loaded_code, user_files):
        for function in vars(module).values():
            if hasattr(function, "cache_clear") and function not in kept:
                function.cache_clear()

"""twinplane's own jobs go to workers that outlive a test, since a worker's first job is slow."""

import os
import sys
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path

from twinplane.pipeline.execution.pool import Pool
from twinplane.pipeline.execution.processes import ONE_THREAD
from twinplane.pipeline.execution.worker import Request

NO_PROJECT = "/"  # where they wait, or a test would take them for processes left behind


@cache
def _lasting_pool():
    pool = Pool()
    with chdir(NO_PROJECT), pool.worker():
        return pool


class SharedPool(Pool):
    """The pool of one run. Guests and second tries still get new workers of its own."""

    def __init__(self):
        super().__init__()
        self._lasting, self._borrowed = _lasting_pool(), set()

    @contextmanager
    def worker(self, guest=None, fresh=False):
        if guest or fresh:
            with super().worker(guest, fresh) as worker:
                yield worker
            return
        with self._lasting.worker() as worker:
            if worker not in self._borrowed:
                self._borrowed.add(worker)
                _move(worker, Path.cwd())
            yield worker

    def _reap(self):
        super()._reap()
        while self._borrowed:
            if (worker := self._borrowed.pop()).is_alive():
                _move(worker, NO_PROJECT)


def _move(worker, folder):
    place = {"folder": folder, "environment": os.environ | ONE_THREAD, "path": sys.path}
    worker.call(Request(("tests.pipeline.moving.move_worker",), place, Path(os.devnull)))

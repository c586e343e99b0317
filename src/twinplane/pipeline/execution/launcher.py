"""The parent of all workers: ``python -m twinplane.pipeline.execution.launcher DESCRIPTOR WAY``.

It imports the numeric libraries once and runs no job, so each worker that it forks starts at once
and untouched. If the way is ``spawn``, each is a new interpreter instead. When a worker ends, or
the pool goes, the launcher kills whatever that worker started.
"""

import gc
import os
import signal
import socket
import sys
import traceback
import warnings
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, wait
from typing import NoReturn

PRELOADED = ("pandas", "sklearn.model_selection")
WORKER = "twinplane.pipeline.execution.worker"


def kill_group(pid: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


class Launcher:
    """A request brings two descriptors: a worker's channel, and one for its id and its status."""

    def __init__(self, requests: socket.socket, forks: bool) -> None:
        self._requests, self._forks = requests, forks
        self._reports: dict[int, Connection] = {}
        self._child_ended, self._signals = socket.socketpair()
        self._signals.setblocking(False)

    def serve(self) -> None:
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.set_wakeup_fd(self._signals.fileno())
        try:
            while True:
                if self._child_ended in wait([self._requests, self._child_ended]):
                    self._child_ended.recv(4096)
                    self._reap(os.WNOHANG)
                elif descriptors := socket.recv_fds(self._requests, 1, 2)[1]:
                    self._start(*map(Connection, descriptors))
                else:
                    return
        finally:
            for pid in self._reports:
                kill_group(pid)
            self._reap(0)

    def _start(self, channel: Connection, report: Connection) -> None:
        os.set_inheritable(report.fileno(), False)
        pid = self._fork(channel, report) if self._forks else _spawn(channel)
        channel.close()
        self._reports[pid] = report
        with suppress(OSError):
            report.send(pid)

    def _fork(self, channel: Connection, report: Connection) -> int:
        # Libraries keep idle threads, of which Python warns.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            pid = os.fork()
        if not pid:
            report.close()
            self._become_worker(channel)
        with suppress(OSError):
            os.setpgid(pid, pid)
        return pid

    def _become_worker(self, channel: Connection) -> NoReturn:
        try:
            os.setpgid(0, 0)
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for held in (self._requests, self._child_ended, self._signals):
                held.close()
            for report in self._reports.values():
                report.close()
            import_module(WORKER).serve(channel)
            os._exit(0)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _reap(self, options: int) -> None:
        while self._reports and (ended := os.waitpid(-1, options))[0]:
            pid, status = ended
            kill_group(pid)
            with self._reports.pop(pid) as report, suppress(OSError):
                report.send(os.waitstatus_to_exitcode(status))


def _spawn(channel: Connection) -> int:
    os.set_inheritable(descriptor := channel.fileno(), True)
    code = f"import {WORKER} as worker; worker.serve(worker.Connection({descriptor}))"
    return os.posix_spawn(
        sys.executable, [sys.executable, "-P", "-c", code], os.environ, setpgroup=0
    )


if __name__ == "__main__":
    requests, forks = socket.socket(fileno=int(sys.argv[1])), sys.argv[2] == "fork"
    requests.set_inheritable(False)
    for name in PRELOADED if forks else ():
        import_module(name)
    gc.freeze()  # or each worker's collector would copy every page that it shares
    Launcher(requests, forks).serve()

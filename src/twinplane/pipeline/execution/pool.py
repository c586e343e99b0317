"""Warm workers. Each running job has one to itself, and so has each user's classifier or noise."""

import atexit
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection, wait
from pathlib import Path

from twinplane.errors import UserError
from twinplane.files import DamagedFiles, scratch_file
from twinplane.pipeline.execution.launcher import kill_group
from twinplane.pipeline.execution.processes import start_module
from twinplane.pipeline.execution.worker import Outcome, Request, Stage
from twinplane.pipeline.plan.jobs import Job
from twinplane.pipeline.plan.loaded_code import LoadedCode

# The system libraries of macOS, which threads and downloads use, can crash in a forked process.
FORKS = sys.platform != "darwin"
# Beyond the time limit. Getting ready is not counted, but a user's model can hang there too.
EXTRA_SECONDS = {Stage.WARMING: 15, Stage.COMPILING: 900, Stage.STARTED: 0}


class WorkerDied(UserError):
    def __init__(self, status: int) -> None:
        self.was_killed = status == -signal.SIGKILL
        if self.was_killed:
            cause = "was killed by signal 9, as happens when memory runs out"
        elif status < 0:
            names = {each.value: each.name for each in signal.Signals}
            cause = f"crashed with {names.get(-status, -status)} ({signal.strsignal(-status)})"
        else:
            cause = f"exited with status {status}"
        super().__init__(f"Its process {cause}.")


class Worker:
    def __init__(self, channel: Connection, reports: Connection, guest: str | None) -> None:
        self.guest = guest
        self._channel, self._reports = channel, reports
        self._status: int | None = None
        self._loaded, self._seen = LoadedCode(), set[str]()
        self._notes, self._started = set[str](), time.time_ns()  # of a script's driver
        self._journal = scratch_file(self).open("rb") if guest else None
        self._pid: int = reports.recv()
        channel.send(self._journal and str(self._journal.name))

    def call(
        self,
        request: Request,
        limit: float | None = None,
        on_compile: Callable[[], None] | None = None,
    ) -> None:
        """Raises UserError if the job or the worker failed, and TimeoutError past the limit."""
        deadline = None
        try:
            self._channel.send(request)
            while not isinstance(message := self._receive(deadline), Outcome):
                if message is Stage.COMPILING and on_compile:
                    on_compile()
                deadline = limit and time.monotonic() + limit + EXTRA_SECONDS[message]
        except (EOFError, ConnectionError):
            self._reports.poll(1)  # for its own status, which is on its way
            raise WorkerDied(self.stop()) from None
        if message.damaged:
            raise DamagedFiles(message.damaged, message.problem)
        if message.problem:
            raise UserError(message.problem)

    def loaded_code(self, job: Job) -> LoadedCode:
        """All that this guest has loaded so far, except for files that it wrote itself."""
        for line in map(os.fsdecode, self._journal.readlines() if self._journal else []):
            if not line.startswith("["):
                self._notes.add(line.removesuffix("\n"))
                continue
            with suppress(ValueError):  # a process was killed in mid-line
                file, stamp = json.loads(line)
                if file not in self._seen and stamp:
                    self._loaded.add(Path(file), (stamp[0], stamp[1]))
                self._seen.add(file)
        self._loaded.add_script(job, self._notes, self._started)
        return self._loaded

    def is_alive(self) -> bool:
        return self._status is None and not self._reports.poll()

    def stop(self) -> int:
        if self._status is None:
            kill_group(self._pid)
            try:
                self._status = int(self._reports.recv())
            except (EOFError, ConnectionError):  # the launcher has gone too
                self._status = -signal.SIGKILL
            self._channel.close()
            self._reports.close()
        return self._status

    def _receive(self, deadline: float | None) -> Stage | Outcome:
        # The channel alone would not do: a dead worker's own processes can hold it open.
        ready = wait([self._channel, self._reports], deadline and deadline - time.monotonic())
        if not ready:
            self.stop()
            raise TimeoutError
        if self._channel not in ready:
            raise EOFError
        return self._channel.recv()


class Pool:
    def __init__(self, idle_for_each_job: int = 6) -> None:
        """Beyond that many idle workers, the one that has waited longest makes room."""
        self.closed = False
        self._idle_for_each_job = idle_for_each_job
        self._idle: list[Worker] = []
        self._busy = self._most_busy = 0
        self._launcher: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._lock = threading.RLock()
        atexit.register(self._reap)

    @contextmanager
    def worker(self, guest: str | None = None, fresh: bool = False) -> Iterator[Worker]:
        """A worker that has run no code but ours and this guest's; if fresh, none at all."""
        worker = (None if fresh else self._take_idle(guest)) or self._start(guest)
        with self._lock:
            self._busy += 1
            self._most_busy = max(self._most_busy, self._busy)
        try:
            yield worker
        finally:
            with self._lock:
                self._busy -= 1
                self._idle.append(worker)
                if len(self._idle) > self._idle_for_each_job * self._most_busy:
                    self._idle.pop(0).stop()

    def close(self) -> None:
        """End every worker, at once."""
        with self._lock:
            self.closed = True
            if self._launcher:
                with suppress(OSError):
                    self._launcher[1].shutdown(socket.SHUT_RDWR)

    def _reap(self) -> None:
        self.close()
        if self._launcher:
            self._launcher[0].wait()

    def _take_idle(self, guest: str | None) -> Worker | None:
        with self._lock:
            for worker in [worker for worker in reversed(self._idle) if worker.guest == guest]:
                self._idle.remove(worker)
                if worker.is_alive():
                    return worker
                worker.stop()
        return None

    def _start(self, guest: str | None) -> Worker:
        (channel, their_channel), (reports, their_reports) = Pipe(), Pipe()
        try:
            with self._lock, their_channel, their_reports:
                if self.closed:
                    raise UserError("Interrupted.")
                if not self._launcher or self._launcher[0].poll() is not None:
                    self._launcher = _start_launcher()
                ends = [their_channel.fileno(), their_reports.fileno()]
                socket.send_fds(self._launcher[1], [b"w"], ends)
            return Worker(channel, reports, guest)
        except (EOFError, ConnectionError):
            raise UserError("No worker could be started. Run again.") from None


def _start_launcher() -> tuple[subprocess.Popen[bytes], socket.socket]:
    ours, theirs = socket.socketpair()
    with theirs:
        way = "fork" if FORKS else "spawn"
        launcher = "twinplane.pipeline.execution.launcher"
        return start_module(launcher, theirs.fileno(), Path.cwd(), way), ours

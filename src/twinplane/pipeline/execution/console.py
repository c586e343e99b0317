"""What a run tells its user: remarks, and a progress bar that makes way for them."""

import sys
import threading
import time
from collections.abc import Callable
from typing import Literal

from tqdm import tqdm

Stream = Literal["stdout", "stderr"]

_BAR = "[{bar:30}] {n:,} of {total:,} jobs, {elapsed} gone, {remaining} left"
SECONDS_BETWEEN_DRAWINGS = 0.1


def write_here(stream: Stream, text: str) -> None:
    print(text, end="", file=getattr(sys, stream), flush=True)


def can_redraw() -> bool:
    """A terminal or a notebook can, and a log file cannot."""
    return sys.stderr.isatty() or "ipykernel" in sys.modules


class Console:
    def __init__(
        self, write: Callable[[Stream, str], None] = write_here, redraws: bool | None = None
    ) -> None:
        self._write, self._redraws = write, can_redraw() if redraws is None else redraws
        self.started: float | None = None
        self._bar, self._drawn, self._tenths = "", 0.0, 0
        self._said: set[str] = set()
        self._lock = threading.RLock()

    def start(self) -> None:
        self.started = time.monotonic()

    def say(self, text: str, stream: Stream = "stdout") -> None:
        with self._lock:
            self.clear_bar()
            self._write(stream, f"{text}\n")

    def note_once(self, text: str, topic: str | None = None) -> None:
        with self._lock:
            if (topic or text) not in self._said:
                self._said.add(topic or text)
                self.say(text, "stderr")

    def show_progress(self, done: int, total: int) -> None:
        now = time.monotonic()
        # Cells differ a thousandfold in cost, so only the whole run's pace is a guide.
        gone = now - (self.started or now)
        bar = tqdm.format_meter(done, total, gone, bar_format=_BAR, ascii=".#")
        with self._lock:
            if done == total or (not self._redraws and 10 * done // total > self._tenths):
                self._tenths = 10 * done // total
                self.say(bar, "stderr")
            elif self._redraws and now - self._drawn > SECONDS_BETWEEN_DRAWINGS:
                self._bar, self._drawn = bar.ljust(len(self._bar)), now
                self._write("stderr", f"\r{self._bar}")

    def clear_bar(self) -> None:
        with self._lock:
            if self._bar:
                self._write("stderr", f"\r{' ' * len(self._bar)}\r")
                self._bar = ""

"""A progress bar in place of Snakemake's block a job. Its log file still has them all."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from typing import TextIO

from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm

from twinplane.pipeline.locations import CACHE
from twinplane.pipeline.snakemake import internals

_ROUTINE_EVENTS = (
    LogEvent.WORKFLOW_STARTED,
    LogEvent.RESOURCES_INFO,
    LogEvent.JOB_INFO,
    LogEvent.GROUP_INFO,
)
_BAR = "[{bar:30}] {n:,} of {total:,} jobs, {elapsed} gone, {remaining} left"
_FILL = ".#"


class JobFailed(Exception):
    """A job's failure that has already been explained on the console."""


class Console(logging.Filter):
    def __init__(self, is_dry_run: bool) -> None:
        super().__init__()
        self._is_dry_run = is_dry_run
        self._when_up_to_date: Callable[[], None] | None = None
        self._start: float | None = None
        self._bar: tqdm | None = None
        self._tenths = 0
        self._said: set[str] = set()
        self._has_complained = False
        self._lock = threading.RLock()

    def hide_explained_errors(self, logger: logging.Logger) -> None:
        """All that is changed in the output of another workflow."""
        for handler in internals.console_handlers(logger):
            handler.addFilter(lambda record: not _is_needless(record))

    def take_over(self, logger: logging.Logger, when_up_to_date: Callable[[], None]) -> None:
        self._when_up_to_date = when_up_to_date
        for handler in internals.console_handlers(logger):
            handler.addFilter(self)

    def start(self) -> None:
        """From now on, Snakemake's remarks give way to the bar."""
        self._start = time.monotonic()

    def say(self, text: str, stream: TextIO | None = None) -> None:
        with self._lock:
            self._clear_bar()
            print(text, file=stream, flush=True)

    def note_once(self, text: str, topic: str | None = None) -> None:
        with self._lock:
            if (topic or text) not in self._said:
                self._said.add(topic or text)
                self.say(text, sys.stderr)

    def complain(self, title: str, problem: str) -> None:
        self._has_complained = True
        # One bad dataset stops each of its seeds in the same way.
        self.note_once(f"Error ({title}): {problem}", topic=problem)

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        with self._lock:
            if event == LogEvent.PROGRESS:
                self._show_progress(record.__dict__["done"], record.__dict__["total"])
                return False
            if not self._is_shown(record, event):
                return False
            if self._when_up_to_date and internals.says_up_to_date(record):
                self._when_up_to_date()
            self._clear_bar()
            return True

    def _is_shown(self, record: logging.LogRecord, event: LogEvent | None) -> bool:
        if event == LogEvent.RUN_INFO:  # the job table
            return self._is_dry_run
        if record.levelno < logging.WARNING:
            return self._start is None and event not in _ROUTINE_EVENTS
        if event == LogEvent.JOB_ERROR:
            return not self._has_complained
        return not internals.warns_of_an_output(record)

    def _show_progress(self, done: int, total: int) -> None:
        if sys.stderr.isatty():
            if self._bar is None:
                # Cells differ a thousandfold in cost, so only the whole run's pace is a guide.
                self._bar = tqdm(total=total, bar_format=_BAR, ascii=_FILL, smoothing=0)
            self._bar.update(done - self._bar.n)
            if done == total:
                self._bar.close()
        elif 10 * done // total > self._tenths:  # a log file gets a line for each tenth
            self._tenths = 10 * done // total
            gone = time.monotonic() - (self._start or time.monotonic())
            line = tqdm.format_meter(done, total, gone, bar_format=_BAR, ascii=_FILL)
            print(line, file=sys.stderr, flush=True)

    def _clear_bar(self) -> None:
        if self._bar is not None:
            self._bar.clear()


def _is_needless(record: logging.LogRecord) -> bool:
    text = str(record.msg)
    return JobFailed.__name__ in text or (internals.warns_of_an_output(record) and CACHE in text)

"""A progress bar in place of Snakemake's block a job. Its log file still has them all."""

import logging
from collections.abc import Callable

from snakemake_interface_logger_plugins.common import LogEvent

from twinplane.pipeline.execution.console import Console
from twinplane.pipeline.locations import CACHE
from twinplane.pipeline.snakemake import internals

_ROUTINE_EVENTS = (
    LogEvent.WORKFLOW_STARTED,
    LogEvent.RESOURCES_INFO,
    LogEvent.JOB_INFO,
    LogEvent.GROUP_INFO,
)


class JobFailed(Exception):
    """A job's failure that has already been explained on the console."""


class LogFilter(logging.Filter):
    def __init__(self, console: Console, is_dry_run: bool) -> None:
        super().__init__()
        self.console, self._is_dry_run = console, is_dry_run
        self._when_up_to_date: Callable[[], None] | None = None
        self._has_complained = False

    def hide_explained_errors(self, logger: logging.Logger) -> None:
        """All that is changed in the output of another workflow."""
        for handler in internals.console_handlers(logger):
            handler.addFilter(lambda record: not _is_needless(record))

    def take_over(self, logger: logging.Logger, when_up_to_date: Callable[[], None]) -> None:
        self._when_up_to_date = when_up_to_date
        for handler in internals.console_handlers(logger):
            handler.addFilter(self)

    def complain(self, title: str, problem: str) -> None:
        self._has_complained = True
        # One bad dataset stops each of its seeds in the same way.
        self.console.note_once(f"Error ({title}): {problem}", topic=problem)

    def filter(self, record: logging.LogRecord) -> bool:
        event = getattr(record, "event", None)
        if event == LogEvent.PROGRESS:
            self.console.show_progress(record.__dict__["done"], record.__dict__["total"])
            return False
        if not self._is_shown(record, event):
            return False
        if self._when_up_to_date and internals.says_up_to_date(record):
            self._when_up_to_date()
        self.console.clear_bar()
        return True

    def _is_shown(self, record: logging.LogRecord, event: LogEvent | None) -> bool:
        if event == LogEvent.RUN_INFO:  # the job table
            return self._is_dry_run
        if record.levelno < logging.WARNING:  # once jobs run, these give way to the bar
            return self.console.started is None and event not in _ROUTINE_EVENTS
        if event == LogEvent.JOB_ERROR:
            return not self._has_complained
        return not internals.warns_of_an_output(record)


def _is_needless(record: logging.LogRecord) -> bool:
    text = str(record.msg)
    return JobFailed.__name__ in text or (internals.warns_of_an_output(record) and CACHE in text)

"""A warm process that runs one job at a time."""

import faulthandler
import os
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from twinplane.errors import UserError
from twinplane.files import DamagedFiles
from twinplane.fingerprint import fingerprint
from twinplane.importing import import_object
from twinplane.pipeline.execution.journal import start_journal


@dataclass(frozen=True)
class Request:
    """Call ``code[0](**arguments)``, with what it prints going to ``log``."""

    code: tuple[str, ...]
    arguments: Mapping[str, Any]
    log: Path
    digest: str | None = None  # of the code, as it was planned


class Stage(Enum):
    WARMING = auto()  # a model fits made-up rows, to load its solvers
    COMPILING = auto()
    STARTED = auto()  # the code is ready, and the time limit counts from here


@dataclass(frozen=True)
class Outcome:
    problem: str | None = None  # with damaged files, what is wrong with the first
    damaged: list[Path] = field(default_factory=list)


def serve(channel: Connection) -> None:
    """The first message names a journal, or None. Each later one is a request."""
    os.set_inheritable(channel.fileno(), False)
    faulthandler.enable()  # so that a crash leaves its line in the log
    with suppress(EOFError, ConnectionError):  # the pool has gone
        _answer_requests(channel, channel.recv())


def _answer_requests(channel: Connection, journal: str | None) -> None:
    warmed: set[str] = set()
    while True:
        request: Request = channel.recv()
        try:
            _send_output_to(request.log)
            function = _import(request.code, request.digest, journal)
            for path in request.code[1:] if "estimator" in request.arguments else ():
                if path not in warmed:
                    warmed.add(path)
                    _warm_up(path, channel.send)
            channel.send(Stage.STARTED)
            function(**request.arguments)
            outcome = Outcome()
        except DamagedFiles as error:
            outcome = Outcome(error.cause, error.paths)
        except UserError as error:
            outcome = Outcome(str(error))
        except OSError as error:
            place = error.filename or request.arguments.get("output")
            outcome = Outcome(f"{error.strerror or error}: {place}. Mend that and run again.")
        except (Exception, SystemExit) as error:
            traceback.print_exc()
            outcome = Outcome(
                f"{type(error).__name__}: {error}. The traceback is in {request.log}."
            )
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        channel.send(outcome)


@cache
def _import(code: tuple[str, ...], digest: str | None, journal: str | None) -> Any:
    # Before any import, since a user's module may change where others are found.
    if digest and fingerprint(*code).digest != digest:
        raise UserError("The code was edited during the run. Run again.")
    function = import_object(code[0])
    if journal:
        start_journal(journal)
    for path in code[1:]:
        import_object(path)
    return function


def _warm_up(path: str, tell: Callable[[Stage], None]) -> None:
    """Let a model load or compile its solvers before any clock starts."""
    with suppress(Exception, SystemExit):  # the cell will meet the same error, and record it
        target = import_object(path)
        if hasattr(target, "warm_up"):
            model = target() if isinstance(target, type) else target
            model.warm_up(lambda: tell(Stage.COMPILING), lambda: tell(Stage.WARMING))


def _send_output_to(log: Path) -> None:
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("wb") as stream:
        os.dup2(stream.fileno(), 1)
        os.dup2(stream.fileno(), 2)

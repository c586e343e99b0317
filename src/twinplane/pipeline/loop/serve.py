"""The study's own process: ``python -m twinplane.pipeline.loop.serve DESCRIPTOR``."""

import fcntl
import os
import signal
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

import yaml

from twinplane.data.spelling import count
from twinplane.errors import UserError
from twinplane.files import write_text
from twinplane.interrupts import interrupt_on_signals
from twinplane.pipeline.execution.console import Console
from twinplane.pipeline.execution.pool import Pool
from twinplane.pipeline.locations import RUN_CONFIG
from twinplane.pipeline.loop.process import Ending, Order
from twinplane.pipeline.loop.walk import walk
from twinplane.pipeline.study import Role, Study
from twinplane.results.comparisons import Statistics
from twinplane.results.results import Results
from twinplane.results.storage import load_results, load_statistics

MOST_FAILURES_TOLD = 5


def carry_out(order: Order, pool: Pool, console: Console) -> tuple[Results, Statistics]:
    study = Study(order.config, pool, console, Role(reads_config_file=order.reads_config_file))
    folder = Path(study.plan.folder)
    with _only_run_in(folder):
        write_text(folder / RUN_CONFIG, yaml.safe_dump(order.config, allow_unicode=True))
        try:
            walk(study, pool, console, order.cores, order.report)
        finally:
            console.clear_bar()
            if order.report and not pool.closed:  # it stands even if the winner fails to fit
                study.conclude()
        results = load_results(folder)
        if not order.report:
            _tell_of_failures(results, console)
        return results, load_statistics(folder)


@contextmanager
def _only_run_in(folder: Path) -> Iterator[None]:
    """Two notebooks that both run the study `default` would get each other's results."""
    (folder / ".keys").mkdir(parents=True, exist_ok=True)
    with (folder / ".keys" / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(
                f"Another run is writing to {folder.absolute()}. Wait for it, or give this one "
                "another `study` name."
            ) from None
        except OSError:  # some cluster file systems have no locks
            pass
        yield


def _tell_of_failures(results: Results, console: Console) -> None:
    failed = Counter(
        (cell["classifier"], cell["message"])
        for cell in results["cells"]
        if cell["status"] == "failed" and not cell["source"]
    )
    for (name, message), cells in failed.most_common(MOST_FAILURES_TOLD):
        console.say(f"{name} failed in {count(cells, 'cell')}: {message}", "stderr")


def serve(channel: Connection) -> None:
    def tell(*message: object) -> None:
        with suppress(OSError):  # the caller has gone, and the watch is about to say so
            channel.send(message)

    order, redraws = channel.recv()
    with closing(Pool()) as pool:
        interrupt_on_signals(pool.close)
        threading.Thread(target=_watch, args=[channel], daemon=True).start()
        try:
            ending = Ending(carry_out(order, pool, Console(tell, redraws)))
        except (UserError, OSError, SyntaxError) as error:
            ending = Ending(UserError(str(error)))
        except Exception:
            ending = Ending(RuntimeError(f"A fault in twinplane:\n{traceback.format_exc()}"))
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # the caller hangs up once it has the ending
    channel.send(ending)


def _watch(channel: Connection) -> None:
    """A kernel that is restarted, or a caller that is killed, sends no signal."""
    channel.poll(None)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, EOFError, ConnectionError):
        serve(Connection(int(sys.argv[1])))

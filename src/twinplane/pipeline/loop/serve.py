"""The study's own process: ``python -m twinplane.pipeline.loop.serve DESCRIPTOR``."""

import os
import signal
import sys
import threading
import traceback
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from twinplane.errors import UserError
from twinplane.interrupts import interrupt_on_signals
from twinplane.pipeline.execution.console import Console
from twinplane.pipeline.execution.pool import Pool
from twinplane.pipeline.loop.process import Ending, Order
from twinplane.pipeline.loop.walk import walk
from twinplane.pipeline.study import Role, Study


def carry_out(order: Order, pool: Pool, console: Console) -> None:
    study = Study(order.config, pool, console, Role(reads_config_file=order.reads_config_file))
    try:
        walk(study, pool, console, order.cores, order.report)
    finally:
        console.clear_bar()
        if order.report:  # the verdict stands even if the winner could not be fitted
            study.conclude()


def serve(channel: Connection) -> None:
    def tell(*message: object) -> None:
        with suppress(OSError):  # the caller has gone, and the watch is about to say so
            channel.send(message)

    order, redraws = channel.recv()
    with closing(Pool()) as pool:
        interrupt_on_signals(pool.close)
        threading.Thread(target=_watch, args=[channel], daemon=True).start()
        try:
            carry_out(order, pool, Console(tell, redraws))
            ending = Ending()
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

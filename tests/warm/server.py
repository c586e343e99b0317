"""``server.py DESCRIPTOR STAND_IN``: import the libraries, then fork a process for each client."""

import atexit
import fcntl
import gc
import importlib
import marshal
import os
import pkgutil
import runpy
import select
import signal
import socket
import sys
import tempfile
import threading
import traceback
import warnings
from contextlib import suppress
from importlib.machinery import PathFinder

import numba
from snakemake.cli import get_argument_parser

from twinplane.fingerprint import fingerprint
from twinplane.pipeline.config.schema import load_schema
from twinplane.pipeline.locations import SCHEMAS
from twinplane.pipeline.plan import jobs

LIBRARIES = (
    *("snakemake.persistence", "snakemake.report", "smart_open", "pyarrow.parquet"),
    *("sklearn.dummy", "sklearn.ensemble", "sklearn.naive_bayes", "sklearn.neighbors"),
    *("matplotlib.backends.backend_agg", "matplotlib.backends.backend_pdf"),
    "matplotlib.backends.backend_svg",
)
# Not the models: a guest's journal must see the ones that it loads.
PACKAGES = ("twinplane.cli", "twinplane.evaluation", "twinplane.noise", "twinplane.pipeline")
PROGRAMS = ("launcher", "serve", "sitecustomize", "snakemake_main", "drivers")
INSTALLED = sys.path.copy()


def preload():
    for name in LIBRARIES:
        importlib.import_module(name)
    for package in map(importlib.import_module, PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if set(PROGRAMS).isdisjoint(module.name.split(".")):
                importlib.import_module(module.name)
    get_argument_parser()  # it looks for plugins
    for file in SCHEMAS.glob("*.yaml"):
        load_schema(file.name.partition(".")[0])
    numba.njit(lambda: None)()  # its first use costs more than loading a solver
    for code in (jobs.DOWNLOAD, jobs.NORMALIZE, jobs.AGGREGATE, jobs.STATISTICS, jobs.REPORT):
        fingerprint(code)
    gc.freeze()


def serve(listener):
    clients = {}  # by the id of the process that each stands for
    while True:
        watched = [sys.stdin, listener, *clients.values()]
        ready = select.select(watched, [], [], 0.01 if clients else None)[0]
        for pid, client in list(clients.items()):
            if must_end := client in ready or sys.stdin in ready:  # the client or pytest has gone
                os.kill(pid, signal.SIGKILL)
            ended, status = os.waitpid(pid, 0 if must_end else os.WNOHANG)
            if ended:
                with clients.pop(pid), suppress(OSError):
                    client.sendall(b"%d\n" % os.waitstatus_to_exitcode(status))
        if sys.stdin in ready:
            return
        if listener in ready:
            client = listener.accept()[0]
            with suppress(EOFError, ConnectionError):  # it was stopped as it started
                clients[fork_for(client, [listener, client, *clients.values()])] = client


def fork_for(client, sockets):
    received = socket.recv_fds(client, 1, 64)[1]
    try:
        with client.makefile("rb") as stream:
            module, arguments, is_safe_path, folder, environment, numbers = marshal.load(stream)
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            pid = os.fork()
        if not pid:
            try:
                client.sendall(b"%d\n" % os.getpid())
                for each in sockets:
                    each.close()
                renumber(received, numbers)
                move_to(folder, environment, is_safe_path)
                os._exit(run(module, arguments))
            finally:
                os._exit(1)
        return pid
    finally:
        for descriptor in received:
            os.close(descriptor)


def renumber(descriptors, numbers):
    out_of_the_way = [fcntl.fcntl(each, fcntl.F_DUPFD, max(numbers) + 1) for each in descriptors]
    for descriptor in descriptors:
        os.close(descriptor)
    for descriptor, number in zip(out_of_the_way, numbers, strict=True):
        os.dup2(descriptor, number)
        os.close(descriptor)


def move_to(folder, environment, is_safe_path):
    os.setpgid(0, 0)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    numba.config.reload_config()
    given = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    sys.path[:] = dict.fromkeys([*([] if is_safe_path else [folder]), *given, *INSTALLED])
    importlib.invalidate_caches()
    found = PathFinder.find_spec("twinplane")
    if found and found.origin != sys.modules["twinplane"].__file__:  # a test's edited copy
        for name in [name for name in sys.modules if name.partition(".")[0] == "twinplane"]:
            del sys.modules[name]


def run(module, arguments):
    """As the interpreter would, short of taking every module apart at the end."""
    sys.argv[1:], status = arguments, 0
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".* found in sys.modules", RuntimeWarning)
            runpy.run_module(module, run_name="__main__", alter_sys=True)
    except SystemExit as ending:
        status = ending.code or 0
    except BaseException:
        status = traceback.format_exc()
    if not isinstance(status, int):
        print(status, file=sys.stderr)
        status = 1
    threading._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    return status


if __name__ == "__main__":
    preload()
    sys.executable = sys.argv[2]
    serve(socket.socket(fileno=int(sys.argv[1])))

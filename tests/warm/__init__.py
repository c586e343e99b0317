"""A stand-in for ``python`` that has already imported the libraries.

Importing them is nine tenths of a small study. So ``python -m snakemake`` and ``python -m
twinplane...`` are forked from a server, with the caller's folder, environment, descriptors and
signals. Each is still a new process, and there ``sys.executable`` is the stand-in again.
"""

import atexit
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from twinplane.pipeline.execution.processes import ONE_THREAD

HERE = Path(__file__).parent
COLD_PYTHON = sys.executable


@cache
def warm_python():
    """Its path. The commands ``twinplane`` and ``snakemake`` lie beside it."""
    if sys.platform != "linux":  # macOS's system libraries crash in a forked process
        return COLD_PYTHON
    folder = Path(tempfile.mkdtemp(prefix="warm-"))
    python, address = folder / "warm-python", folder / "socket"
    _write_command(python, COLD_PYTHON, "-I", "-S", HERE / "client.py", address)
    for name in ("twinplane", "snakemake"):
        _write_command(folder / name, python, "-P", "-m", name)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(address))
        listener.listen()
        server = subprocess.Popen(
            [COLD_PYTHON, "-P", HERE / "server.py", str(listener.fileno()), python],
            stdin=subprocess.PIPE,  # it ends when this closes
            stdout=subprocess.PIPE,  # so that no fork takes its own for a file, and seeks in it
            pass_fds=[listener.fileno()],
            cwd=folder,
            env=os.environ | ONE_THREAD | {"PYTHONPATH": str(HERE.parents[1] / "src")},
        )
    atexit.register(shutil.rmtree, folder)
    atexit.register(server.communicate)
    return str(python)


def _write_command(file, *words):
    file.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
    file.chmod(0o755)

"""Start one of our modules in a new interpreter, which finds the same code as this one."""

import os
import subprocess
import sys
from pathlib import Path

ONE_THREAD = dict.fromkeys(
    [
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "MKL_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "NUMBA_NUM_THREADS",
    ],
    "1",
)


def start_module(
    module: str, descriptor: int, folder: Path, *arguments: str
) -> subprocess.Popen[bytes]:
    """Its first argument is the descriptor, over which it is told what to do."""
    paths = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path)
    return subprocess.Popen(
        # -P keeps a file in the working folder from shadowing a library.
        [sys.executable, "-P", "-m", module, str(descriptor), *arguments],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        pass_fds=[descriptor],
        env=os.environ | ONE_THREAD | {"PYTHONPATH": paths},
        process_group=0,  # Ctrl-C is for whoever started it to act on
    )

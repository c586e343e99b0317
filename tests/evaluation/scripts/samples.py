"""Scripts for tests, and the interpreters that they need."""

import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import numpy as np
import psutil
import pytest

from twinplane.evaluation.scripts.classifier import ScriptClassifier

NEEDS = {
    "m": pytest.mark.skipif(not shutil.which("octave"), reason="Octave is not installed"),
    "R": pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed"),
    "py": (),
}
X = np.random.default_rng(0).normal(size=(12, 3))
Y = np.arange(12) % 2
TEST = np.array([[-1.0, 0, 0], [2, 0, 0], [3, 0, 0], [-4, 0, 0]])
SIGNS = [0, 1, 1, 0]
# Each gives SIGNS.
BY_SIGN = {
    "m": "labels = X_test(:, 1) > 0;",
    "R": "X_test[, 1] > 0",
    "py": "return X_test[:, 0] > 0",
}


def cases(*rows):
    """Parameters for a test, each skipped where the language named first is absent."""
    rows = [row if isinstance(row, tuple) else (row,) for row in rows]
    return [pytest.param(*row, marks=NEEDS[row[0]]) for row in rows]


each_language = pytest.mark.parametrize("suffix", cases(*NEEDS))


def source(suffix, *lines, name="rival"):
    """A function whose body begins on line 2."""
    inputs = "(X_train, y_train, X_test, params)"
    outputs = "[labels, scores]" if any("scores" in line for line in lines) else "labels"
    first, last = {
        "m": (f"function {outputs} = {name}{inputs}", "end"),
        "R": (f"{name} <- function{inputs} {{", "}"),
        "py": (f"def {name}{inputs}:", ""),
    }[suffix]
    return "\n".join([first, *(f"    {line}" for line in lines), last, ""])


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def script(suffix, *lines):
    return write(f"rival.{suffix}", source(suffix, *lines))


def running(name, params=(), seed=0, interpreter=None):
    return ScriptClassifier.running(name, interpreter, dict(params), seed)


def twice(name, params=(), interpreter=None):
    """The labels for TEST, which a second call must repeat."""
    with running(name, params, interpreter=interpreter) as model:
        first, second = (model.fit(X, Y).predict(TEST).tolist() for _ in range(2))
    assert first == second
    return first


def second_environment(folder, with_numpy=True):
    """A virtual environment without twinplane. It borrows our NumPy, so it needs no network."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    numpy = metadata.distribution("numpy")
    for top in {file.parts[0] for file in numpy.files if with_numpy} - {".."}:
        (site_packages(folder) / top).symlink_to(numpy.locate_file(top))
    return str(Path(folder, "bin", "python"))


def site_packages(folder):
    return Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))


def install(packages, name, version, code="", requires=()):
    """Put a library of one module there, as pip would."""
    write(packages / f"{name}.py", code)
    lines = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {r}" for r in requires)]
    for old in packages.glob(f"{name}-*.dist-info"):
        shutil.rmtree(old)
    write(packages / f"{name}-{version}.dist-info" / "METADATA", "\n".join(lines) + "\n")


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


# Each makes a temporary file and a child, and writes its own and the child's id to `pids`.
_CHILD = "mktemp; sleep 600 & echo %s $! > pids.new; mv pids.new pids"
LITTER = {
    "m": f"system(sprintf('{_CHILD % '%d'}', getpid()));",
    "R": f"system(sprintf('{_CHILD % '%d'}', Sys.getpid()))",
    "py": f"import os; os.system('{_CHILD % '%d'}' % os.getpid())",
}
HANG = {"m": "pause(600);", "R": "Sys.sleep(600)", "py": "import time; time.sleep(600)"}

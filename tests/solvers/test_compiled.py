"""Compiling: the cache, its lock, and a model's ``warm_up``."""

import errno
import fcntl
import os
import subprocess
import sys
import warnings

import numba
import numpy as np
import pytest

from twinplane import GEPSVM, RNPSVM
from twinplane.solvers.compiled import cache_folder

SOLVER = """
from twinplane.solvers.compiled import compiling_alone, jit

@jit
def one():
    return 1.0

@jit
def two():
    return 2.0

with compiling_alone(lambda: print("compiling")):
    one() + two()
print(one.signatures)
"""


def start(folder, code, **settings):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), **settings}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", code], cwd=folder, env=environment, **pipes)


def test_of_two_processes_one_compiles_and_says_so_once(tmp_path):
    (tmp_path / "solver.py").write_text(SOLVER)
    cache = str(tmp_path / "cache")
    both = [start(tmp_path, "import solver", NUMBA_CACHE_DIR=cache) for _ in range(2)]
    assert sorted(process.communicate() for process in both) == [
        ("[()]\n", ""),
        ("compiling\n[()]\n", ""),
    ]
    assert len(list(tmp_path.glob("cache/*/compile.lock"))) == 1


@pytest.fixture(scope="module")
def next_process(tmp_path_factory):
    """What a process prints that loads solvers which are compiled, and then the whole library."""
    RNPSVM().warm_up(lambda: None)
    code = (
        "from twinplane.models.rnpsvm import *; RNPSVM().warm_up(lambda: print('compiling'));"
        "print(len(maximise_merit.stats.cache_hits));"
        "from twinplane import *; import sys; print({'snakemake', 'matplotlib'} & {*sys.modules})"
    )
    output, errors = start(tmp_path_factory.mktemp("next"), code).communicate()
    assert not errors
    return output.splitlines()


def test_loading_real_solvers_is_not_called_compiling(next_process):
    assert next_process[:-1] == ["1"]


def test_the_library_imports_neither_snakemake_nor_matplotlib(next_process):
    assert next_process[-1] == "set()"


def test_models_work_with_no_folder_for_a_cache(tmp_path):
    (tmp_path / "solver.py").write_text(SOLVER)
    (tmp_path / "file").touch()
    output, errors = start(
        tmp_path,
        "from twinplane import *; import solver",
        NUMBA_CACHE_LOCATOR_CLASSES="UserProvidedCacheLocator",
        NUMBA_CACHE_DIR=str(tmp_path / "file/cache"),  # not even root can make this
    ).communicate()
    assert output == "compiling\n[()]\n"
    assert errors.count("Set NUMBA_CACHE_DIR") == 1


class Watched(GEPSVM):
    def fit(self, X, y):
        raise SystemExit("warm_up called fit")

    @classmethod
    def solve_planes(cls, data, candidates):
        cls.watch()
        return super().solve_planes(data, candidates)


def test_warming_up_says_once_that_it_compiles(monkeypatch):
    said, solvers = [], [numba.njit(lambda: 1.0), numba.njit(lambda: 2.0)]
    monkeypatch.setattr(Watched, "watch", lambda: [each() for each in solvers], raising=False)
    Watched().warm_up(lambda: said.append("compiling"))
    assert said == ["compiling"]
    assert all(each.signatures for each in solvers)


def test_the_lock_is_held_while_the_solvers_load(monkeypatch):
    def is_locked():
        with (cache_folder() / "compile.lock").open() as stream:
            try:
                fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    seen = []
    monkeypatch.setattr(Watched, "watch", lambda: seen.append(is_locked()), raising=False)
    Watched().warm_up(lambda: None)
    assert seen == [True]


@pytest.mark.filterwarnings("error")
def test_warming_up_needs_no_lock_and_leaves_no_trace(monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    def watch():
        warnings.warn("made-up rows", stacklevel=1)
        seen.append("solved")

    seen = []
    monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.setattr(Watched, "watch", watch, raising=False)
    model = Watched(kernel="rbf", class_weight={"yes": 2}, random_state=None)
    before, state = dict(vars(model)), np.random.get_state()[1:3]
    model.warm_up(lambda: None)
    assert seen == ["solved"]
    assert vars(model) == before
    np.testing.assert_equal(np.random.get_state()[1:3], state)

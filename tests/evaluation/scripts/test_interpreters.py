"""Finding an interpreter, and what of it goes into a cell's key."""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.evaluation.scripts.samples import (
    BY_SIGN,
    NEEDS,
    SIGNS,
    cases,
    install,
    script,
    second_environment,
    site_packages,
    source,
    twice,
    write,
)
from tests.pipeline.project import ROOT
from twinplane.errors import UserError
from twinplane.evaluation.scripts import interpreters
from twinplane.evaluation.scripts.interpreters import script_identity
from twinplane.evaluation.scripts.languages import DRIVERS


def program(name, text):
    Path(write(name, text)).chmod(0o755)
    return name


@pytest.mark.parametrize(
    ("suffix", "name", "command"), cases(("m", "Octave", "octave"), ("R", "R", "Rscript"))
)
def test_the_identity_has_the_version_and_not_the_path(suffix, name, command):
    identity = script_identity(script(suffix), None)
    assert list(identity) == [name, f"twinplane's {name} driver"]
    told = subprocess.run([command, "--version"], capture_output=True, text=True)
    assert f"version {identity[name]}" in told.stdout + told.stderr
    wrapper = program("my bin/run", f'#!/bin/sh\necho Welcome\nexec {command} "$@"\n')
    assert script_identity(script(suffix), wrapper) == identity
    assert twice(script(suffix, BY_SIGN[suffix]), interpreter=wrapper) == SIGNS


@pytest.mark.parametrize(
    ("name", "interpreter", "message"),
    [
        ("rivl.py", None, "no script rivl.py.* Did you mean 'rival.py'"),
        ("rival.jl", None, r"must end in \.m"),
        ("my-rival.m", None, "no Octave function can be called 'my-rival'"),
        ("end.m", None, "no Octave function can be called 'end'"),
        ("1nn.R", None, "no R function can be called '1nn'"),
        ("lambda.py", None, "no Python function can be called 'lambda'"),
        ("rival.m", None, "rival.m needs octave, which was not found. .* apt install octave"),
        ("rival.R", None, "rival.R needs Rscript, which was not found. .* r-base-core"),
        ("rival.m", "matlab", "needs matlab, which was not found"),
        ("rival.py", "env/bin/python", "needs env/bin/python, which was not found"),
        ("rival.py", "/", "needs /, which is not a program. .* my-env/bin/python"),
        ("rival.m", sys.executable, "does not run as Octave. It said: .*--norc"),
        ("rival.py", "/bin/sh", "/bin/sh does not run as Python"),
        ("rival.py", "./garbage", "garbage cannot be started"),
    ],
)
def test_a_bad_entry_is_explained(name, interpreter, message, monkeypatch):
    for file in {"rival.py", name} - {"rivl.py"}:
        write(file, "")
    program("garbage", "no program")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UserError, match=message):
        script_identity(name, interpreter)


@NEEDS["R"]
def test_r_is_not_rscript():
    with pytest.raises(UserError, match="give the path of Rscript"):
        script_identity(script("R"), "R")


def test_a_program_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(interpreters, "SECONDS_TO_ANSWER", 0.2)
    with pytest.raises(UserError, match="did not tell its version"):
        script_identity(script("m"), program("./stuck", "#!/bin/sh\nsleep 600\n"))


def test_another_python_sees_its_own_libraries_and_none_of_ours(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    python = second_environment("old env")
    install(site_packages("old env"), "theirs", "1.5", "CUT = 0")
    install(site_packages("old env"), "unused", "2.0")
    write("methods/helper.py", "from theirs import CUT")
    lines = (
        "from importlib.util import find_spec; import helper",
        "assert not any(map(find_spec, ['twinplane', 'sklearn', 'serve']))",
        "return X_test[:, 0] > helper.CUT",
    )
    name = write("methods/rival.py", source("py", *lines))
    assert twice(name, interpreter=python) == SIGNS
    identity = script_identity(name, python)
    assert identity["Python"] == platform.python_version()
    assert identity["theirs for rival.py"] == "1.5" and "unused" not in str(identity)


def test_a_python_without_numpy_is_refused():
    with pytest.raises(UserError, match="Run: bare/bin/python -m pip install numpy"):
        script_identity(script("py"), second_environment("bare", with_numpy=False))


@NEEDS["m"]
def test_matlab_is_started_in_batch_mode():
    stand_in = '#!/bin/sh\n[ "$1 $2" = "-singleCompThread -batch" ] && exec octave -f --eval "$3"\n'
    matlab, name = program("bin/matlab", stand_in), script("m", BY_SIGN["m"])
    assert "MATLAB" in script_identity(name, matlab)
    assert twice(name, interpreter=matlab) == SIGNS


@NEEDS["m"]
def test_the_matlab_driver_uses_none_of_octaves_own_syntax():
    driver = shutil.copy(DRIVERS / "twinplane_serve.m", ".")
    parse = "warning('error', 'Octave:language-extension'); nargin('twinplane_serve');"
    subprocess.run(["octave", "--norc", "--no-history", "--eval", parse], check=True)
    assert not re.search(r'["#]|\bend(if|for|while|function|_try)', Path(driver).read_text())


def test_planning_can_import_it_cheaply():
    code = f"import sys, {interpreters.__name__}\n"
    code += "assert not {'sklearn', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT / "src", check=True)

"""Scripts that print, tidy up, fail or crash, and what is left when they are done."""

import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.evaluation.scripts.samples import (
    BY_SIGN,
    HANG,
    LITTER,
    SIGNS,
    TEST,
    X,
    Y,
    cases,
    each_language,
    is_alive,
    running,
    script,
    source,
    twice,
    write,
)
from tests.pipeline.project import ROOT, wait_until
from twinplane.evaluation.scripts.connection import ScriptError


@pytest.mark.parametrize(
    ("suffix", "line"),
    cases(
        ("m", "disp(repmat('out ', 1, 5e4)); warning('err'); fwrite(1, 0:9);"),
        ("R", "cat(rep('out ', 5e4)); warning('err')"),
        ("py", "import sys; print('out ' * 50000); sys.stderr.write('err')"),
    ),
)
def test_all_printing_reaches_our_own_streams_before_the_call_returns(suffix, line, capfd):
    with running(script(suffix, line, BY_SIGN[suffix])) as model:
        assert model.fit(X, Y).predict(TEST).tolist() == SIGNS
        printed = capfd.readouterr()
    assert printed.out.count("out ") == 50_000 and "err" in printed.err


@each_language
def test_a_quiet_script_leaves_an_empty_log(suffix, capfd):
    twice(script(suffix, BY_SIGN[suffix]))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("suffix", "line"),
    cases(
        ("m", "fclose all; close all; clc; format long; more on; disp(eye(99));"),
        ("m", "clear all; X_test = [-1; 1; 1; -1];"),
        ("m", "evalin('base', 'clear all'); clear functions; restoredefaultpath();"),
        ("m", "assert(exist('rival.m', 'file') == 2 && numel(dir('rival.m'))); cd ..;"),
        ("m", "fgetl(stdin);"),
        ("m", "pause;"),
        ("R", "closeAllConnections(); sink(tempfile()); plot(1)"),
        ("R", "rm(list = ls(globalenv(), all.names = TRUE), envir = globalenv())"),
        ("R", "assign('readBin', function(...) stop('hidden'), globalenv())"),
        ("R", "stopifnot(file.exists('rival.R')); setwd('..')"),
        ("R", "readLines('stdin'); readLines(stdin()); readline()"),
        ("py", "import os; os.stat('rival.py'); os.chdir('..')"),
        ("py", "import sys; sys.stdin.read(); sys.stdout.close()"),
        ("py", "import argparse; argparse.ArgumentParser().parse_args()"),
    ),
)
def test_a_script_may_treat_the_interpreter_as_its_own(suffix, line):
    assert twice(script(suffix, line, BY_SIGN[suffix])) == SIGNS
    assert [file.name for file in Path().iterdir()] == [f"rival.{suffix}"]


@pytest.mark.parametrize(
    ("suffix", "line", "message"),
    cases(
        ("m", "error('my:id', 'über %d%%', 5);", "rival.m, line 3: über 5%$"),
        ("m", "X_train * X_train;", "rival.m, line 3: .*nonconformant"),
        ("m", "strsplit(1);", "rival.m, line 3: strsplit"),
        ("m", "x = (1 +;", "rival.m: parse error near line 3 of file rival.m"),
        ("m", "exit(0);", "rival.m, line 3: It called exit"),
        ("m", "quit force", "rival.m, line 3: It called quit"),
        ("m", "clear all;", "rival.m, line 4: 'X_test' undefined"),
        ("m", "input('go on? ');", "rival.m, line 3: input"),
        ("m", "keyboard;", "rival.m, line 3: It called keyboard"),
        ("m", "builtin('exit', 3);", "rival.m: Octave exited with status 3"),
        ("m", "kill(getpid(), 11); pause(60);", "rival.m: Octave crashed with signal 11"),
        ("m", "kill(getpid(), 15); pause(60);", "rival.m: Octave exited"),
        ("R", "stop('über 5%')", "rival.R, line 3: über 5%$"),
        ("R", "X_train %*% X_train", "rival.R, line 3: non-conformable"),
        ("R", "library(absent)", "rival.R, line 3: there is no package"),
        ("R", "x <- (1 +)", "rival.R: rival.R:3:14: unexpected"),
        ("R", "q('yes')", "rival.R, line 3: It called quit"),
        ("R", "rm(list = ls())", "rival.R, line 4: object 'X_test' not found"),
        ("R", "f <- function() f(); f()", "rival.R.*: .*(nested too deeply|C stack)"),
        ("R", "base::q()", "rival.R: R exited with status 0"),
        ("R", "tools::pskill(Sys.getpid(), 11); Sys.sleep(60)", "rival.R: R crashed"),
        ("py", "raise ValueError('über 5%')", "rival.py, line 3: ValueError: über 5%$"),
        ("py", "x = (1 +)", "rival.py, line 3: SyntaxError"),
        ("py", "exit(2)", r"rival.py, line 3: It called exit\(2\)"),
        ("py", "input()", "rival.py, line 3: EOFError"),
        ("py", "import os; os.kill(os.getpid(), 9)", "rival.py: Python was killed .* memory"),
        ("py", "import os, time; os.fork() and os._exit(4); time.sleep(600)", "rival.py: .* 4"),
    ),
)
def test_a_failure_has_the_scripts_own_message_and_line(suffix, line, message):
    with pytest.raises(ScriptError, match=f"^{message}"):
        twice(script(suffix, "1;", line, BY_SIGN[suffix]))
    assert not {"octave-workspace", ".RData"} & {file.name for file in Path().iterdir()}


@pytest.mark.parametrize(
    ("suffix", "text", "message"),
    cases(
        ("m", "clear all\nx = 1;\n", "must begin with: function labels = rival"),
        ("m", "", "must begin with: function labels = rival"),
        ("m", "function rival(a, b, c, d)\nend\n", "must begin with: function labels = rival"),
        ("m", "function y = rival(a, b, c)\ny = 1;\nend\n", "too many inputs"),
        ("R", "other <- function(...) 1\n", "must define: rival <- function"),
        ("R", "", "must define: rival <- function"),
        ("R", "x <- 1\nlibrary(absent)\n", "^rival.R, line 2: there is no package"),
        ("py", "rival = 1\n", "must define: def rival"),
        ("py", "\nimport absent\n", "^rival.py, line 2: ModuleNotFoundError"),
    ),
)
def test_a_file_that_gives_no_function_is_explained(suffix, text, message):
    with pytest.raises(ScriptError, match=message):
        twice(write(f"rival.{suffix}", text))


HELPED = {
    "m": {
        "rival.m": source("m", "addpath([pwd '/lib']); cd ..;", "labels = beside(X_test, params);"),
        "beside.m": "function y = beside(X, params)\ny = deep(X, params);\nend\n",
        "lib/deep.m": "function y = deep(X, params)\n% é\ny = X(:, params.k) > 0;\nend\n",
    },
    "R": {
        "rival.R": "rm(list = ls()); source('beside.R')\n"
        + source("R", "beside(X_test, params)").replace("{\n", "{"),
        "beside.R": "source('lib/deep.R')\nbeside <- function(X, params) deep(X, params)\n",
        "lib/deep.R": "deep <- function(X, params) {\n# é\nX[, params$k] > 0\n}\n",
    },
    "py": {
        "rival.py": source("py", "import beside", "return beside.deep(X_test, params)"),
        "beside.py": "from lib.deep import deep\n",
        "lib/deep.py": "def deep(X, params):\n    # é\n    return X[:, params['k'] - 1] > 0\n",
    },
}


@each_language
@pytest.mark.parametrize("windows", [False, True])
def test_helpers_work_in_any_folder_and_errors_name_their_line(suffix, windows):
    folder = 'Zoë\'s "new" 100% [$HOME] *'
    for name, text in HELPED[suffix].items():
        write(f"{folder}/{name}", "\ufeff" + text.replace("\n", "\r\n") if windows else text)
    write(f"rival.{suffix}", "a namesake in the working folder")
    name = f"{folder}/rival.{suffix}"
    assert twice(name, {"k": 1}) == SIGNS
    with pytest.raises(ScriptError) as caught:
        twice(name, {"k": 9})
    expected = f"{folder}/lib/deep.{suffix}, line 3, called from {name}, line "
    assert str(caught.value).startswith(expected)
    assert not list(Path().rglob("__pycache__"))


@pytest.mark.parametrize(("suffix", "comment"), cases(("m", "% Müller"), ("R", "# Müller")))
def test_comments_may_be_in_an_old_encoding(suffix, comment):
    text = source(suffix, comment, BY_SIGN[suffix])
    assert twice(write(f"rival.{suffix}", text.encode("latin1"))) == SIGNS


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    return folder


def started_processes():
    return [int(pid) for pid in Path("pids").read_text().split()]


@each_language
def test_nothing_outlives_the_block(suffix, scratch):
    descriptors = len(list(Path("/dev/fd").iterdir()))
    with running(script(suffix, LITTER[suffix], BY_SIGN[suffix])) as model:
        model.fit(X, Y).predict(TEST)
        assert all(map(is_alive, started_processes())) and list(scratch.glob("*/tmp.*"))
    wait_until(lambda: not any(map(is_alive, started_processes())))
    assert not list(scratch.iterdir())
    assert len(list(Path("/dev/fd").iterdir())) == descriptors


@each_language
def test_nothing_outlives_a_killed_caller(suffix, scratch):
    name = script(suffix, LITTER[suffix], HANG[suffix])
    code = (
        "import numpy as np\n"
        "from twinplane.evaluation.scripts.connection import Connection\n"
        f"with Connection.open({name!r}, None) as line:\n"
        "    line.call(0, np.eye(2), np.arange(2), np.eye(2), {})"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    with subprocess.Popen([sys.executable, "-c", code], env=environment, process_group=0) as caller:
        try:
            wait_until(Path("pids").exists)
        finally:
            os.killpg(caller.pid, signal.SIGKILL)
    wait_until(lambda: not any(map(is_alive, started_processes())) and not list(scratch.iterdir()))

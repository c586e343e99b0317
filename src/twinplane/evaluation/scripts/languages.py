"""The languages that a script can be written in, and how each one's interpreter is started."""

import keyword
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from twinplane.errors import UserError

DRIVERS = Path(__file__).with_name("drivers")
# An interpreter that is asked about itself starts each line of its answer with this.
ANSWER = "twinplane:"

_MATLAB_KEYWORDS = (
    "break|case|catch|classdef|continue|else|elseif|end|for|function|global|if|otherwise|parfor|"
    "persistent|return|spmd|switch|try|while"
)
_R_KEYWORDS = "if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA"
# Paths reach an interpreter in its environment, so that none is ever quoted as code.
_SERVE_MATLAB = "addpath(getenv('TWINPLANE_DRIVERS')); twinplane_serve"
_SERVE_R = "source(file.path(Sys.getenv('TWINPLANE_DRIVERS'), 'serve.R'), keep.source = FALSE)"
_DESCRIBE_OCTAVE = (
    f"disp(['{ANSWER}' OCTAVE_VERSION]); "
    f"for each = pkg('list'), disp(['{ANSWER}' fileparts(each{{1}}.dir)]); end"
)
_R_FACTS = f"paste0('{ANSWER}', c(format(getRversion()), .libPaths()))"
_OCTAVE = ("--norc", "--quiet", "--no-history", "--no-window-system", "--eval")
_MATLAB = ("-singleCompThread", "-batch")
_R = ("--no-init-file", "-e")
_PYTHON = ("-X", "faulthandler", "-B", "-u", str(DRIVERS / "serve.py"))


@dataclass(frozen=True)
class Language:
    name: str
    programs: tuple[str, ...]  # looked for on PATH, in this order
    serve: tuple[str, ...]  # the arguments that start its driver
    describe: tuple[str, ...]  # those that make it tell its version, and then its packages' folders
    drivers: tuple[str, ...]  # patterns, in DRIVERS
    can_name_function: Callable[[str], object]
    cure: str  # for a missing or wrong interpreter


OCTAVE = Language(
    "Octave",
    ("octave-cli", "octave"),
    (*_OCTAVE, _SERVE_MATLAB),
    (*_OCTAVE, _DESCRIBE_OCTAVE),
    ("twinplane_serve.m", "octave_only/*.m"),
    re.compile(rf"(?!({_MATLAB_KEYWORDS})$)[A-Za-z]\w{{0,62}}", re.ASCII).fullmatch,
    "Install Octave (on Debian: apt install octave), or give the path of octave or matlab as "
    "`interpreter`.",
)
MATLAB = Language(
    "MATLAB",
    ("matlab",),
    (*_MATLAB, _SERVE_MATLAB),
    (*_MATLAB, f"disp(['{ANSWER}' version])"),
    ("twinplane_serve.m",),
    OCTAVE.can_name_function,
    "Give the path of matlab, R2019a or later, as `interpreter`, or remove that key to use Octave.",
)
R = Language(
    "R",
    ("Rscript",),
    (*_R, _SERVE_R),
    # Plain R takes these arguments too, but echoes its input and wants to save a workspace.
    (*_R, f"if (!getOption('echo')) writeLines({_R_FACTS})"),
    ("serve.R",),
    re.compile(rf"(?!({_R_KEYWORDS})$)[^\W\d_][\w.]*").fullmatch,
    "Install R (on Debian: apt install r-base-core), or give the path of Rscript as `interpreter`.",
)
PYTHON = Language(
    "Python",
    (),
    _PYTHON,
    (*_PYTHON, ANSWER),
    ("serve.py",),
    lambda name: name.isidentifier() and not keyword.iskeyword(name),
    "Give the path of a Python, 3.6 or later, as `interpreter`, such as my-env/bin/python.",
)
_BY_SUFFIX = {".m": OCTAVE, ".R": R, ".r": R, ".py": PYTHON}


def language_of(script: str, interpreter: str | None) -> Language:
    if not (language := _BY_SUFFIX.get(Path(script).suffix)):
        raise UserError(f"The script {script} must end in .m (MATLAB or Octave), .R or .py.")
    if language is OCTAVE and "matlab" in Path(interpreter or "").name.lower():
        return MATLAB
    return language

"""Follows a how-to as a reader would: saves its files, and runs its commands."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.pipeline.project import ROOT
from tests.warm import warm_python

BLOCK = re.compile(r"(?:^`([\w.]+)`:\n)?^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def follow(page, folder, programs=None):
    folders = [programs or Path(warm_python()).parent, Path(sys.executable).parent]
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    output = ""
    for file, language, text in BLOCK.findall((ROOT / "docs" / page).read_text("utf-8")):
        if file:
            (folder / file).write_text(text)
            continue
        assert language == "sh"
        environment = os.environ | {"PATH": path}
        run = subprocess.run(
            ["sh", "-ec", text], cwd=folder, env=environment, capture_output=True, text=True
        )
        assert run.returncode == 0, run.stdout + run.stderr
        output += run.stdout
    return output

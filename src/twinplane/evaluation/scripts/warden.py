"""Run a program so that it, its children and its temporary files end with us, however we end.

A process that is killed cannot tidy up. So a small shell, the warden, waits outside our process
group on a pipe that only we hold open, and tidies up when that closes.
"""

import subprocess
import tempfile
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from twinplane.errors import UserError

# A killed process may still finish making a file, hence the second try.
_WARDEN = """
trap '' HUP INT TERM
read -r group && { read -r _; kill -s KILL -- "-$group"; }
rm -rf -- "$1" || { sleep 1; chmod -R u+rwX -- "$1"; rm -rf -- "$1"; }
"""


@contextmanager
def supervised(
    command: Sequence[str],
    environment: Mapping[str, str],
    folder: Path | None = None,
    descriptors: Sequence[int] = (),
    output: IO[bytes] | None = None,
) -> Iterator[subprocess.Popen[bytes]]:
    """The program has no input, and prints to ``output`` or else where this process does."""
    scratch = Path(tempfile.gettempdir(), f"twinplane-{uuid.uuid4().hex[:12]}")
    process = None
    warden = subprocess.Popen(
        ["/bin/sh", "-c", _WARDEN, "twinplane-warden", scratch],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={"PATH": f"{environment.get('PATH', '')}:/usr/bin:/bin"},
        start_new_session=True,
    )
    assert warden.stdin
    try:
        scratch.mkdir(mode=0o700)
        try:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=folder,
                env={**environment, **dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(scratch))},
                pass_fds=descriptors,
                start_new_session=True,
            )
        except OSError as error:
            raise UserError(f"{command[0]} cannot be started: {error.strerror}.") from error
        warden.stdin.write(b"%d\n" % process.pid)
        yield process
    finally:
        warden.communicate()
        if process:
            process.kill()  # in case someone has ended the warden
            process.wait()

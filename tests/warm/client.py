"""``client.py ADDRESS ARGUMENTS``: have the server run Python's arguments, and stand for it."""

import marshal
import os
import signal
import socket
import sys


def open_descriptors():
    listed = os.listdir("/proc/self/fd")  # noqa: PTH208
    return [int(name) for name in listed if os.path.lexists(f"/proc/self/fd/{name}")]


def stand_in(address, module, arguments, is_safe_path):
    descriptors = open_descriptors()
    order = module, arguments, is_safe_path, os.getcwd(), dict(os.environ), descriptors  # noqa: PTH109
    server = socket.socket(socket.AF_UNIX)
    server.connect(address)
    socket.send_fds(server, [b"\n"], descriptors)
    server.sendall(marshal.dumps(order))
    for descriptor in descriptors:
        os.close(descriptor)
    answers = server.makefile()
    pid = int(answers.readline())
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda number, _: os.kill(pid, number))
    status = int(answers.readline())
    os._exit(status if status >= 0 else 128 - status)


if __name__ == "__main__":
    address, *words = sys.argv[1:]
    is_safe_path = words[:1] == ["-P"]
    match words[is_safe_path:]:
        case ["-m", module, *arguments] if module.startswith(("snakemake", "twinplane")):
            stand_in(address, module, arguments, is_safe_path)
        case _:
            os.execv(sys.executable, [sys.executable, *words])

"""An engine that does whatever a runaway or escaped query might."""

import os
import socket
import time
from pathlib import Path

from skoscope.errors import InputError


def start(tables):
    actions = {
        "pid": lambda _: os.getpid(),
        "rows": lambda _: tables["rows"].to_pydict(),
        "environment": lambda _: dict(os.environ),
        "sleep": time.sleep,
        "spin": lambda _: sum(range(10**15)),  # it never lets another thread run
        "allocate": lambda size: len(bytes(size)),
        "crash": os._exit,
        "read": lambda path: Path(path).read_bytes().decode(),
        "write": lambda path: Path(path).write_bytes(b"x"),
        "socket": lambda _: socket.socket().fileno(),
    }

    def answer(request):
        try:
            return {"value": actions[request["action"]](request["argument"])}, b"body"
        except OSError as error:
            raise InputError(error.strerror) from None

    return answer

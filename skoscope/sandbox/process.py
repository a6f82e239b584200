"""A worker as its parent sees it: started, filled, asked and killed."""

import os
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Mapping
from contextlib import suppress
from typing import IO, Any, cast

import orjson
import pyarrow as pa

from skoscope.errors import GraphError, InputError, LimitError
from skoscope.model.querying import out_of_time
from skoscope.sandbox.messages import Message, packed, receive, send

_SECONDS_TO_FILL = 600
_PASSED_ON = ("LD_LIBRARY_PATH", "SYSTEMROOT")
_SETTINGS = {"ARROW_DEFAULT_MEMORY_POOL": "system", "OPENBLAS_NUM_THREADS": "1"}


class WorkerProcess:
    def __init__(self) -> None:
        environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
        watched, lifeline = os.pipe()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "skoscope.sandbox.worker", str(watched)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment | _SETTINGS,
            pass_fds=[watched] if os.name == "posix" else [],
            start_new_session=True,  # Ctrl+C is for the parent to act on
        )
        os.close(watched)
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self.kill = self._process.kill
        self.stop = weakref.finalize(self, _stop, self._process, lifeline)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def fill(self, engine: str, tables: Mapping[str, pa.Table]) -> None:
        try:
            send(self._requests, orjson.dumps({"engine": engine, "tables": list(tables)}))
            for table in tables.values():
                send(self._requests, b"{}", packed(table))
            self._receive(_SECONDS_TO_FILL)
        except (OSError, EOFError):
            raise GraphError("The query engine did not start. Is there enough memory?") from None

    def ask(self, request: Mapping[str, Any], seconds: float) -> Message:
        """After a LimitError the process is of no more use."""
        try:
            encoded = orjson.dumps({"request": request, "seconds": seconds})
        except TypeError as error:
            raise InputError(f"A query and its parameters must suit JSON: {error}.") from None
        started = time.monotonic()
        try:
            send(self._requests, encoded)
            head, body = self._receive(seconds)
        except (OSError, EOFError):
            if time.monotonic() - started >= seconds:
                raise out_of_time(seconds) from None
            raise LimitError(
                "The engine gave up on the query, for lack of memory or at a value that it "
                "cannot handle. Simplify the query."
            ) from None
        if "error" in head:
            raise (LimitError if head["limit"] else InputError)(head["error"])
        return head["answer"], body

    def _receive(self, seconds: float) -> Message:
        timer = threading.Timer(seconds, self.kill)
        timer.daemon = True
        timer.start()
        try:
            return receive(self._replies)
        finally:
            timer.cancel()


def _stop(process: "subprocess.Popen[bytes]", lifeline: int) -> None:
    with suppress(OSError), process:
        process.kill()
    process.wait()
    os.close(lifeline)

"""A job's process, from the service's side."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import orjson

from skoscope.service.state.session import Session
from skoscope.web.jobs import worker

_COMPLAINT_BYTES = 20_000


def order_for(session: Session, author: str, use_case: str, **arguments: Any) -> bytes:
    """It holds the password of Neo4j, so it goes through a pipe and nowhere else."""
    where = {"workspace": str(session.path), "neo4j": session.neo4j and asdict(session.neo4j)}
    what = {"author": author, "use_case": use_case, "embedding_model": session.embedding_model}
    return orjson.dumps(where | what | arguments)


class Process:
    """It leads a process group, so that its children stop with it."""

    def __init__(self) -> None:
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115 (closed by `end`)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            env=os.environ | {"TMPDIR": tempfile.gettempdir()},
            process_group=0,
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def reports(self, order: bytes) -> Iterator[dict[str, Any]]:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(order + b"\n")
            self._process.stdin.flush()
        for line in self._process.stdout:
            if line.endswith(b"\n"):
                yield orjson.loads(line)

    def stop(self) -> None:
        self._signal(signal.SIGTERM)
        killer = threading.Timer(worker.GRACE_SECONDS, self._signal, [signal.SIGKILL])
        killer.daemon = True
        killer.start()

    def end(self) -> str:
        """Leave nothing running, and return the last that it wrote to standard error."""
        with suppress(BrokenPipeError), self._process, self._errors:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(worker.GRACE_SECONDS)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _COMPLAINT_BYTES))
            complaint = self._errors.read().decode(errors="replace")
        return complaint

    def _signal(self, number: int) -> None:
        if self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, number)

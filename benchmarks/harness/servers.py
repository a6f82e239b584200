"""Servers on loopback, as a rule each on one core, and the load that wrk puts on them."""

import re
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import httpx

from benchmarks.harness.bench import Bench
from benchmarks.harness.errors import BenchmarkError, expect
from benchmarks.harness.machine import one_core
from benchmarks.harness.process import environment, timed

CONNECTIONS = 32
_SCRIPT = Path(__file__).with_name("requests.lua")
_SIGN_IN = re.compile(r"#/start\?token=(\S+)")
_SECONDS_TO_START = 120


@dataclass(frozen=True)
class Request:
    path: str
    media_type: str = ""
    body: str = ""
    """On one line. With it the request is a POST."""


@dataclass(frozen=True)
class Server:
    bench: Bench
    http: httpx.Client
    pid: int

    @property
    def token(self) -> str:
        """That which Skoscope made for the run. Other servers have none."""
        return self.http.headers.get("Authorization", "").removeprefix("Bearer ")

    def ask(self, request: Request):
        method, headers = (
            ("POST", {"Content-Type": request.media_type}) if request.body else ("GET", {})
        )
        response = self.http.request(method, request.path, content=request.body, headers=headers)
        expect(f"The status of {request.path}", response.status_code, 200)
        return response.json()

    def load(
        self, requests: Sequence[Request], seconds: int, connections: int = CONNECTIONS
    ) -> float:
        """Requests a second. They are sent in turn, and from the first again if time is left."""
        file = self.bench.folder() / "requests.txt"
        lines = ("\t".join(filter(None, vars(request).values())) for request in requests)
        file.write_text("\n".join(lines), encoding="utf-8")
        options = "-t1", f"-c{connections}", f"-d{seconds}", "--timeout", 60, "-s", _SCRIPT
        token = ["-H", f"Authorization: Bearer {self.token}"] if self.token else []
        output = timed(
            ["wrk", *options, *token, self.http.base_url, "--", file], self.bench.scratch
        ).output
        count, microseconds, failed = map(float, output.splitlines()[-1].split())
        expect("Failed requests", failed, 0)
        expect("Some requests were answered", count > 0, True)
        self.ask(requests[0])  # which waits behind those that wrk left unanswered
        return count / microseconds * 1e6


@contextmanager
def server(
    bench: Bench,
    command: Sequence[object],
    ready: str,
    env: Mapping[str, str] | None = None,
    pinned: bool = True,
) -> Iterator[Server]:
    """The command is given `--port`. It is ready once the path `ready` answers."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    words, log = [*map(str, command), "--port", str(port)], bench.folder() / "server.log"
    with log.open("w") as file, one_core() if pinned else nullcontext():
        process = subprocess.Popen(
            words, cwd=bench.scratch, env=environment(env), stdout=file, stderr=file
        )
    try:
        with httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False
        ) as http:
            deadline = time.monotonic() + _SECONDS_TO_START
            while not _answers(http, ready):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise BenchmarkError(f"{words[0]} did not start:\n{log.read_text()[-2000:]}")
                time.sleep(0.1)
            if link := _SIGN_IN.search(log.read_text()):
                http.headers["Authorization"] = f"Bearer {link[1]}"
            yield Server(bench, http, process.pid)
    finally:
        process.kill()
        process.wait()


def _answers(http: httpx.Client, path: str) -> bool:
    try:
        return http.get(path).is_success
    except httpx.TransportError:
        return False

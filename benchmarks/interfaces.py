"""The three ways to a feature. Each gives the seconds that a user waits, and the answer."""

import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx

from benchmarks.features import JOBS, Call, Feature
from benchmarks.harness import Bench, BenchmarkError, Run
from benchmarks.harness.servers import Server, server
from skoscope import Workspace
from skoscope.model.records import plain

_SECONDS_BETWEEN_LOOKS = 0.02


def in_python(workspace: Workspace, feature: Feature) -> tuple[float, object]:
    start = time.perf_counter()
    result = feature.python(workspace)
    return time.perf_counter() - start, feature.answer(plain(result))


def as_a_command(
    bench: Bench, folder: Path, feature: Feature, env: Mapping[str, str] | None = None
) -> tuple[Run, object]:
    words = feature.command
    options = "--workspace", folder, "--format", "json"
    run = bench.skoscope(*words, *options, stdin=feature.stdin, statuses=(0, 1), env=env)
    out = bench.scratch / words[words.index("--out") + 1] if "--out" in words else None
    return run, feature.answer(out.read_text("utf-8") if out else run.json)


def over_http(http: httpx.Client, feature: Feature) -> tuple[float, object]:
    """A job's time runs from its upload to its result."""
    start = time.perf_counter()
    response = sent(http, feature.call)
    seconds = time.perf_counter() - start
    result = response.json() if "json" in response.headers["content-type"] else response.text
    if feature.call.path.startswith(JOBS):
        result = _awaited(http, result)
        seconds = time.perf_counter() - start
    return seconds, feature.answer(result)


@contextmanager
def service(bench: Bench, folder: Path, env: Mapping[str, str] | None = None) -> Iterator[Server]:
    command = Path(sys.executable).with_name("skoscope"), "serve", "--workspace", folder
    with server(bench, command, "/ready", env, pinned=False) as started:
        yield started


def wait_until_warm(http: httpx.Client) -> None:
    while not http.get("/ready").json()["warm"]:
        time.sleep(0.1)


def sent(http: httpx.Client, call: Call) -> httpx.Response:
    body = call.body
    if call.content:
        query = {**call.query, "name": call.content.name}
        return _successful(http.post(call.path, params=query, content=call.content.read_bytes()))
    if call.upload:
        name, content = {"name": call.upload.name}, call.upload.read_bytes()
        upload = _successful(http.post("/api/v1/uploads", params=name, content=content))
        body = {**body, "uploads": [upload.json()["id"]]}
    if body is None:
        return _successful(http.get(call.path, params=call.query))
    return _successful(http.post(call.path, json=body, headers={"If-Match": "*"}))


def _successful(response: httpx.Response) -> httpx.Response:
    if not response.is_success:
        raise BenchmarkError(f"{response.url} gave {response.status_code}: {response.text[:500]}")
    return response


def _awaited(http: httpx.Client, job: dict[str, Any]) -> Any:
    while job["state"] in ("queued", "running"):
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        job = http.get(f"{JOBS}/{job['id']}").json()
    if job["state"] != "done":
        raise BenchmarkError(f"The job {job['kind']} {job['state']}: {job['error']}")
    return job["result"]

"""The service under load from wrk, against an empty FastAPI route and Annif's own server.

Every server is one process on one core. The service runs as `skoscope serve` starts it, with its
guard, log and metrics.
"""

import gzip
import json
import random
import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import skoscope
from benchmarks.annif_projects import MESH, ONE_THREAD, STW, Collection, trained
from benchmarks.harness import Bench, Row, Skipped, expect
from benchmarks.harness.peers import peer_programs
from benchmarks.harness.servers import Request, Server, server

API = "/api/v1/thesauri/t"
RATE = {"unit": "requests/s", "more_is_better": True}
UVICORN = ("--log-level", "warning", "--no-access-log", "--no-proxy-headers", "--no-server-header")
SECONDS = 2
LOOK_UP_SECONDS = 4  # in a shorter run, opening the 32 connections decides the 99th percentile
_PROGRAMS = Path(sys.executable).parent
_WARMING = 100


def run(bench: Bench) -> Iterator[Row | Skipped]:
    if not shutil.which("wrk"):
        yield Skipped("The service", "install wrk")
        return
    folder = _workspace(bench, MESH)
    with _service(bench, folder) as service:
        yield from _treemap(service)
        yield from _look_ups(bench, service, _questions(folder))
        yield from _suggestions(bench, service, MESH, {"mllm": None})
    folder = _workspace(bench, STW)
    bench.skoscope("corpus", "add", bench.data(STW.train), "--name", "train", "--workspace", folder)
    bench.skoscope("train", "train", "--name", "model", "--workspace", folder)
    with _service(bench, folder) as service:
        yield from _suggestions(bench, service, STW, {"mllm": None, "ensemble": "model"})


def _workspace(bench: Bench, collection: Collection) -> Path:
    folder = bench.folder()
    bench.skoscope("load", bench.data(collection.thesaurus), "--name", "t", "--workspace", folder)
    test = bench.data(collection.test)
    bench.skoscope("corpus", "add", test, "--name", "test", "--workspace", folder)
    return folder


@contextmanager
def _service(bench: Bench, folder: Path) -> Iterator[Server]:
    command = _PROGRAMS / "skoscope", "serve", "--workspace", folder
    with server(bench, command, "/ready", ONE_THREAD) as service:
        while not service.ask(Request("/ready"))["warm"]:
            time.sleep(0.1)
        yield service


def _treemap(service: Server) -> Iterator[Row]:
    def milliseconds(path: str) -> float:
        start = time.perf_counter()
        service.http.get(API + path).raise_for_status()
        return (time.perf_counter() - start) * 1e3

    for name, path, limit in ("structure", "/map", 400), ("values", "/map/values?set=test", 50):
        usual = statistics.median(milliseconds(path) for _ in range(7))
        yield Row(f"MeSH: the treemap's {name}", usual, limit=limit, unit="ms")


def _questions(folder: Path) -> dict[str, list[Request]]:
    """Drawn from the whole thesaurus. Only in the last list does a request come twice.

    That matters, as the service remembers the completions of prefixes that begin many words.
    """
    with skoscope.Workspace(folder) as workspace:
        thesaurus = workspace.revision().thesaurus
    draw = random.Random(0)
    uris = draw.sample(thesaurus.uris.to_pylist(), len(thesaurus))
    labels = draw.choices(thesaurus.labels["text"].to_pylist(), k=100_000)
    typed = [label[: draw.randint(1, 12)].lower().strip() for label in labels]
    queries = {
        "concept look-up": [("concept", {"concept": uri}) for uri in uris],
        "one similarity": [("similarity", {"first": a, "second": draw.choice(uris)}) for a in uris],
        "completion, no prefix twice": [("complete", {"q": q}) for q in dict.fromkeys(typed)],
        "completion, prefixes as typed": [("complete", {"q": q}) for q in reversed(typed)],
    }
    return {
        job: [Request(f"{API}/{route}?{urlencode(query)}") for route, query in asked]
        for job, asked in queries.items()
    }


def _look_ups(bench: Bench, service: Server, questions: dict[str, list[Request]]) -> Iterator[Row]:
    here = Path(__file__).parents[1]
    command = _PROGRAMS / "uvicorn", "empty_route:app", "--app-dir", here, *UVICORN
    with server(bench, command, "/") as empty:
        for job, requests in questions.items():
            for request in requests[-_WARMING:]:
                expect("An answer", bool(service.ask(request).get("items", True)), True)
            theirs = empty.load([Request("/")], LOOK_UP_SECONDS)
            ours = service.load(requests[:-_WARMING], LOOK_UP_SECONDS)
            expect("Enough different requests", ours.requests < len(requests), True)
            peer = "An empty route"
            yield Row(f"MeSH: {job}", ours.per_second, peer, theirs.per_second, 0.5, **RATE)
            yield Row(f"MeSH: {job}, p99", ours.p99, peer, theirs.p99, limit=25, unit="ms")


def _suggestions(
    bench: Bench, service: Server, collection: Collection, models: dict[str, str | None]
) -> Iterator[Row]:
    """The same texts, one to a request, at 32 connections and at one."""
    with gzip.open(bench.data(collection.test), "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    command = peer_programs() / "uvicorn", "annif:create_app", "--factory", *UVICORN
    with server(bench, command, "/v1/", trained(bench, collection).env) as annif:
        for project, model in models.items():
            ours = [_our_request(text, model) for text in texts]
            theirs = [_annifs_request(text, project) for text in texts]
            found = [
                {
                    result["uri"]
                    for request in requests[-5:]
                    for result in side.ask(request)["results"]
                }
                for side, requests in ((service, ours), (annif, theirs))
            ]
            expect("Both suggest some of the same concepts", bool(found[0] & found[1]), True)
            job = f"`suggest`{' with a model' * bool(model)}, {collection.name}"
            peer = f"Annif's server, {project}"
            alone = service.load(ours, 1, 1).per_second, annif.load(theirs, SECONDS, 1).per_second
            crowded = service.load(ours, SECONDS), annif.load(theirs, 2 * SECONDS)
            best = max(alone[1], crowded[1].per_second)  # Annif's threads get in each other's way
            yield Row(job, crowded[0].per_second, f"{peer}, at its best", best, 5, **RATE)
            yield Row(f"{job}, one connection", alone[0], peer, alone[1], **RATE)


def _our_request(text: str, model: str | None) -> Request:
    body = json.dumps({"text": text, "model": model, "language": "en", "limit": 10})
    return Request(f"{API}/suggest", "application/json", body)


def _annifs_request(text: str, project: str) -> Request:
    path, body = f"/v1/projects/{project}/suggest", urlencode({"text": text, "limit": 10})
    return Request(path, "application/x-www-form-urlencoded", body)

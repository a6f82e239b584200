"""The service's look-ups, and its suggestions under load from wrk against Annif's own server.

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
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import skoscope
from benchmarks.annif_projects import MESH, ONE_THREAD, STW, Collection, trained
from benchmarks.harness import Bench, Row, Skipped, expect
from benchmarks.harness.peers import ANNIF, peer_programs
from benchmarks.harness.servers import Request, Server, server

API = "/api/v1/thesauri/t"
RATE = {"unit": "requests/s", "more_is_better": True}
UVICORN = ("--log-level", "warning", "--no-access-log", "--no-proxy-headers", "--no-server-header")
SECONDS = 2
LOOK_UPS = 2_000
_PROGRAMS = Path(sys.executable).parent
_WARMING = 100


def run(bench: Bench) -> Iterator[Row | Skipped]:
    folder = _workspace(bench, MESH)
    with _service(bench, folder) as service:
        yield from _treemap(service)
        yield from _look_ups(service, _questions(folder))
        if not shutil.which("wrk"):
            yield Skipped("`suggest`", "install wrk")
            return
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


def _questions(folder: Path) -> dict[str, list[str]]:
    """Drawn from the whole thesaurus. No request comes twice.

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
        "completion": [("complete", {"q": q}) for q in dict.fromkeys(typed) if q],
    }
    return {
        job: [f"{API}/{route}?{urlencode(query)}" for route, query in asked[: _WARMING + LOOK_UPS]]
        for job, asked in queries.items()
    }


def _look_ups(service: Server, questions: dict[str, list[str]]) -> Iterator[Row]:
    """The median time to an answer, on one connection."""
    address, headers = service.http.base_url, {"Authorization": f"Bearer {service.token}"}

    def milliseconds(path: str) -> float:
        start = time.perf_counter()
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        body = response.read()
        seconds = time.perf_counter() - start
        expect(f"The status of {path}", response.status, 200)
        expect(f"An answer to {path}", bool(json.loads(body).get("items", True)), True)
        return seconds * 1e3

    with closing(HTTPConnection(address.host, address.port)) as connection:
        for job, paths in questions.items():
            usual = statistics.median([*map(milliseconds, paths)][_WARMING:])
            yield Row(f"MeSH: {job}", usual, limit=2, unit="ms")


def _suggestions(
    bench: Bench, service: Server, collection: Collection, models: dict[str, str | None]
) -> Iterator[Row]:
    """The same texts, one to a request, at 32 connections and at one."""
    with gzip.open(bench.data(collection.test), "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    command = peer_programs(ANNIF) / "uvicorn", "annif:create_app", "--factory", *UVICORN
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
            alone = service.load(ours, 1, 1), annif.load(theirs, SECONDS, 1)
            crowded = service.load(ours, SECONDS), annif.load(theirs, 2 * SECONDS)
            best = max(alone[1], crowded[1])  # Annif's threads get in each other's way
            yield Row(job, crowded[0], f"{peer}, at its best", best, 5, **RATE)
            yield Row(f"{job}, one connection", alone[0], peer, alone[1], **RATE)


def _our_request(text: str, model: str | None) -> Request:
    body = json.dumps({"text": text, "model": model, "language": "en", "limit": 10})
    return Request(f"{API}/suggest", "application/json", body)


def _annifs_request(text: str, project: str) -> Request:
    path, body = f"/v1/projects/{project}/suggest", urlencode({"text": text, "limit": 10})
    return Request(path, "application/x-www-form-urlencoded", body)

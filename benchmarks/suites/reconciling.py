"""A column of 10,000 keywords linked to MeSH over HTTP, three in ten of them misspelt."""

import sys
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

import orjson
from rapidfuzz import process
from rapidfuzz.distance import OSA

from benchmarks.harness import Bench, Row, expect
from benchmarks.harness.servers import Server, server
from benchmarks.misspellings import Keyword, keywords
from skoscope import Workspace
from skoscope.model.thesaurus import Thesaurus

SLIPS = [0] * 7_000 + [1] * 2_000 + [2] * 1_000
SCANNED = 300
SEED = 2

Results = list[list[dict]]


def run(bench: Bench) -> Iterator[Row]:
    folder = bench.folder()
    with Workspace(folder) as workspace:
        workspace.load(bench.data("thesauri/mesh.ttl.gz"), name="mesh")
        thesaurus = workspace.revision().thesaurus
    column = keywords(thesaurus, SLIPS, SEED)
    command = Path(sys.executable).with_name("skoscope"), "serve", "--workspace", folder
    for size in len(column), 50, 10:
        with server(bench, command, "/ready") as service:  # a new one, which has no index yet
            while not service.http.get("/ready").json()["warm"]:
                time.sleep(0.1)
            first, _ = _reconciled(service, [Keyword("Atshma", "", 1)], 1)
            seconds, results = _reconciled(service, column, size)
        yield Row(f"Reconcile 10,000 labels, in batches of {size:,}", seconds, limit=5)
    yield Row("The first query after a start or an edit, which builds the index", first)
    yield from _accuracy(column, results)
    yield from _beside_a_scan(thesaurus, column, results)


def _reconciled(service: Server, column: list[Keyword], size: int) -> tuple[float, Results]:
    """One batch after another, as OpenRefine sends them."""
    connection, results = HTTPConnection("127.0.0.1", service.http.base_url.port), []
    headers, start = {"Content-Type": "application/x-www-form-urlencoded"}, time.perf_counter()
    for at in range(0, len(column), size):
        batch = {f"q{n}": {"query": each.text} for n, each in enumerate(column[at : at + size])}
        form = urlencode({"queries": orjson.dumps(batch)}).encode()
        connection.request("POST", "/reconcile/mesh", form, headers)
        response = connection.getresponse()
        expect("The status", response.status, 200)
        results += [each["result"] for each in orjson.loads(response.read()).values()]
    connection.close()
    return time.perf_counter() - start, results


def _accuracy(column: list[Keyword], results: Results) -> Iterator[Row]:
    pairs = [*zip(column, results, strict=True)]
    for slips, name in enumerate(["No slip", "One slip", "Two slips"]):
        group = [(keyword.uri, found) for keyword, found in pairs if keyword.slips == slips]
        for count, place in [(1, "comes first"), (3, "is among three")][: slips + 1]:
            right = [uri in [each["id"] for each in found[:count]] for uri, found in group]
            yield Row(f"{name}: the concept {place}", _percent(right), unit="%")
    misspelt = [(keyword.uri, found) for keyword, found in pairs if keyword.slips]
    wrong = [any(c["match"] and c["id"] != uri for c in found) for uri, found in misspelt]
    yield Row("Misspelt into another concept's name, and matched to it", _percent(wrong), unit="%")


def _beside_a_scan(thesaurus: Thesaurus, column: list[Keyword], results: Results) -> Iterator[Row]:
    """What the index loses against comparing each misspelt keyword with every label."""
    labels = [text.lower() for text in thesaurus.labels["text"].to_pylist()]
    uris = thesaurus.uris.take(thesaurus.labels["concept"]).to_pylist()
    sample = [pair for pair in zip(column, results, strict=True) if pair[0].slips][:SCANNED]
    ours, theirs = [], []
    for keyword, found in sample:
        _, _, row = process.extractOne(
            keyword.text.lower(), labels, scorer=OSA.normalized_similarity
        )
        ours.append(bool(found) and found[0]["id"] == keyword.uri)
        theirs.append(uris[row] == keyword.uri)
    job, peer = f"{SCANNED} misspelt: the concept comes first", "RapidFuzz over all labels"
    yield Row(job, _percent(ours), peer, _percent(theirs), unit="%", more_is_better=True)


def _percent(flags: list[bool]) -> float:
    return 100 * sum(flags) / len(flags)

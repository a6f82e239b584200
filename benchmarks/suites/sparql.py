"""SPARQL: the cookbook beside rdflib, and what Skoscope adds to the engine's own time."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from pyoxigraph import QueryResultsFormat, QueryTriples, RdfFormat, Store

from benchmarks.harness import Bench, Row, expect
from benchmarks.suites.loading import MESH, STW
from skoscope import Workspace, edits
from skoscope.sparql.graphs import predeclared
from tests.service_process import serving
from tests.sparql.cookbook import QUESTIONS

ROUNDS = range(1, 16)
SYNONYMS = 'SELECT ?label { ?c skos:prefLabel "Asthma"@en ; skos:altLabel ?label }'


def run(bench: Bench) -> Iterator[Row]:
    yield from _cookbook(bench, bench.folder())
    yield from _cold_and_edited(bench, bench.folder())


def _cookbook(bench: Bench, folder: Path) -> Iterator[Row]:
    """Both sides have the thesaurus in memory, and are timed from the query's text to its rows."""
    source, queries = bench.data(STW.file), QUESTIONS.values()
    theirs = bench.peer_script("query_with_rdflib.py", source, bench.repeats, *queries).json
    with Workspace(folder) as workspace:
        workspace.load(source)
        seconds = []
        for (question, query), peer in zip(QUESTIONS.items(), theirs, strict=True):
            rows = workspace.sparql(query).rows
            expect(question, sorted([*map(str, row)] for row in rows), peer["rows"])
            seconds.append(median(_seconds(workspace.sparql, query) for _ in ROUNDS))
            yield Row(f"`ws.sparql` {STW.name}: {question}", seconds[-1], "rdflib", peer["seconds"])
        total = sum(peer["seconds"] for peer in theirs)
        yield Row(f"`ws.sparql` {STW.name}: all of these", sum(seconds), "rdflib", total, times=10)
        store, prefixes = Store(), predeclared([workspace.entry().prefixes])
    store.load(path=bench.unpacked(STW.file), format=RdfFormat.TURTLE)

    def bare(query: str) -> bytes | None:
        outcome = store.query(query, prefixes=prefixes)
        graph = isinstance(outcome, QueryTriples)
        return outcome.serialize(format=RdfFormat.TURTLE if graph else QueryResultsFormat.JSON)

    with serving(folder) as service:

        def served(query: str) -> None:
            service.http.post("/sparql", data={"query": query}).raise_for_status()

        added = [median(_seconds(served, q) - _seconds(bare, q) for _ in ROUNDS) for q in queries]
    job = "`/sparql`, the most added to the engine's time for one of these"
    yield Row(job, 1000 * max(added), limit=20, unit="ms")


def _cold_and_edited(bench: Bench, folder: Path) -> Iterator[Row]:
    with Workspace(folder) as workspace:
        workspace.load(bench.data(MESH.file))
        before, seconds = len(workspace.sparql(SYNONYMS).rows), []
        for added in ROUNDS:
            workspace.edit(edits.AddLabel("Asthma", f"wheeze {added}"))
            start = time.perf_counter()
            rows = workspace.sparql(SYNONYMS).rows
            seconds.append(time.perf_counter() - start)
            expect("Synonyms", len(rows), before + added)
    job = f"`ws.sparql` {MESH.name}, the first query after an edit"
    yield Row(job, 1000 * median(seconds), unit="ms")
    command = "sparql", SYNONYMS, "--workspace", folder
    yield Row(f"`sparql` {MESH.name}", bench.median(bench.skoscope, *command))


def _seconds(ask: Callable[[str], object], query: str) -> float:
    start = time.perf_counter()
    ask(query)
    return time.perf_counter() - start

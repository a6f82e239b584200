"""What the guard, the worker process and HTTP add to the engine's own time, on MeSH."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from statistics import median
from typing import Any

import ladybug

from benchmarks.harness import Bench, Row, Skipped, expect
from skoscope import Workspace
from skoscope.cypher.adhoc.tables import graph_tables
from skoscope.cypher.graph import Scope, query_text
from skoscope.cypher.server import connect
from tests.neo4j_server import Neo4jUnavailable, neo4j_server
from tests.service_process import serving

MESH = "thesauri/mesh.ttl.gz"
ROUNDS = 30
QUERIES = {
    "one heading's parents": """MATCH (:Concept {label: 'Asthma'})-[:BROADER]->(parent)
        RETURN parent.label AS label ORDER BY label""",
    "1,000 rows": """MATCH (c:Concept)-[:BROADER]->(parent) WITH c, count(parent) AS parents
        RETURN c.uri AS uri, c.label AS label, parents ORDER BY parents DESC, uri LIMIT 1000""",
}

Ask = Callable[[str], Any]


def run(bench: Bench) -> Iterator[Row | Skipped]:
    with Workspace(bench.folder()) as workspace:
        workspace.load(bench.data(MESH))
        first, _ = _timed(workspace.cypher, "RETURN 1")
        yield Row("First Cypher query on a MeSH revision", first)
        with closing(_bare_engine(workspace)) as bare, serving(workspace.path) as service:
            while not service.http.get("/ready").json()["warm"]:
                time.sleep(0.2)
            ways: dict[str, Ask] = {
                "Python": lambda query: workspace.cypher(query).rows,
                "HTTP": lambda q: service.api.post("/cypher", json={"query": q}).json()["rows"],
            }
            for name, query in QUERIES.items():
                for way, ask in ways.items():
                    added = _added_milliseconds(ask, partial(_rows, bare), query)
                    yield Row(f"Added to a warm query, {name}, {way}", added, limit=20, unit="ms")
    yield from _in_neo4j(bench)


def _in_neo4j(bench: Bench) -> Iterator[Row | Skipped]:
    """On the example. Before a query the concepts are counted, which adds more in a large graph."""
    with ExitStack() as stack:
        try:
            server = stack.enter_context(neo4j_server())
        except Neo4jUnavailable as reason:
            yield Skipped("Queries in Neo4j", str(reason))
            return
        workspace = stack.enter_context(Workspace(bench.folder(), neo4j=server))
        session = stack.enter_context(connect(server))
        mine = {"workspace": workspace.database.id}
        remove = "MATCH (node {workspace: $workspace}) DETACH DELETE node"
        stack.callback(lambda: session.run(remove, mine).consume())
        workspace.demo()
        added = _added_milliseconds(
            lambda query: workspace.cypher(query).rows,
            lambda query: session.run(query, mine).values(),
            "MATCH (c:Concept {workspace: $workspace}) RETURN c.uri ORDER BY c.uri",
        )
        yield Row("Added to a warm query, Neo4j", added, limit=20, unit="ms")


def _bare_engine(workspace: Workspace) -> ladybug.Connection:
    """The same graph in this process, with nothing around it."""
    revision = workspace.revision()
    tables = graph_tables(Scope("", ""), revision.thesaurus, revision.hierarchy, [], [])
    database = ladybug.Database(":memory:", max_num_threads=2, max_db_size=1 << 35)
    connection = ladybug.Connection(database)
    connection.execute(query_text("schema", "ladybug"))
    for query, rows in tables.items():
        connection.execute(query_text(query, "ladybug"), {"rows": rows})
    return connection


def _rows(connection: Any, query: str) -> list[Any]:
    return list(connection.execute(query))


def _added_milliseconds(ours: Ask, bare: Ask, query: str) -> float:
    """The median difference, with the two asked in turn."""
    differences = []
    for _ in range(ROUNDS):
        (whole, rows), (own, wanted) = _timed(ours, query), _timed(bare, query)
        expect("The rows, which are not empty", rows or None, wanted)
        differences.append(whole - own)
    return 1000 * median(differences)


def _timed(ask: Ask, query: str) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = ask(query)
    return time.perf_counter() - start, answer

"""A generated thesaurus of 400,000 concepts, loaded into each engine."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from benchmarks.growth import Cost, at_two_sizes, command
from benchmarks.harness import Bench, BenchmarkError, Figures
from benchmarks.synthetic import write_release, write_thesaurus
from skoscope.model.settings import Neo4jSettings
from tests.neo4j_server import Neo4jUnavailable, neo4j_server

CONCEPTS = 400_000


def run(bench: Bench) -> Iterator[Figures]:
    with ExitStack() as stack:
        try:
            neo4j = stack.enter_context(neo4j_server())
        except Neo4jUnavailable as reason:
            raise BenchmarkError(str(reason)) from None
        yield from at_two_sizes(bench, partial(_costs, neo4j), CONCEPTS, "concepts")


def _costs(neo4j: Neo4jSettings, bench: Bench, concepts: int) -> Iterator[Cost]:
    """The server's own time and memory are not counted."""
    file = write_thesaurus(bench.folder() / "t.ttl", concepts)
    release = write_release(file, bench.folder() / "t.ttl")
    yield command(bench, bench.folder(), "`load`", "load", file)
    options = "--workspace", bench.folder(), "--neo4j", neo4j.uri
    credentials = {"NEO4J_USERNAME": neo4j.username, "NEO4J_PASSWORD": neo4j.password or ""}
    for job, *words in (
        ("`load`", "load", file),
        ("`load` a new release", "load", release),
        ("`sync`", "sync"),
        ("`remove`", "remove", "t", "--confirm"),
    ):
        done = bench.skoscope(*words, *options, env=credentials)
        yield Cost(f"Neo4j: {job}", done.cpu_seconds, done.megabytes)

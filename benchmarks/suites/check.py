"""Checking a thesaurus file, loading included."""

from collections.abc import Iterator
from contextlib import ExitStack
from importlib.resources import files

from benchmarks.harness import Bench, Row, Run, Skipped, expect
from benchmarks.suites.loading import MESH, STW, Published, environment_for
from tests.neo4j_server import Neo4jUnavailable, neo4j_server


def run(bench: Bench) -> Iterator[Row | Skipped]:
    bench.skoscope("check", files("skoscope") / "example" / "thesaurus.ttl", "--only", "warning")
    embedded = {thesaurus: bench.median(_check, bench, thesaurus) for thesaurus in (STW, MESH)}
    for thesaurus, ours in embedded.items():
        theirs = bench.peer_script("check_with_skosify.py", bench.unpacked(thesaurus.file))
        expect("Skosify read the concepts", theirs.json >= thesaurus.concepts, True)
        yield Row(f"`check` {thesaurus.name}", ours, "Skosify, writing nothing", theirs, times=5)
    yield from _in_neo4j(bench, embedded)


def _in_neo4j(bench: Bench, embedded: dict[Published, Run]) -> Iterator[Row | Skipped]:
    with ExitStack() as stack:
        try:
            env = environment_for(stack.enter_context(neo4j_server()))
        except Neo4jUnavailable as reason:
            yield Skipped("`check` in Neo4j", str(reason))
            return
        for thesaurus, theirs in embedded.items():
            ours = bench.median(_check, bench, thesaurus, env)
            expect("Both engines found the same", ours.output == theirs.output, True)
            job = f"`check` {thesaurus.name} in Neo4j"
            yield Row(job, ours, "the embedded engine", theirs, times=1 / 4)


def _check(bench: Bench, thesaurus: Published, env: dict[str, str] | None = None) -> Run:
    run = bench.skoscope("check", bench.unpacked(thesaurus.file), env=env)
    expect("The concepts were checked", f"{thesaurus.concepts:,} concepts" in run.output, True)
    expect("The structure was checked", "redundant-links" in run.output, True)
    return run

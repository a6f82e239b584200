"""Loading a thesaurus, the whole fit, and how soon a command answers."""

import csv
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from benchmarks.harness import Bench, Row, Run, Skipped, expect
from skoscope.model.settings import Neo4jSettings
from tests.neo4j_server import Neo4jUnavailable, neo4j_server

ANNIF, RDFLIB = "annif load-vocab", "rdflib, parsing"
JSON = ("--format", "json")


@dataclass(frozen=True)
class Published:
    """A thesaurus, with the facts by which each run is checked."""

    name: str
    file: str
    concepts: int
    broader: int
    related_labels: tuple[str, str]


STW = Published("STW", "thesauri/stw.ttl.gz", 6_243, 13_233, ("Inflation", "Deflation"))
MESH = Published("MeSH", "thesauri/mesh.ttl.gz", 30_780, 42_136, ("Asthma", "Bronchitis"))
ABSTRACTS, DOCUMENTS = "corpora/mesh-abstracts-test.jsonl.gz", 2_000


def run(bench: Bench) -> Iterator[Row | Skipped]:
    _warm_up(bench)
    annif, rdflib = {}, {}
    for thesaurus in STW, MESH:
        ours = bench.median(_load, bench, thesaurus)
        annif[thesaurus] = _load_in_annif(bench, thesaurus)
        rdflib[thesaurus] = bench.peer_script("parse_with_rdflib.py", bench.data(thesaurus.file))
        expect("Statements that rdflib read", rdflib[thesaurus].json, ours.json["added"])
        yield Row(f"`load` {thesaurus.name}", ours, ANNIF, annif[thesaurus], times=5)
        yield Row(f"`load` {thesaurus.name}", ours, RDFLIB, rdflib[thesaurus], times=1)
    yield from _into_neo4j(bench, annif)

    fit, parse = bench.median(_fit, bench), rdflib[MESH]
    yield Row("`fit --report` MeSH, cold", fit, RDFLIB, parse, times=1)
    yield Row("its peak memory", fit.megabytes, RDFLIB, parse.megabytes, limit=1000, unit="MB")

    for thesaurus in STW, MESH:
        workspace = bench.folder()
        _load(bench, thesaurus, workspace)
        for command, job in ("show", _show), ("similarity", _similarity):
            warm = bench.median(job, bench, thesaurus, workspace)
            yield Row(f"`{command}` {thesaurus.name}, warm", warm, limit=1)
    yield Row("`--help`", bench.median(_help, bench), limit=0.3)


def _warm_up(bench: Bench) -> None:
    """Python and Numba compile once for each installation. Keep that out of both sides' figures."""
    bench.skoscope("demo")
    _load_vocab(bench, files("skoscope") / "example" / "thesaurus.ttl", bench.folder())


def _into_neo4j(bench: Bench, annif: dict[Published, Run]) -> Iterator[Row | Skipped]:
    with ExitStack() as stack:
        try:
            server = stack.enter_context(neo4j_server())
        except Neo4jUnavailable as reason:
            yield Skipped("`load` into Neo4j", str(reason))
            return
        yield Row("`load` STW, Neo4j just started", _load_into(bench, STW, server))
        for thesaurus, theirs in annif.items():
            ours = bench.median(_load_into, bench, thesaurus, server)
            yield Row(f"`load` {thesaurus.name} into Neo4j", ours, ANNIF, theirs, times=2)


def _load(
    bench: Bench,
    thesaurus: Published,
    workspace: Path | None = None,
    env: dict[str, str] | None = None,
) -> Run:
    file = bench.data(thesaurus.file)
    run = bench.skoscope("load", file, "--workspace", workspace or bench.folder(), *JSON, env=env)
    counts = run.json["concepts"], run.json["broader"]
    expect("Concepts and links loaded", counts, (thesaurus.concepts, thesaurus.broader))
    return run


def environment_for(server: Neo4jSettings) -> dict[str, str]:
    password = server.password or ""
    return {"NEO4J_URI": server.uri, "NEO4J_USERNAME": server.username, "NEO4J_PASSWORD": password}


def _load_into(bench: Bench, thesaurus: Published, server: Neo4jSettings) -> Run:
    """Load, then remove what was loaded, so that each run finds the server as the last did."""
    from neo4j import GraphDatabase

    from skoscope import Workspace

    folder, password = bench.folder(), server.password or ""
    run = _load(bench, thesaurus, folder, environment_for(server))
    auth = (server.username, password) if password else None
    with Workspace(folder) as workspace, GraphDatabase.driver(server.uri, auth=auth) as driver:
        [[placed]] = driver.execute_query(
            "MATCH (node:Concept|Thesaurus {workspace: $id}) "
            "WITH node, node.depth AS depth DETACH DELETE node RETURN count(depth)",
            id=workspace.database.id,
        ).records
    expect("Concepts with a depth in Neo4j", placed, thesaurus.concepts)
    return run


def _load_vocab(bench: Bench, file: Path, folder: Path) -> Run:
    projects = folder / "projects.cfg"  # Annif loads only a vocabulary that a project uses
    projects.write_text("[project]\nlanguage=en\nbackend=dummy\nvocab=vocab\n")
    env = {"ANNIF_DATADIR": str(folder), "ANNIF_PROJECTS": str(projects)}
    return bench.annif("load-vocab", "vocab", file, env=env)


def _load_in_annif(bench: Bench, thesaurus: Published) -> Run:
    folder = bench.folder()
    run = _load_vocab(bench, bench.unpacked(thesaurus.file), folder)
    with (folder / "vocabs/vocab/subjects.csv").open(encoding="utf-8", newline="") as subjects:
        expect("Concepts in Annif", len(list(csv.DictReader(subjects))), thesaurus.concepts)
    return run


def _fit(bench: Bench) -> Run:
    report = bench.folder() / "fit.html"
    inputs = bench.data(MESH.file), bench.data(ABSTRACTS)
    run = bench.skoscope("fit", *inputs, "--report", report, *JSON)
    fit = run.json
    expect("What was fitted", (fit["concepts"], fit["documents"]), (MESH.concepts, DOCUMENTS))
    expect("Manual subjects were found", fit["evaluation"]["exact"]["recall"] > 0, True)
    expect("The report is whole", report.read_text("utf-8").rstrip().endswith("</html>"), True)
    return run


def _show(bench: Bench, thesaurus: Published, workspace: Path) -> Run:
    label = thesaurus.related_labels[0]
    run = bench.skoscope("show", label, "--workspace", workspace, *JSON)
    expect("The concept shown", run.json["label"], label)
    return run


def _similarity(bench: Bench, thesaurus: Published, workspace: Path) -> Run:
    run = bench.skoscope("similarity", *thesaurus.related_labels, "--workspace", workspace, *JSON)
    expect("Related concepts are similar", 0 < run.json["score"] < 1, True)
    return run


def _help(bench: Bench) -> Run:
    run = bench.skoscope("--help")
    expect("The help lists the commands", "similarity" in run.output, True)
    return run

"""The reads that Neo4j counts for a query grow with the query's job, and no faster."""

import json
from collections import Counter
from importlib.resources import files
from pathlib import Path

import neo4j as driver
import pytest

from skoscope import Workspace, edits
from skoscope.cypher.graph import query_text
from tests.cypher.test_cookbook import RECIPES, VALUES
from tests.support import corpus_file, turtle_file, turtle_of

pytestmark = pytest.mark.slow

BRANCHES = 30
FOLDER = Path(str(files("skoscope.cypher") / "queries"))
QUERIES = {
    name.removeprefix("neo4j/")
    for file in FOLDER.rglob("*.cypher")
    if not (name := file.relative_to(FOLDER).with_suffix("").as_posix()).startswith("ladybug/")
}
WITHOUT_A_PLAN = {"schema", "blocked", "terminate", "staging/writers"}
SAMPLES = VALUES | {"label": "c0", "first": "c0", "second": "c1", "word": "like", "depth": 1}


class Rows(list):
    def keys(self):
        return self[0].keys() if self else []


def hits(step):
    return step.get("dbHits", 0) + sum(map(hits, step.get("children", ())))


def release(folder, branches):
    """Each branch has several parents, associations and a redundant link. All share one top."""
    parents, more = {"top": []}, ""
    for n in range(branches):
        parents |= {f"a{n}": ["top"], f"b{n}": ["top"], f"c{n}": ["top", f"a{n}", f"b{n}"]}
        more += f""":a{n} skos:related :b{n}, :a{n} ; skos:altLabel "like {n}"@en .
            :c{n} skos:related :a{n} ; skos:notation "M{n}" ; skos:exactMatch <urn:x:{n // 2}> ;
                skos:broaderTransitive :top ."""
    return turtle_file(folder, turtle_of(parents) + more)


def jobs(ws, folder, branches, cypher):
    """Does one job after another, and yields its name."""
    ws.load(release(folder, branches * 3 // 2), name="t")
    yield "load"
    ws.load(release(folder, branches), name="t")
    yield "a release"
    documents = [(f"a{n} b{n}", [f"a{n}"]) for n in range(branches)]
    ws.add_corpus(corpus_file(folder, documents), name="notes", language="en")
    ws.index("notes")
    assert ws.check().findings
    yield "check"
    ws.cypher("MATCH (s:AnnotationSet {workspace: $workspace}) RETURN s.name")
    yield "frequencies"
    for title, query in RECIPES.items():
        samples = json.loads(query.splitlines()[0][2:]) if query.startswith("//") else {}
        ws.cypher(query, {name: SAMPLES[name] for name in samples})
        yield title
    ws.edit(edits.AddLabel("c1", "third"), edits.Create("d", ("c1",)), edits.Delete("c2"))
    yield "an edit"
    ws.edit(edits.Move("d", "top"), edits.AddRelated("d", "c4"))
    yield "a move"
    ws.status()
    yield "status"
    id = ws.database.id
    cypher(
        "MATCH (c:Concept {workspace: $id}) WHERE c.label STARTS WITH 'b' "
        "CREATE (:Concept {label: 'new ' + c.label})-[:BROADER]->(c) SET c.altLabels = [c.uri]",
        id=id,
    )
    assert ws.sync(confirm=True).changes
    yield "sync"
    cypher(
        "MATCH (c:Concept {workspace: $id}) CREATE (:Stranger {workspace: $id})-[:BROADER]->(c)",
        id=id,
    )
    ws.sync(discard=True)
    yield "discard"
    ws.rename_thesaurus("t", "u")
    yield "rename"
    ws.remove_thesaurus("u", confirm=True)
    yield "remove"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("skoscope.cypher.remote.LARGE", 10)
        patch.setattr("skoscope.cypher.staging.BATCH", 50)
        ws.load(release(folder, branches), name="t")
        yield "a staged load"
        ws.remove_thesaurus("t", confirm=True)
        yield "a staged removal"


@pytest.fixture(scope="module")
def reads(neo4j, cypher, tmp_path_factory):
    """Of each job's each query: at one, two and four times the size."""
    names = {query_text(name, "neo4j"): name for name in QUERIES - WITHOUT_A_PLAN}
    counted, run = Counter(), driver.Transaction.run

    def profiled(transaction, text, *values):
        if text in [query_text(name, "neo4j") for name in WITHOUT_A_PLAN]:
            return run(transaction, text, *values)
        result = run(transaction, f"PROFILE {text}", *values)
        rows = Rows(result)
        counted[names.get(text, "ad hoc")] += hits(result.consume().profile)
        return rows

    def measured(branches):
        folder, found = tmp_path_factory.mktemp("growth"), {}
        with Workspace(folder / "ws", neo4j=neo4j) as ws:
            try:
                for job in jobs(ws, folder, branches, cypher):
                    found |= {(job, query): count for query, count in counted.items()}
                    counted.clear()
            finally:
                cypher("MATCH (n {workspace: $id}) DETACH DELETE n", id=ws.database.id)
        return found

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(driver.Transaction, "run", profiled)
        sizes = [measured(times * BRANCHES) for times in (1, 2, 4)]
    return {key: [size.get(key, 0) for size in sizes] for key in sizes[0]}


def test_every_query_is_measured(reads):
    """`reserve` reads nothing, and runs only before a large commit."""
    assert {query for _, query in reads} == QUERIES - WITHOUT_A_PLAN - {"reserve"} | {"ad hoc"}


def test_each_further_concept_costs_as_many_reads_as_the_last(reads):
    """Differences leave out what a query reads of other thesauri. Squares would give 4."""
    assert reads["check", "check/redundant_links"][0] > 0
    faster = {k: (a, b, c) for k, (a, b, c) in reads.items() if c - b > 2.5 * max(b - a, 0) + 20}
    assert faster == {}


def test_an_edit_costs_the_same_at_any_size(reads):
    of_edits = {key: counts for key, counts in reads.items() if key[0] in ("an edit", "a move")}
    assert {key: counts for key, counts in of_edits.items() if counts[2] > 1.2 * counts[0]} == {}

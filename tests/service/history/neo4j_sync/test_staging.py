"""Changes too large for one transaction of Neo4j, with the sizes that decide so made small."""

import os
import subprocess
import sys

import pytest

from skoscope import Workspace
from skoscope.cypher import remote, staging
from skoscope.cypher.transaction import Transaction
from skoscope.errors import GraphError
from skoscope.model.edits import AddLabel
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of

KEPT = {name: ANIMALS[name] for name in ("animal", "mammal", "pet", "dog")}
NEW = {"fish": ["animal"], "carp": ["fish", "pet"], "koi": ["carp"], "shark": ["fish"]}
RELEASE = turtle_of(KEPT | NEW | {"dog": ["mammal", "shark"]}) + " :koi skos:related :dog, :shark ."

GRAPH = """
MATCH (c:Concept {workspace: $w, thesaurus: $t})
RETURN c {.*, workspace: null, thesaurus: null} AS properties,
       COLLECT { MATCH (c)-[l]->(o) RETURN [type(l), o.uri] AS link ORDER BY link } AS outgoing,
       COLLECT { MATCH (c)<-[l]-(o) RETURN [type(l), o.uri] AS link ORDER BY link } AS incoming
ORDER BY c.uri
"""
KILLED = """
import os, sys
from skoscope import Workspace
from skoscope.cypher import remote, staging
remote.LARGE, staging.BATCH = 3, 2
remote.Neo4jGraph._show = lambda *_: os._exit(9)
Workspace(sys.argv[1], neo4j=sys.argv[2]).load(sys.argv[3], name=sys.argv[4], replace=True)
"""


@pytest.fixture
def release(tmp_path, ws, monkeypatch):
    """It is loaded plainly as "plain". From then on, three nodes are many."""
    file = turtle_file(tmp_path, RELEASE, "release.ttl")
    ws.load(file, name="plain")
    monkeypatch.setattr(remote, "LARGE", 3)
    monkeypatch.setattr(staging, "BATCH", 2)
    return file


@pytest.fixture
def graph(ws, cypher):
    return lambda name: cypher(GRAPH, w=ws.database.id, t=name)


@pytest.fixture
def staged(direct):
    return lambda: len(direct("", "MATCH (n:SkoscopeStaged {workspace: $w}) RETURN n"))


@pytest.fixture
def after_each_query(monkeypatch):
    def after_each_query(action):
        run = Transaction.run

        def watched(self, query, **parameters):
            records = run(self, query, **parameters)
            action(query)
            return records

        monkeypatch.setattr(Transaction, "run", watched)

    return after_each_query


@pytest.mark.parametrize("name", ["animals", "first"])
def test_readers_see_the_graph_before_and_then_the_graph_after(
    ws, release, graph, staged, after_each_query, name
):
    before, after, seen = graph(name), graph("plain"), []
    after_each_query(lambda _: seen.append((graph(name), staged())))
    ws.load(release, name=name, replace=True)
    old = [found for found, _ in seen].count(before)
    assert [found for found, _ in seen] == [before] * old + [after] * (len(seen) - old)
    assert seen[old - 1][1] >= len(NEW)
    assert (graph(name), staged()) == (after, 0)
    assert ws.sync(thesaurus=name).outcome == "unchanged"
    assert ws.edit(AddLabel("koi", "nishikigoi"), thesaurus=name).revision > 1


def test_what_users_have_put_on_remaining_concepts_stays(ws, direct, release):
    mine = "MATCH (c:Concept {workspace: $w, thesaurus: 'animals'}) "
    direct("", mine + "SET c.seen = true CREATE (:Note {workspace: $w})-[:ABOUT]->(c)")
    ws.load(release, name="animals", replace=True)
    noted = direct("", "MATCH (:Note {workspace: $w})-->(c {seen: true}) RETURN c.label AS label")
    assert {row["label"] for row in noted} == set(KEPT)
    assert len(direct("", "MATCH (n:Note {workspace: $w}) RETURN n")) == len(ANIMALS)


@pytest.mark.parametrize("last", ["staging/add_concepts", "staging/hide", "set_numbers"])
def test_an_error_halfway_leaves_nothing(ws, release, graph, staged, after_each_query, last):
    def fail(query):
        if query == last and staged():
            raise GraphError("halfway")

    before = graph("animals")
    after_each_query(fail)
    with pytest.raises(GraphError, match="halfway"):
        ws.load(release, name="animals", replace=True)
    assert (graph("animals"), staged(), ws.revision("animals").entry.number) == (before, 0, 1)


@pytest.mark.parametrize("name", ["animals", "first"])
def test_what_a_killed_load_has_left_is_unseen_and_then_cleared_away(
    ws, neo4j, release, graph, staged, name
):
    before = graph(name)
    credentials = {"NEO4J_USERNAME": neo4j.username, "NEO4J_PASSWORD": neo4j.password}
    command = [sys.executable, "-c", KILLED, ws.path, neo4j.uri, release, name]
    assert subprocess.run(command, env=os.environ | credentials).returncode == 9
    assert (graph(name), staged()) == (before, len(NEW) if before else len(KEPT | NEW))
    assert ws.sync(thesaurus="animals").outcome == "unchanged"
    assert (graph(name), staged()) == (before, 0)


def test_a_sweep_leaves_the_nodes_of_a_running_load(ws, neo4j, release, graph, after_each_query):
    with Workspace(ws.path, neo4j=neo4j) as other:
        after_each_query(lambda query: query == "add_related" and other.sync(thesaurus="animals"))
        ws.load(release, name="first")
    assert graph("first") == graph("plain")


def test_staged_nodes_that_another_client_deletes_stop_the_load(
    ws, release, graph, staged, direct, after_each_query
):
    deletion = "MATCH (n:SkoscopeStaged {workspace: $w, label: 'animal'}) DETACH DELETE n"
    after_each_query(lambda query: query == "add_related" and direct("", deletion))
    with pytest.raises(GraphError, match="Another client of Neo4j has deleted nodes"):
        ws.load(release, name="first")
    assert (graph("first"), staged()) == ([], 0)


def test_a_thesaurus_goes_at_once_with_its_frequencies(
    ws, tmp_path, release, graph, direct, after_each_query
):
    file = corpus_file(tmp_path, [("A dog.", [])])
    ws.add_corpus(file, name="c", language="en", thesaurus="animals")
    ws.index("c", thesaurus="animals")
    assert ws.cypher("MATCH ()-[f:FREQUENCY]->() RETURN f LIMIT 1", thesaurus="animals").rows
    plain, sizes = graph("plain"), set()
    after_each_query(lambda _: sizes.add(len(graph("animals"))))
    ws.remove_thesaurus("animals", confirm=True)
    assert sizes == {len(ANIMALS), 0}
    left = direct("", "MATCH (n {workspace: $w}) RETURN coalesce(n.thesaurus, n.name) AS name")
    assert ({row["name"] for row in left}, graph("plain")) == ({"plain"}, plain)


def test_sync_takes_changes_in_and_refills(ws, release, graph, direct):
    ws.load(release, name="first")
    mine = "MATCH (c:Concept {workspace: $w, thesaurus: 'first'}) "
    direct("", mine + "WHERE c.label = 'koi' CREATE (c)<-[:BROADER]-(:Concept {label: 'asagi'})")
    assert ws.sync(thesaurus="first").outcome == "taken in"
    after = graph("first")
    numbers = {(p["label"], p["depth"], p["hyponyms"]) for p in (n["properties"] for n in after)}
    assert {("asagi", 4, 0), ("koi", 3, 1), ("animal", 0, 8)} <= numbers
    direct("", mine + "DETACH DELETE c")
    assert (ws.sync(thesaurus="first").outcome, graph("first")) == ("refilled", after)


def test_a_temporary_workspace_stages_nothing(neo4j, cypher, release, after_each_query):
    with Workspace(neo4j=neo4j) as temporary:
        left, id = [], temporary.database.id
        after_each_query(lambda _: left.extend(cypher("MATCH (n {workspace: $w}) RETURN n", w=id)))
        assert (temporary.load(release).max_depth, left) == (3, [])


def test_a_server_without_room_for_the_commit_says_so_before_anything_is_saved(
    ws, release, graph, staged, monkeypatch
):
    before = graph("animals")
    monkeypatch.setitem(remote._COMMIT_BYTES, "staging/show", 10**11)
    with pytest.raises(GraphError, match=r"does not have enough memory.*heap\.max_size"):
        ws.load(release, name="animals", replace=True)
    assert (graph("animals"), staged(), ws.revision("animals").entry.number) == (before, 0, 1)

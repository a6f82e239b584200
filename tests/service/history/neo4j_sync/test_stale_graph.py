"""`cypher` and `status` on a graph that does not hold the latest revision."""

import pytest

from skoscope import Workspace
from skoscope.errors import ConflictError
from skoscope.model.edits import AddLabel, Create

COUNT = "MATCH (c:Concept {workspace: $workspace}) RETURN count(c)"
CONCEPTS = "MATCH (c:Concept {workspace: $w}) "


def standing(ws):
    status = ws.status()
    assert bool(status.warnings) == (status.in_neo4j["animals"] != "up to date")
    return status.in_neo4j["animals"]


@pytest.mark.parametrize("nodes", [CONCEPTS, "MATCH (c {workspace: $w}) "])
def test_an_emptied_graph_is_named_and_refilled_for_a_query(ws, direct, nodes):
    assert standing(ws) == "up to date"
    direct("", nodes + "DETACH DELETE c")
    assert standing(ws) == "empty"
    assert ws.cypher(COUNT).rows == [[8]]
    assert standing(ws) == "up to date"


def test_an_edit_that_touches_no_other_concept_refills_an_emptied_graph(ws, direct):
    direct("", CONCEPTS + "DETACH DELETE c")
    ws.edit(Create("plant"))
    assert (standing(ws), ws.cypher(COUNT).rows) == ("up to date", [[9]])


def test_a_graph_restored_from_its_backup_is_brought_forward_for_a_query(ws, direct):
    (mark,) = direct("", "MATCH (t:Thesaurus {workspace: $w}) RETURN t.digest AS d, t.tokens AS t")
    ws.edit(Create("fish", ("animal",)))
    restore = f"SET t.revision = 1, t.digest = '{mark['d']}', t.tokens = {mark['t']}"
    direct("fish", f"MATCH (t:Thesaurus {{workspace: $w}}) {restore} DETACH DELETE fish")
    assert standing(ws) == "behind"
    answer = ws.cypher(COUNT)
    assert (answer.rows, answer.revisions, standing(ws)) == ([[9]], {"animals": 2}, "up to date")


def test_a_graph_that_direct_changes_hold_back_does_not_answer(ws, direct):
    direct("dog", "SET dog.altLabels = ['hound@en']")
    assert standing(ws) == "changed directly"
    assert ws.cypher(COUNT).rows == [[8]]
    with Workspace(ws.path) as embedded:
        embedded.edit(Create("puppy", ("dog",)), AddLabel("dog", "cur"))
    with pytest.raises(ConflictError, match="with sync"):
        ws.cypher(COUNT)
    assert ws.cypher(COUNT, embedded=True).rows == [[9]]
    ws.sync()
    assert (ws.cypher(COUNT).rows, standing(ws)) == ([[9]], "up to date")


@pytest.mark.parametrize(
    "loss", ["WITH c LIMIT 5 DETACH DELETE c", "MATCH (c)-[link:BROADER]->() DELETE link"]
)
def test_a_half_emptied_graph_does_not_answer(ws, direct, loss):
    direct("", CONCEPTS + loss)
    with pytest.raises(ConflictError, match="have been deleted in Neo4j"):
        ws.cypher(COUNT)
    assert standing(ws) == "changed directly"


def test_the_command_says_what_to_do(ws, direct, neo4j, run, monkeypatch):
    monkeypatch.setenv("NEO4J_USERNAME", neo4j.username)
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j.password)
    direct("", CONCEPTS + "DETACH DELETE c")
    shown = run("status", "--workspace", ws.path, "--neo4j", neo4j.uri)
    assert "animals: empty" in shown.out
    assert 'no concepts of "animals". Run sync' in shown.err

"""What is particular to a graph that outlives the process and is shared with others."""

import socket
from dataclasses import replace

import pytest

from skoscope import Workspace
from skoscope.errors import ConflictError, GraphError
from tests.support import ANIMALS, EX, corpus_file, turtle_file, turtle_of

OURS = "MATCH (c:Concept {workspace: $id}) "


@pytest.fixture
def workspace(tmp_path, neo4j, animals):
    with Workspace(tmp_path / "workspace", neo4j=neo4j) as workspace:
        workspace.load(animals)
        yield workspace


def in_graph(cypher, workspace):
    query = "RETURN c.label AS label, c.depth AS depth, c.hyponyms AS hyponyms, "
    query += "[(c)-[:BROADER]->(p) | p.label] AS parents"
    rows = cypher(OURS + query, id=workspace.database.id)
    return sorted((r["label"], r["depth"], r["hyponyms"], sorted(r["parents"])) for r in rows)


def test_concepts_carry_their_numbers(workspace, cypher):
    graph = in_graph(cypher, workspace)
    assert ("pet", 1, 3, ["animal"]) in graph
    assert ("dog", 2, 0, ["mammal", "pet"]) in graph


def test_a_new_release_changes_the_graph_and_keeps_what_users_attached(workspace, cypher, tmp_path):
    cypher(OURS + "WHERE c.label = 'dog' SET c.remark = 'mine'", id=workspace.database.id)
    release = {"animal": [], "pet": ["animal"], "dog": ["canine"], "canine": ["animal"]}
    workspace.load(turtle_file(tmp_path, turtle_of(release)))
    assert in_graph(cypher, workspace) == [
        ("animal", 0, 3, []),
        ("canine", 1, 1, ["animal"]),
        ("dog", 2, 0, ["canine"]),
        ("pet", 1, 0, ["animal"]),
    ]
    assert cypher(OURS + "RETURN max(c.remark) AS r", id=workspace.database.id) == [{"r": "mine"}]


@pytest.mark.parametrize(
    "edit",
    [
        "SET c.altLabels = ['hound@en']",
        "DETACH DELETE c",
        "MATCH (c)-[link:BROADER]->() DELETE link",
        "CREATE (:Concept {label: 'puppy'})-[:BROADER]->(c)",
    ],
)
def test_a_direct_edit_is_not_overwritten_in_silence(workspace, cypher, animals, edit):
    before = in_graph(cypher, workspace)
    cypher(OURS + "WITH c WHERE c.label = 'pet' " + edit, id=workspace.database.id)
    with pytest.raises(ConflictError, match="`overwrite_graph`"):
        workspace.load(animals)
    workspace.load(animals, overwrite_graph=True)
    workspace.load(animals)
    assert in_graph(cypher, workspace) == before


def test_an_emptied_graph_is_refilled(workspace, cypher, animals):
    before = in_graph(cypher, workspace)
    cypher(OURS + "DETACH DELETE c", id=workspace.database.id)
    assert workspace.load(animals).revision == 1
    assert in_graph(cypher, workspace) == before


def test_a_graph_that_is_behind_is_brought_forward(workspace, cypher, tmp_path):
    with Workspace(workspace.path) as embedded:
        embedded.load(turtle_file(tmp_path, turtle_of(ANIMALS | {"puppy": ["dog"]})))
    assert workspace.show("puppy").depth == 3
    assert ("puppy", 3, 0, ["dog"]) in in_graph(cypher, workspace)


def test_others_nodes_are_neither_counted_nor_touched(workspace, cypher, neo4j, tmp_path):
    cypher("CREATE (:Concept {uri: $uri, owner: 'someone else'})", uri=EX + "dog")
    before = in_graph(cypher, workspace)
    with Workspace(tmp_path / "other", neo4j=neo4j) as other:
        assert other.load(turtle_file(tmp_path, turtle_of({"dog": []}))).max_depth == 0
    assert in_graph(cypher, workspace) == before
    theirs = cypher("MATCH (c {owner: 'someone else'}) WITH c, keys(c) AS k DELETE c RETURN k")
    assert sorted(theirs[0]["k"]) == ["owner", "uri"]


def test_a_temporary_workspace_leaves_nothing_in_neo4j(neo4j, cypher, animals, tmp_path):
    before = cypher("MATCH (n) RETURN count(n) AS nodes")
    with Workspace(neo4j=neo4j) as workspace:
        assert workspace.fit(animals, corpus_file(tmp_path, [("dog and cat", [])])).annotations == 2
    assert cypher("MATCH (n) RETURN count(n) AS nodes") == before


def test_a_wrong_password_is_named(neo4j, animals, tmp_path):
    with Workspace(tmp_path / "workspace", neo4j=replace(neo4j, password="wrong")) as workspace:
        with pytest.raises(GraphError, match="refused the password"):
            workspace.load(animals)
        assert workspace.record.thesauri() == []


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_an_unreachable_server_is_no_reason_to_switch_engines(animals, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"{scheme}://127.0.0.1:{closed.getsockname()[1]}"
        with Workspace(neo4j=address) as workspace, pytest.raises(GraphError, match="not answer"):
            workspace.load(animals)


@pytest.mark.parametrize("address", ["no address", "ftp://", "bolt://name:secret@"])
def test_a_malformed_address_is_refused_without_repeating_a_password(animals, address):
    with Workspace(neo4j=address) as workspace, pytest.raises(GraphError) as error:
        workspace.load(animals)
    assert "address" in str(error.value)
    assert "secret" not in str(error.value)

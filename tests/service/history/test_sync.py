"""Changes made directly in a real Neo4j."""

import shutil

import pytest

import skoscope
from skoscope.errors import ConflictError, LimitError
from skoscope.model import edits
from tests.support import EX

OURS = "Concept {workspace: $w, thesaurus: 'animals'}"


@pytest.fixture
def ws(tmp_path, animals, neo4j, cypher):
    with skoscope.Workspace(tmp_path / "workspace", neo4j=neo4j) as workspace:
        workspace.load(animals)
        yield workspace
        cypher(
            "MATCH (n:Concept|Thesaurus {workspace: $w}) DETACH DELETE n", w=workspace.database.id
        )


@pytest.fixture
def do(ws, cypher):
    """Run a query in which the variables named are the concepts of those names."""

    def do(names, query):
        nodes = "".join(f"MATCH ({n}:{OURS}) WHERE {n}.uri = '{EX}{n}' " for n in names.split())
        return cypher(nodes + query, w=ws.database.id)

    return do


def told(synced):
    return [change.describe() for change in synced.changes]


def count(do):
    return do("", f"MATCH (c:{OURS}) RETURN count(c) AS n")[0]["n"]


def test_direct_changes_become_the_revision_that_edits_would(ws, do, exported):
    assert ws.sync().outcome == "unchanged"
    do("dog", "SET dog.altLabels = ['hound@en', 'cur'], dog.notations = 'D1', dog.colour = 'red'")
    do("cat", "SET cat.label = 'puss', cat.exactMatch = ['http://other.example/cat']")
    do("cat parrot", "CREATE (cat)-[:RELATED]->(parrot)")
    do("whale pet", "MATCH (whale)-[l:BROADER]->() DELETE l CREATE (whale)-[:BROADER]->(pet)")
    do("bird", "DETACH DELETE bird")
    assert ws.sync(dry_run=True).outcome == "ready"
    assert (ws.sync().revision, ws.history()[0].kind) == (2, "sync")
    assert ws.sync().outcome == "unchanged"
    assert do("dog", "RETURN dog.colour AS c, dog.altLabels AS l") == [
        {"c": "red", "l": ["cur@en", "hound@en"]}
    ]
    ws.undo()
    ws.edit(
        edits.AddLabel("dog", "hound"),
        edits.AddLabel("dog", "cur"),
        edits.AddNotation("dog", "D1"),
        edits.AddMapping("cat", "http://other.example/cat"),
        edits.AddRelated("cat", "parrot"),
        edits.Rename("cat", "puss"),
        edits.RemoveLabel(":cat", "cat"),
        edits.Move("whale", "pet"),
        edits.Delete("bird"),
    )
    assert exported(ws, 2) == exported(ws)


def test_new_nodes_need_only_a_label_and_a_link(ws, do):
    do(
        "animal",
        "CREATE (:Concept {label: 'cod', size: 3})-[:BROADER]->"
        f"(:Concept {{uri: '{EX}f', prefLabels: ['fish@en', 'Fisch@de']}})-[:BROADER]->(animal)",
    )
    assert {"cod, parent: none → fish", "fish, parent: none → animal"} <= set(told(ws.sync()))
    assert do("cod", "RETURN cod.size AS size, cod.hyponyms IS NOT NULL AS counted") == [
        {"size": 3, "counted": True}
    ]
    assert count(do) == 10


@pytest.mark.parametrize(
    ("names", "query", "reason"),
    [
        ("animal dog", "CREATE (animal)-[:BROADER]->(dog)", "cycle"),
        ("dog", "SET dog.prefLabels = ['dog@en', 'hound@en']", "preferred labels of one concept"),
        ("dog", "SET dog.altLabels = [true]", "not a list of texts"),
        ("dog", "SET dog.exactMatch = ['no uri']", "not a URI"),
        ("dog", "SET dog.assignable = false", "assignable"),
        ("dog", f"CREATE (:{OURS})-[:BROADER]->(dog)", "Refused"),
    ],
)
def test_invalid_changes_wait_and_confirming_takes_the_rest(ws, do, names, query, reason):
    do(names, query)
    do("cat", "SET cat.altLabels = ['puss@en']")
    with pytest.raises(ConflictError, match=reason):
        ws.sync()
    assert (ws.sync(dry_run=True).outcome, ws.entry().number) == ("waiting", 1)
    assert told(ws.sync(confirm=True)) == ["cat, alternative label (en): none → puss"]
    assert ws.sync().outcome == "unchanged"


def test_a_bulk_deletion_waits_until_it_is_discarded_or_confirmed(ws, do):
    for decision, left in ("discard", 8), ("confirm", 5):
        do("dog cat whale", "DETACH DELETE dog, cat, whale")
        with pytest.raises(ConflictError, match="bulk deletion: 3 concepts"):
            ws.sync()
        assert count(do) == 5
        ws.sync(**{decision: True})
        assert count(do) == len(ws.revision().thesaurus) == left


def test_a_released_concept_is_deprecated_instead(ws, do):
    ws.release("v1")
    do("whale", "DETACH DELETE whale")
    with pytest.raises(ConflictError, match='release "v1"'):
        ws.sync()
    assert "whale, deprecated: none → true" in told(ws.sync(confirm=True))


def test_an_emptied_graph_is_refilled(ws, do):
    do("", f"MATCH (c:{OURS}) DETACH DELETE c")
    assert (ws.sync().outcome, ws.entry().number, count(do)) == ("refilled", 1, 8)


def test_a_graph_that_is_behind_is_brought_forward(ws, do):
    with skoscope.Workspace(ws.path) as embedded:
        embedded.edit(edits.Create("fish", ("animal",)))
    assert (ws.sync().revision, count(do)) == (2, 9)


def test_direct_changes_to_a_graph_that_is_behind_join_the_later_revisions(ws, do):
    with skoscope.Workspace(ws.path) as embedded:
        embedded.edit(edits.Create("fish", ("animal",)), edits.AddLabel("dog", "cur"))
    do("dog", "SET dog.altLabels = ['hound@en']")
    with pytest.raises(ConflictError):
        ws.edit(edits.AddLabel("dog", "mutt"))
    assert told(ws.sync()) == ["dog, alternative label (en): none → hound"]
    assert do("dog fish", "RETURN dog.altLabels AS l") == [{"l": ["cur@en", "hound@en"]}]


def test_an_edit_never_overwrites_a_direct_change(ws, do):
    do("dog", "SET dog.altLabels = ['hound@en']")
    with pytest.raises(ConflictError):
        ws.edit(edits.AddLabel("dog", "mutt"))
    assert told(ws.sync()) == ["dog, alternative label (en): none → hound"]


def test_a_direct_change_outlasts_an_edit_elsewhere(ws, do):
    do("dog", "SET dog.altLabels = ['hound@en']")
    try:
        ws.edit(edits.AddLabel("parrot", "polly"))
    except ConflictError:
        assert ws.entry().number == 1
    assert told(ws.sync()) == ["dog, alternative label (en): none → hound"]


def test_a_graph_ahead_of_a_restored_workspace_waits(ws, tmp_path, neo4j):
    shutil.copytree(ws.path, tmp_path / "backup")
    ws.edit(edits.AddLabel("dog", "hound"))
    ws.close()
    shutil.rmtree(ws.path)
    with skoscope.Workspace((tmp_path / "backup").rename(ws.path), neo4j=neo4j) as restored:
        with pytest.raises(ConflictError, match="old copy"):
            restored.sync()
        assert told(restored.sync(confirm=True)) == ["dog, alternative label (en): none → hound"]


def test_a_restored_graph_is_refilled_and_reverts_nothing(ws, do):
    mark = "MATCH (t:Thesaurus {workspace: $w}) "
    digest = do("", mark + "RETURN t.digest AS d")[0]["d"]
    ws.edit(edits.Create("fish", ("animal",)))
    do("fish", f"DETACH DELETE fish WITH 1 AS one {mark} SET t.revision = 1, t.digest = '{digest}'")
    assert (ws.sync().outcome, ws.entry().number, count(do)) == ("refilled", 2, 9)


def test_too_many_invalid_changes_are_refused_at_once(ws, do):
    do("dog", "SET dog.exactMatch = [n IN range(0, 100) | 'no URI ' + toString(n)]")
    with pytest.raises(LimitError, match="More than 100 of the changes"):
        ws.sync()
    assert ws.entry().number == 1

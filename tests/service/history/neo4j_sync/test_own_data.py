"""What users have put on the graph's links stays as long as the links do."""

import pytest

from skoscope.model import edits
from tests.support import ANIMALS, turtle_file, turtle_of

LINKS = """MATCH (dog)-[link]->(other)
RETURN other.label AS other, link.source AS source ORDER BY other"""


@pytest.fixture
def sources(ws, direct):
    ws.edit(edits.AddRelated("dog", "cat"))
    direct("dog", "MATCH (dog)-[link]->() SET link.source = 'mine'")
    return lambda: [(row["other"], row["source"]) for row in direct("dog", LINKS)]


def test_an_edit_changes_only_the_links_that_it_names(ws, sources):
    ws.edit(edits.AddParent("dog", "bird"), edits.RemoveParent("dog", "pet"))
    assert sources() == [("bird", None), ("cat", "mine"), ("mammal", "mine")]
    ws.undo()
    assert sources() == [("cat", "mine"), ("mammal", "mine"), ("pet", None)]
    assert ws.sync().outcome == "unchanged"


def test_a_load_changes_only_the_links_that_differ(ws, sources, tmp_path):
    release = turtle_of(ANIMALS | {"dog": ["pet", "canine"], "canine": ["mammal"]})
    ws.load(turtle_file(tmp_path, release + ':dog skos:altLabel "cur"@en .'), name="animals")
    assert sources() == [("canine", None), ("cat", "mine"), ("pet", "mine")]


def test_a_link_made_with_cypher_keeps_its_properties_through_sync(ws, direct, sources):
    direct("dog bird", "CREATE (dog)-[:RELATED {source: 'new'}]->(bird) SET dog.altLabels = 'cur'")
    ws.sync()
    assert sources() == [("bird", "new"), ("cat", "mine"), ("mammal", "mine"), ("pet", "mine")]


def test_discarding_removes_the_direct_changes_alone(ws, direct, sources):
    before = sources()
    direct("dog pet", "CREATE (:Toy {workspace: $w})-[:BROADER]->(dog)-[:BROADER]->(pet)")
    ws.sync(discard=True)
    assert sources() == before
    assert (ws.sync().outcome, direct("dog", "RETURN dog.hyponyms AS n")) == (
        "unchanged",
        [{"n": 0}],
    )

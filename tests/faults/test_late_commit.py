"""Neo4j fails at the last moment, when the revision is already in the record."""

import skoscope
from skoscope.cypher.remote import Neo4jGraph
from tests.support import turtle_file, turtle_of


def test_a_recorded_release_is_reported_as_saved_and_neo4j_catches_up(
    tmp_path, neo4j, cypher, monkeypatch
):
    def lose_the_transaction(graph):
        graph._transaction.rollback()
        graph._transaction.commit()

    with skoscope.Workspace(tmp_path / "ws", neo4j=neo4j) as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of({"a": []})), name="t")
        with monkeypatch.context() as patch:
            patch.setattr(Neo4jGraph, "commit", lose_the_transaction)
            file = turtle_file(tmp_path, turtle_of({"a": [], "b": ["a"]}))
            assert workspace.load(file, name="t").concepts == 2
        assert workspace.show("b").broader[0].label == "a"
        held = "MATCH (c:Concept {workspace: $id}) WHERE c.label IN ['a', 'b'] RETURN count(c) AS n"
        assert cypher(held, id=workspace.database.id) == [{"n": 2}]

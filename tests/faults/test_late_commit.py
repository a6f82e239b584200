"""Neo4j fails at the last moment, when the revision is already in the record."""

import skoscope
from tests.service.history.neo4j_sync.relay import Relay
from tests.support import turtle_file, turtle_of


def test_a_recorded_release_is_reported_as_saved_and_neo4j_catches_up(tmp_path, neo4j, cypher):
    with (
        Relay(neo4j) as relay,
        skoscope.Workspace(tmp_path / "ws", neo4j=relay.settings()) as workspace,
    ):
        workspace.load(turtle_file(tmp_path, turtle_of({"a": []})), name="t")
        relay.cut_at = b"tokens = $tokens"  # the last statement before the commit
        file = turtle_file(tmp_path, turtle_of({"a": [], "b": ["a"]}))
        assert (workspace.load(file, name="t").concepts, relay.cut_at) == (2, None)
        assert workspace.show("b").broader[0].label == "a"
        held = "MATCH (c:Concept {workspace: $id}) WHERE c.label IN ['a', 'b'] RETURN count(c) AS n"
        assert cypher(held, id=workspace.database.id) == [{"n": 2}]

"""A workspace of animals in Neo4j, and a maintainer's own queries on it."""

import pytest

from skoscope import Workspace
from tests.support import ANIMALS, turtle_file, turtle_of


@pytest.fixture
def animals(tmp_path):
    return turtle_file(tmp_path, turtle_of(ANIMALS))


@pytest.fixture
def ws(tmp_path, neo4j, cypher, animals):
    with Workspace(tmp_path / "ws", neo4j=neo4j) as workspace:
        workspace.load(animals, name="animals")
        id = workspace.database.id
        yield workspace
    cypher("MATCH (n {workspace: $w}) DETACH DELETE n", w=id)


@pytest.fixture
def direct(ws, cypher):
    """Run a query in which the variables named are the concepts with those labels."""
    id = ws.database.id

    def direct(names, query):
        nodes = [f"MATCH ({n}:Concept {{workspace: $w, label: '{n}'}}) " for n in names.split()]
        return cypher("".join(nodes) + query, w=id)

    return direct


@pytest.fixture
def in_graph(direct):
    query = "MATCH (c:Concept {workspace: $w}) RETURN c.label AS label"
    return lambda: {row["label"] for row in direct("", query)}

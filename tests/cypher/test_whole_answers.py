"""No row is lost on its way into the engine, or out of it into a file."""

import pyarrow as pa
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from skoscope import Workspace
from skoscope.cypher.embedded import open_embedded
from skoscope.cypher.graph import Scope
from skoscope.model import querying
from tests.service_process import bearer
from tests.service_thread import serving
from tests.support import ANIMALS, corpus_file, turtle_file, turtle_of


@settings(max_examples=8)
@given(st.lists(st.integers(0, 3), min_size=1, max_size=5))
@example([0, 2, 0, 1])
@example([0, 0])
def test_every_chunk_is_copied_whichever_are_empty(sizes):
    count, nothing = sum(sizes) + 1, pa.scalar([], pa.list_(pa.int64()))
    flags = dict.fromkeys(["concept", "top"], pa.repeat(True, count))
    lists = dict.fromkeys(["parents", "matches", "ancestors"], pa.repeat(nothing, count))
    links = pa.table({"concept": range(count), "target": [0] * count})
    chunks = [links.slice(1 + sum(sizes[:n]), size) for n, size in enumerate(sizes)]
    with open_embedded(Scope("w", "t")) as graph:
        nodes = pa.table({"id": range(count), **flags, **lists})
        graph.stage(nodes, {"up": pa.concat_tables(chunks)})
        assert sorted(graph.run("check/concept_links")["one"].to_pylist()) == [*range(1, count)]


def test_the_sets_after_an_empty_one_keep_their_frequencies(tmp_path):
    with Workspace() as workspace:
        workspace.load(turtle_file(tmp_path, turtle_of(ANIMALS)))
        for name, text in ("a", "A dog."), ("b", "Nothing at all."), ("c", "A cat and a whale."):
            workspace.add_corpus(corpus_file(tmp_path, [(text, [])]), name=name, language="en")
            workspace.index(name)
        query = "MATCH ()-[f:FREQUENCY]->(s) RETURN s.name, sum(f.documents) ORDER BY s.name"
        assert workspace.cypher(query).rows == [["a/auto", 1], ["c/auto", 2]]


@pytest.fixture(scope="module")
def http(tmp_path_factory):
    folder = tmp_path_factory.mktemp("downloads")
    with Workspace(folder / "ws") as workspace:
        workspace.load(turtle_file(folder, turtle_of(ANIMALS)))
        token = workspace.add_token("reader")
    with serving(folder / "ws") as service:
        service.http.headers.update(bearer(token))
        yield service.http


def numbers(http, count):
    query = "UNWIND range(0, 1000) AS a UNWIND range(0, 999) AS b RETURN b LIMIT " + str(count)
    return http.post("/api/v1/cypher?format=csv", json={"query": query, "timeout": 30})


def test_a_cypher_download_has_every_row(http):
    count = querying.MAX_SERVED_ROWS + 1
    assert len(numbers(http, count).text.split()) == 1 + count


def test_a_cypher_download_beyond_the_limit_is_refused(http):
    assert "more than 1,000,000 rows" in numbers(http, querying.MAX_ROWS + 1).json()["detail"]


def test_a_sparql_download_beyond_the_limit_is_refused(http):
    query = "SELECT ?a { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
    answer = http.get("/sparql", params={"query": query, "spreadsheet": "true"})
    assert "more than 100,000 rows" in answer.json()["detail"]

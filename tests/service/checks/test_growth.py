"""The work that Neo4j does for a check grows with the thesaurus, and no faster."""

from skoscope import Workspace
from skoscope.cypher.graph import query_text
from skoscope.cypher.remote import Neo4jGraph
from tests.support import turtle_file, turtle_of


def hits(step):
    return step.get("dbHits", 0) + sum(map(hits, step.get("children", ())))


def test_four_times_the_concepts_cost_each_query_at_most_five_times_the_reads(
    neo4j, tmp_path, monkeypatch
):
    reads, run = {}, Neo4jGraph.run

    def profiled(graph, query):
        text = f"PROFILE {query_text(query, 'neo4j')}"
        result = graph._transaction._open.run(text, graph._transaction._scope)
        result.data()  # Neo4j has the counts only once the rows are read
        reads.setdefault(query, []).append(hits(result.consume().profile))
        return run(graph, query)

    monkeypatch.setattr(Neo4jGraph, "run", profiled)
    for count in 100, 400:
        parents, related = {"top": []}, ""
        for n in range(count):
            parents |= {f"a{n}": ["top"], f"b{n}": ["top"], f"c{n}": ["top", f"a{n}", f"b{n}"]}
            related += f":a{n} skos:related :b{n}, :a{n} . :c{n} skos:related :top ."
        with Workspace(neo4j=neo4j) as workspace:
            checked = workspace.check(turtle_file(tmp_path, turtle_of(parents) + related))
        assert sum(f.check == "redundant-links" for f in checked.findings) == count
    assert reads["check/redundant_links"][0] > 0
    assert {query: pair for query, pair in reads.items() if pair[1] > 5 * pair[0]} == {}

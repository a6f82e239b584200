import random

import pytest
import rdflib
from hypothesis import given
from hypothesis import strategies as st
from rdflib.compare import isomorphic

from skoscope.loaders.rdf.rdflib_graph import read_graph
from skoscope.loaders.rdf.reading import read_rdf
from skoscope.model.source import merge_sources
from tests.support import turtle_file

RICH = """
    :a a skos:Concept ; skos:prefLabel "colour"@en-GB, "plain" ; :custom "_:text" ;
        skos:note [ :says "same" ], [ :says "same" ], [ :by [ :name "x" ] ], [ :by [ :name "x" ] ] .
    :list a skos:OrderedCollection ; skos:memberList ( :a :a :a :b :a ) .
"""


def rows(source):
    return {tuple(row.values()) for row in source.statements.to_pylist()}


def graph_of(source):
    def node(name):
        return rdflib.BNode(name[2:]) if name.startswith("_:") else rdflib.URIRef(name)

    graph = rdflib.Graph()
    for subject, predicate, value, *_ in rows(source):
        graph.add((node(subject), node(predicate), node(value)))
    return graph


ENDS = st.sampled_from(["_:a", "_:b", "_:c", "_:d", "_:e", "<urn:x>"])


@given(st.lists(st.tuples(ENDS, st.sampled_from(["<urn:p>", "<urn:q>"]), ENDS), min_size=1))
def test_naming_keeps_any_graph_isomorphic(triples):
    graph = rdflib.Graph().parse(data="".join(f"{s} {p} {o} .\n" for s, p, o in triples))
    assert isomorphic(graph_of(read_graph(graph)), graph)


@pytest.mark.parametrize("syntax", ["nt", "xml", "json-ld"])
def test_names_depend_on_neither_syntax_nor_order(tmp_path, syntax):
    path = turtle_file(tmp_path, RICH)
    graph = rdflib.Graph().parse(path)
    lines = graph.serialize(format=syntax).splitlines()
    if syntax == "nt":
        random.Random(1).shuffle(lines)
    (tmp_path / "again").write_text("\n".join(lines), encoding="utf-8")
    expected = rows(read_rdf(path))
    assert len(expected) == len(graph)
    assert rows(read_rdf(tmp_path / "again")) == expected == rows(read_graph(graph))


def test_a_new_member_renames_few_cells_of_a_list(tmp_path):
    def ordered(members):
        return rows(read_rdf(turtle_file(tmp_path, f":l skos:memberList ({' '.join(members)}) .")))

    members = [f":m{number}" for number in range(200)]
    assert len(ordered(members) - ordered([*members[:99], ":new", *members[99:]])) == 1


def test_the_blank_nodes_of_two_files_stay_apart(tmp_path):
    sources = [
        read_rdf(turtle_file(tmp_path, f'_:n :says "same" ; :by _:m . _:m :name "{name}" .'))
        for name in "xy"
    ]
    merged = rows(merge_sources(sources))
    assert len({row[0] for row in merged}) == 4
    assert merged == rows(merge_sources(sources[::-1]))


def test_all_graphs_of_an_rdflib_dataset_are_read():
    dataset = rdflib.Dataset()
    for name in "gh":
        dataset.graph(rdflib.URIRef(f"urn:{name}")).parse(data=f"<urn:{name}> <urn:p> <urn:o> .")
    assert {row[0] for row in rows(read_graph(dataset))} == {"urn:g", "urn:h"}

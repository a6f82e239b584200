"""An `rdflib.Graph` to statements."""

from typing import TYPE_CHECKING

from skoscope.errors import InputError
from skoscope.loaders.rdf.terms import source_of
from skoscope.model.source import Source
from skoscope.model.statements import Statement, statements_of
from skoscope.model.vocabulary import RDF, XSD

if TYPE_CHECKING:
    from rdflib import Graph


def read_graph(graph: "Graph") -> Source:
    """The graph's triples. Of a dataset, those of all its graphs."""
    from rdflib import BNode, ConjunctiveGraph, Graph, Literal

    if not isinstance(graph, Graph):
        raise InputError(f"Cannot load a {type(graph).__name__}. Give a path or an rdflib.Graph.")

    def name(node: object) -> str:
        return f"_:{node}" if type(node) is BNode else str(node)

    rows: list[Statement] = []
    found = graph.quads() if isinstance(graph, ConjunctiveGraph) else graph
    for subject, predicate, value, *_ in found:
        datatype = language = ""
        if isinstance(value, Literal):
            language = value.language or ""
            datatype = RDF + "langString" if language else str(value.datatype or XSD + "string")
        rows.append((name(subject), str(predicate), name(value), datatype, language))
    built_in = set(Graph().namespaces()) - set(Graph(bind_namespaces="core").namespaces())
    prefixes = {
        prefix: str(iri)
        for prefix, iri in graph.namespaces()
        if prefix in ("skos", "dcterms") or (prefix, iri) not in built_in
    }
    return source_of(statements_of(rows), prefixes, "The graph")

"""Statements as a graph of rdflib."""

from functools import cache
from typing import TYPE_CHECKING

from skoscope.loaders.writers.prefixes import Prefixes
from skoscope.model.extras import require_extra
from skoscope.model.statements import COLUMNS, Statements
from skoscope.model.vocabulary import XSD

if TYPE_CHECKING:
    from rdflib import Graph


def rdflib_graph(statements: Statements, prefixes: Prefixes) -> "Graph":
    require_extra("rdflib")
    from rdflib import BNode, Graph, Literal, URIRef

    @cache
    def resource(name: str) -> BNode | URIRef:
        return BNode() if name.startswith("_:") else URIRef(name)

    def literal(text: str, datatype: str, language: str) -> Literal:
        stated = None if language or datatype == XSD + "string" else datatype
        return Literal(text, language or None, stated, normalize=False)

    graph = Graph()
    for prefix, namespace in prefixes.items():
        graph.bind(prefix, namespace, replace=True)
    columns = (statements[name].to_pylist() for name in COLUMNS)
    for subject, predicate, text, datatype, language in zip(*columns, strict=True):
        value = literal(text, datatype, language) if datatype else resource(text)
        graph.add((resource(subject), resource(predicate), value))
    return graph

"""The parser's quads as statements. The names of graphs are dropped."""

from collections.abc import Iterable, Iterator
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode

from skoscope.model.statements import Statement
from skoscope.model.vocabulary import RDF, XSD

_TAGGED, _PLAIN = RDF + "langString", XSD + "string"


class NewerRdfError(Exception):
    """A statement needs RDF 1.2: it has a triple as its object, or a text direction."""


def rows_from(quads: Iterable[Any]) -> Iterator[Statement]:
    for quad in quads:
        subject, predicate, value = quad.subject, quad.predicate.value, quad.object
        name = subject.value if type(subject) is NamedNode else str(subject)
        kind = type(value)
        if kind is NamedNode:
            yield name, predicate, value.value, "", ""
        elif kind is BlankNode:
            yield name, predicate, str(value), "", ""
        elif kind is not Literal or value.direction:
            raise NewerRdfError
        elif (language := value.language) is None:
            yield name, predicate, value.value, value.datatype.value, ""
        else:  # xml:lang="" says that there is no language
            yield name, predicate, value.value, _TAGGED if language else _PLAIN, language

"""RDF as rdflib reads it, for comparing files without Skoscope's parser."""

import gzip
from collections import Counter, defaultdict
from unittest.mock import patch

import rdflib

SYNTAXES = {"ttl": "turtle", "rdf": "xml", "nt": "nt", "jsonld": "json-ld"}


def parsed(path):
    """With lexical forms as they stand: rdflib would otherwise turn "007" into "7"."""
    content, name = path.read_bytes(), path.name.removesuffix(".gz")
    if name != path.name:
        content = gzip.decompress(content)
    syntax = (SYNTAXES | {"xml": "xml", "json": "json-ld"})[name.rpartition(".")[2]]
    with patch.object(rdflib, "NORMALIZE_LITERALS", False):
        return rdflib.Graph().parse(
            data=content, format=syntax, publicID="https://relative.invalid/"
        )


def triples(graph):
    """The statements, each blank node named by its surroundings to a distance of four."""
    rows = [tuple(map(_term, triple)) for triple in graph]
    blank = [row for row in rows if any(type(term) is rdflib.BNode for term in row)]
    names = {term: 0 for row in blank for term in row if type(term) is rdflib.BNode}
    for _ in range(4):
        around = defaultdict(Counter)
        for subject, predicate, value in blank:
            around[subject]["to", predicate, names.get(value, value)] += 1
            around[value]["from", predicate, names.get(subject, subject)] += 1
        names = {node: hash(frozenset(around[node].items())) for node in names}
    return Counter(tuple(names.get(term, term) for term in row) for row in rows)


def _term(term):
    if isinstance(term, rdflib.Literal):
        datatype = None if term.datatype == rdflib.XSD.string else term.datatype
        return str(term), datatype, (term.language or "").lower()
    return term

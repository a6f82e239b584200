"""The namespaces of the statements that are interpreted."""

import re
from collections.abc import Mapping

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
DCT = "http://purl.org/dc/terms/"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
ISOTHES = "http://purl.org/iso25964/skos-thes#"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"

LOCAL = "urn:skoscope:"
"""Predicates for the user's own settings: part of a revision, kept when a new release is loaded."""


def expanded(name: str, prefixes: Mapping[str, str]) -> str:
    """The name as a URI: without angle brackets, and with a known prefix spelt out."""
    name = name.strip()
    if name.startswith("<") and name.endswith(">"):
        return name[1:-1]
    prefix, colon, rest = name.partition(":")
    return prefixes[prefix] + rest if colon and prefix in prefixes else name


def local_name(uri: str) -> str:
    """
    >>> local_name(SKOS + "historyNote"), local_name("http://example.org/terms/")
    ('historyNote', 'terms')
    """
    return re.split("[/#:]", uri.rstrip("/#"))[-1] or uri


def in_words(uri: str) -> str:
    """
    >>> in_words(SKOS + "historyNote")
    'history note'
    """
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", local_name(uri)).lower()

"""A description as the bytes of an answer."""

import io

from skoscope.loaders.writers.prefixes import Prefixes
from skoscope.model.statements import Statements
from skoscope.service.exporting.thesaurus import RDF_WRITERS


def serialized(statements: Statements, prefixes: Prefixes, syntax: str) -> bytes:
    """`syntax` is ttl, jsonld, rdf or nt."""
    stream = io.BytesIO()
    RDF_WRITERS[syntax](statements, prefixes, stream)
    return stream.getvalue()

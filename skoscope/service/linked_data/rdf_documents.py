"""The RDF document that a URI resolves to."""

import io
from collections.abc import Callable

import pyarrow as pa

from skoscope.loaders.writers.prefixes import Prefixes
from skoscope.model.statements import Statements, distinct, statements_of
from skoscope.model.vocabulary import RDFS, SKOS
from skoscope.service.linked_data.mappings import counterparts_of
from skoscope.service.linked_data.resources import resources_of
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.service.thesauri.export import RDF_WRITERS

MAX_FRAGMENTS = 1_000
"""A document with more hash URIs than this is answered by its thesaurus's dump."""


def is_whole_thesaurus(session: Session, revision: Revision, uri: str) -> bool:
    return len(resources_of(session, revision).within(uri)) > MAX_FRAGMENTS


def document(
    session: Session, revision: Revision, uri: str, address: Callable[[str], str]
) -> Statements:
    """The description of the URI and its hash URIs, with mappings to other loaded thesauri.

    `address` tells where a URI is answered here, so that a client can follow a mapping.
    """
    resources = resources_of(session, revision)
    subjects = resources.in_document(uri)
    parts, rows = [resources.description(subjects)], []
    for subject in resources.uris.take(subjects).to_pylist():
        for other in counterparts_of(session, revision, subject):
            theirs = resources_of(session, session.revision(other.thesaurus))
            parts.append(theirs.names([other.uri]))
            rows.append((subject, SKOS + other.relation, other.uri, "", ""))
            if (here := address(other.uri)) != other.uri:
                rows.append((other.uri, RDFS + "seeAlso", here, "", ""))
    return distinct(pa.concat_tables([*parts, statements_of(rows)])) if rows else parts[0]


def serialized(statements: Statements, prefixes: Prefixes, syntax: str) -> bytes:
    """`syntax` is ttl, jsonld, rdf or nt."""
    stream = io.BytesIO()
    RDF_WRITERS[syntax](statements, prefixes, stream)
    return stream.getvalue()

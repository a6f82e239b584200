"""One resource's description in RDF."""

import io

from skoscope.errors import InputError, NotFoundError
from skoscope.loaders.writers.prefixes import Prefixes
from skoscope.model.statements import Statements
from skoscope.model.wording import listed
from skoscope.service.exporting.thesaurus import RDF_WRITERS
from skoscope.service.publishing.resources import resources_of
from skoscope.service.revision import Revision
from skoscope.service.session import Session


def description(session: Session, revision: Revision, uri: str) -> Statements:
    """What the revision says of a concept, a collection, a scheme or any other subject.

    It includes blank nodes and SKOS-XL labels, the hierarchical and associative links that lead to
    the resource, and the types and preferred labels of what is linked.
    """
    resources = resources_of(session, revision)
    if (resource := resources.find(uri)) is None:
        raise NotFoundError(f'"{revision.name}" says nothing of {uri}. Check the URI.')
    return resources.description([resource])


def describe_resource(
    session: Session,
    uri: str,
    *,
    syntax: str = "ttl",
    revision: int | str | None = None,
    thesaurus: str | None = None,
) -> bytes:
    """A resource's description as `ttl`, `jsonld`, `rdf` or `nt`, in UTF-8."""
    found = session.revision(thesaurus, revision)
    return serialized(description(session, found, uri), found.entry.prefixes, syntax)


def serialized(statements: Statements, prefixes: Prefixes, syntax: str) -> bytes:
    if syntax not in RDF_WRITERS:
        raise InputError(
            f'No syntax is named "{syntax}". Choose {listed([*RDF_WRITERS], 4, "or")}.'
        )
    stream = io.BytesIO()
    RDF_WRITERS[syntax](statements, prefixes, stream)
    return stream.getvalue()

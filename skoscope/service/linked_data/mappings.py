"""Following mappings from one loaded thesaurus to another, whichever of the two states them."""

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow.compute as pc

from skoscope.model.mappings import INVERSE_MAPPINGS
from skoscope.model.thesaurus import Concept, rows_of, string
from skoscope.service.linked_data.resources import place_of
from skoscope.service.linked_data.uri_owners import has_concept, loaded
from skoscope.service.lookup.concept_details import show
from skoscope.service.state.concept_names import Name
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session


@dataclass(frozen=True)
class Counterpart(Concept):
    thesaurus: str
    relation: str
    """As seen from the concept that was asked about."""
    incoming: bool
    """Whether only the counterpart's thesaurus states the mapping."""


def counterparts(
    session: Session, concept: Name, *, language: str | None = None, thesaurus: str | None = None
) -> list[Counterpart]:
    """The concepts of other loaded thesauri that this one is mapped to, or that map to it."""
    uri = show(session, concept, thesaurus=thesaurus).uri
    return counterparts_of(session, session.revision(thesaurus), uri, language)


def counterparts_of(
    session: Session, revision: Revision, uri: str, language: str | None = None
) -> list[Counterpart]:
    stated = set(_stated(revision, uri))
    found = []
    for other in loaded(session):
        # One that has the concept itself is a version of this thesaurus, with its own mappings.
        if other.name == revision.name or has_concept(other, uri):
            continue
        outgoing = {link for link in stated if has_concept(other, link[1])}
        for link in sorted(outgoing.union(_towards(other, uri))):
            relation, target = link
            label = _label(other, target, other.language_beside(revision, language))
            found.append(Counterpart(target, label, other.name, relation, link not in outgoing))
    return found


def _stated(revision: Revision, uri: str) -> Iterator[tuple[str, str]]:
    if (node := place_of(revision.thesaurus.uris, uri)) is not None:
        for row in rows_of(revision.thesaurus.mappings, node).to_pylist():
            yield row["relation"], row["uri"]


def _towards(other: Revision, uri: str) -> Iterator[tuple[str, str]]:
    mappings, uris = other.thesaurus.mappings, other.thesaurus.uris
    for row in mappings.filter(pc.equal(mappings["uri"], string(uri))).to_pylist():
        yield INVERSE_MAPPINGS.get(row["relation"], row["relation"]), uris[row["concept"]].as_py()


def _label(revision: Revision, uri: str, language: str | None) -> str:
    node = place_of(revision.thesaurus.uris, uri)
    if node is None:
        return revision.names.deprecated[uri][0]
    return revision.concept(node, language).label

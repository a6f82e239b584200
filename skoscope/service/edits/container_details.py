"""Showing schemes and collections, read in the same way as the edits read them."""

from collections.abc import Iterable

from skoscope.model.containers import Collection, CollectionDetails, Member, Metadatum, Scheme
from skoscope.model.language_tags import language_code
from skoscope.model.vocabulary import DCT
from skoscope.service.edits.collections import groups_of
from skoscope.service.edits.containers import COLLECTION, SCHEME, all_of, find_container
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.members import SUB_GROUP, SUPER_GROUP, is_ordered, members_of
from skoscope.service.edits.metadata import FIELDS, values_of
from skoscope.service.edits.schemes import members_of_scheme, schemes_of
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session


def schemes(
    session: Session, *, language: str | None = None, thesaurus: str | None = None
) -> list[Scheme]:
    """The concept schemes with their metadata, the largest first."""
    revision = session.revision(thesaurus)
    return list(_schemes(session, revision, revision.language(language)))


@derived
def _schemes(session: Session, revision: Revision, language: str | None) -> tuple[Scheme, ...]:
    draft, current = Draft(session, revision), set(revision.thesaurus.uris.to_pylist())
    found = [
        Scheme(
            uri,
            _label(draft, uri, language),
            len(members_of_scheme(draft, uri) & current),
            len(draft.links(uri, "topConceptOf", backward=True)),
            _metadata(draft, uri),
        )
        for uri in all_of(draft, SCHEME)
    ]
    return tuple(sorted(found, key=lambda scheme: (-scheme.concepts, scheme.label)))


def collections(
    session: Session, *, language: str | None = None, thesaurus: str | None = None
) -> list[Collection]:
    """The collections, concept groups and arrays, by notation and label."""
    revision = session.revision(thesaurus)
    return list(_collections(session, revision, revision.language(language)))


@derived
def _collections(
    session: Session, revision: Revision, language: str | None
) -> tuple[Collection, ...]:
    draft, key = Draft(session, revision), revision.thesaurus.notation_key
    draft.read(uris := all_of(draft, COLLECTION))
    found = [_summary(draft, uri, language) for uri in uris]
    return tuple(sorted(found, key=lambda c: (not c.notation, key(c.notation), key(c.label))))


def collection(
    session: Session, name: str, *, language: str | None = None, thesaurus: str | None = None
) -> CollectionDetails:
    """One collection with its members, named by URI, CURIE, notation or label."""
    draft = Draft(session, session.revision(thesaurus))
    uri, language = find_container(draft, name, COLLECTION), draft.revision.language(language)
    summary = _summary(draft, uri, language)
    members = _members(draft, members_of(draft, uri), language)
    if not summary.ordered:
        members.sort(key=lambda member: (member.kind != COLLECTION, member.label.casefold()))
    above = {
        *groups_of(draft, uri),
        *(s[0] for s in draft.pointing_at(uri, SUB_GROUP)),
        *(s[2] for s in draft.said(uri, SUPER_GROUP)),
    }
    return CollectionDetails(
        **vars(summary),
        members=tuple(members),
        within=tuple(_members(draft, sorted(above), language)),
        metadata=_metadata(draft, uri),
    )


def memberships(
    session: Session, concept: str, *, language: str | None = None, thesaurus: str | None = None
) -> list[Member]:
    """The schemes and the collections that a concept is in."""
    draft = Draft(session, session.revision(thesaurus))
    uri, language = draft.find(concept), draft.revision.language(language)
    return [
        Member(holder, _label(draft, holder, language), kind)
        for kind, holders in ((SCHEME, schemes_of(draft, uri)), (COLLECTION, groups_of(draft, uri)))
        for holder in holders
    ]


def _summary(draft: Draft, uri: str, language: str | None) -> Collection:
    notation = next((value.text for value in values_of(draft, uri, "notation")), "")
    size = len(members_of(draft, uri))
    return Collection(uri, _label(draft, uri, language), notation, is_ordered(draft, uri), size)


def _members(draft: Draft, uris: Iterable[str], language: str | None) -> list[Member]:
    holders = set(all_of(draft, COLLECTION))
    return [
        Member(uri, _label(draft, uri, language), COLLECTION if uri in holders else "concept")
        for uri in uris
    ]


def _label(draft: Draft, uri: str, language: str | None) -> str:
    if (node := draft.node(uri)) is not None:
        return draft.revision.concept(node, language).label
    wanted = [language_code(language or ""), *draft.revision.thesaurus.languages]
    wanted.insert(2, "")
    names = values_of(draft, uri, "label") or values_of(draft, uri, "title")
    ranked = (
        n.text for code in wanted[not language :] for n in names if language_code(n.tag) == code
    )
    return next(ranked, names[0].text if names else uri)


def _metadata(draft: Draft, uri: str) -> tuple[Metadatum, ...]:
    """A title that stands in for the label is listed once."""
    found = (
        Metadatum(field, value.text, value.tag)
        for field in FIELDS
        for value in values_of(draft, uri, field)
        if field != "label" or value.statement[1] != DCT + "title"
    )
    return tuple(dict.fromkeys(found))

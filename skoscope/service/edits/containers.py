"""Finding and naming what holds concepts: collections and concept schemes."""

from skoscope.errors import AmbiguousError, NotFoundError
from skoscope.loaders.lookup import Lookup, union
from skoscope.loaders.skos.groups import GROUP_CLASSES
from skoscope.model.vocabulary import DCT, SKOS, local_name
from skoscope.model.wording import listed
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import drop, put_label, tag_for, text_key, wording
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision

COLLECTION, SCHEME = "collection", "scheme"
DC = "http://purl.org/dc/elements/1.1/"


@derived
def stated(revision: Revision) -> dict[str, list[str]]:
    """The URIs of the collections and of the schemes, by type or by use."""
    lookup = Lookup(revision.statements)
    holders = lookup.links(*lookup.family(SKOS + "member", SKOS + "memberList"))["subject"]
    schemes = union(
        lookup.instances(SKOS + "ConceptScheme"),
        lookup.links(SKOS + "inScheme")["object"],
        lookup.relation(SKOS + "topConceptOf", SKOS + "hasTopConcept")["object"],
    )
    return {
        COLLECTION: union(lookup.instances(*GROUP_CLASSES), holders).sort().to_pylist(),
        SCHEME: schemes.sort().to_pylist(),
    }


def all_of(draft: Draft, kind: str) -> list[str]:
    """Those that the draft has, with its new ones."""
    new = [uri for uri, (own, _) in draft.new_containers.items() if own == kind]
    return [uri for uri in stated(draft.revision)[kind] + new if uri not in draft.erased]


def find_container(draft: Draft, name: str, *kinds: str) -> str:
    """By URI or CURIE, else by label or notation, else by the end of the URI."""
    known, what = [uri for kind in kinds for uri in all_of(draft, kind)], " or ".join(kinds)
    if (uri := draft.revision.names.uri(name)) in known:
        return uri
    draft.read(known)
    found = [uri for uri in known if text_key(name) in _names(draft, uri)]
    found = found or [uri for uri in known if local_name(uri) == name.strip()]
    if len(found) > 1:
        uris = listed([f"<{uri}>" for uri in found], 5)
        raise AmbiguousError(f'"{name}" names more than one {what}: {uris}. Give the URI.')
    if not found:
        has = listed([draft.called(uri) for uri in known[:200]], 5) or "none"
        raise NotFoundError(f'No {what} is named "{name}". The thesaurus has {has}.')
    return found[0]


def container_subject(draft: Draft, name: str, *kinds: str) -> str:
    """The same for the one that an edit is about."""
    draft.containers.add(uri := find_container(draft, name, *kinds))
    return uri


def _names(draft: Draft, uri: str) -> set[str]:
    others = draft.said(uri, *draft.conventions.families["notation"], DCT + "title", DC + "title")
    texts = [label.text for label in draft.labels(uri)] + [s[2] for s in others]
    return set(map(text_key, texts))


def create_container(
    draft: Draft, kind: str, uri: str, types: list[str], label: str, language: str | None
) -> None:
    draft.containers.add(uri)
    draft.new_containers[uri] = kind, wording(label)
    draft.add(*((uri, TYPE, name, "", "") for name in types))
    relabel(draft, uri, label, language)


def relabel(draft: Draft, uri: str, label: str, language: str | None) -> None:
    """Set the one label of a language, in the property that names the resource already."""
    text, tag = wording(label), tag_for(draft, language)
    former = [
        own.statement
        for own in draft.labels(uri)
        if own.role == "prefLabel" and own.tag.lower() == tag.lower() and own.text != text
    ]
    put_label(draft, uri, "prefLabel", text, tag)
    drop(draft, *former)

"""Edits to collections: ordinary and ordered ones, and ISO 25964's groups and arrays."""

from collections import Counter

from skoscope.errors import InputError, NotFoundError
from skoscope.model import edits
from skoscope.model.vocabulary import ISOTHES, SKOS
from skoscope.service.edits.collections import NIL, state_implied_links
from skoscope.service.edits.containers import (
    COLLECTION,
    all_of,
    container_subject,
    create_container,
    find_container,
    relabel,
)
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.dangling_references import erase
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.labels import drop
from skoscope.service.edits.members import (
    MEMBER_LIST,
    ORDERED,
    has_type,
    is_ordered,
    listed_members,
    members_of,
    new_cell,
    put_member,
    take_member,
)
from skoscope.service.edits.new_uris import container_uri
from skoscope.service.edits.relations import link

_SAMPLE = 50


def create_collection(draft: Draft, edit: edits.CreateCollection) -> None:
    others = all_of(draft, COLLECTION)
    uri = container_uri(draft, edit.label, edit.uri, others)
    sample = others[:: len(others) // _SAMPLE + 1]
    draft.read(sample)

    def usual(*predicates: str) -> list[str]:
        counts = Counter(s[2] for other in sample for s in draft.said(other, *predicates))
        return [value for value, count in counts.items() if 2 * count > len(sample)]

    types = [name for name in usual(TYPE) if name not in (ORDERED, ISOTHES + "ThesaurusArray")]
    types = [*types, ORDERED] if edit.ordered else types or [SKOS + "Collection"]
    members = [_member(draft, name) for name in edit.members]
    create_container(draft, COLLECTION, uri, types, edit.label, edit.language)
    for scheme in usual(*draft.conventions.families["inScheme"]):
        link(draft, uri, "inScheme", scheme)
    if edit.ordered:
        draft.add((uri, MEMBER_LIST, NIL, "", ""))
    for member in dict.fromkeys(members):
        put_member(draft, uri, member)


def rename_collection(draft: Draft, edit: edits.RenameCollection) -> None:
    relabel(draft, container_subject(draft, edit.collection, COLLECTION), edit.text, edit.language)


def delete_collection(draft: Draft, edit: edits.DeleteCollection) -> None:
    collection = container_subject(draft, edit.collection, COLLECTION)
    node = draft.node(collection)
    if has_type(draft, collection, SKOS + "Concept") or not (
        node is None or draft.is_category(collection)
    ):
        raise InputError(
            f"{draft.called(collection)} is also a concept. Remove its members, or deprecate it."
        )
    _keep_parents(draft, collection)
    erase(draft, collection)
    draft.erased.add(collection)


def add_member(draft: Draft, edit: edits.AddMember) -> None:
    collection = find_container(draft, edit.collection, COLLECTION)
    member = _member(draft, edit.member)
    if collection in _within(draft, member):
        raise InputError(f"{draft.called(collection)} would be inside itself. Name another member.")
    if member not in members_of(draft, collection):
        _require_child(draft, collection, member)
        put_member(draft, collection, member)
    if edit.before is None:
        return
    if not is_ordered(draft, collection):
        raise InputError(
            f"{draft.called(collection)} has no order. Give it one first, with order-members."
        )
    if (before := _present(draft, collection, edit.before)) != member:
        order = [uri for uri in members_of(draft, collection) if uri != member]
        order.insert(order.index(before), member)
        _write_list(draft, collection, order)


def remove_member(draft: Draft, edit: edits.RemoveMember) -> None:
    collection = find_container(draft, edit.collection, COLLECTION)
    member = _present(draft, collection, edit.member)
    _keep_parents(draft, member)
    take_member(draft, collection, member)
    if not draft.said(collection, TYPE):  # without a type, only its members made it a collection
        name = ORDERED if is_ordered(draft, collection) else SKOS + "Collection"
        draft.add((collection, TYPE, name, "", ""))


def order_members(draft: Draft, edit: edits.OrderMembers) -> None:
    collection = container_subject(draft, edit.collection, COLLECTION)
    first = [_present(draft, collection, name) for name in edit.members]
    rest = members_of(draft, collection)
    if not is_ordered(draft, collection):
        draft.read(rest)
        rest.sort(key=lambda uri: draft.called(uri).casefold())
        draft.add((collection, TYPE, ORDERED, "", ""))
    _write_list(draft, collection, list(dict.fromkeys(first + rest)))


def _write_list(draft: Draft, collection: str, members: list[str]) -> None:
    former = draft.said(collection, MEMBER_LIST)
    if former and members == listed_members(draft, collection):
        return
    drop(draft, *former)
    following = NIL
    for member in reversed(members):
        following = new_cell(draft, collection, member, following)
    draft.add((collection, MEMBER_LIST, following, "", ""))


def _member(draft: Draft, name: str) -> str:
    """A current concept, or else a collection."""
    try:
        return draft.find(name)
    except NotFoundError as error:
        try:
            return find_container(draft, name, COLLECTION)
        except NotFoundError:
            raise error from None


def _present(draft: Draft, collection: str, name: str) -> str:
    """By its URI, a member can be named that is deprecated or in another thesaurus."""
    members, uri = members_of(draft, collection), draft.revision.names.uri(name)
    if uri not in members and (uri := _member(draft, name)) not in members:
        raise NotFoundError(f"{draft.called(uri)} is not a member of {draft.called(collection)}.")
    return uri


def _within(draft: Draft, resource: str) -> list[str]:
    """The resource, its members, their members and so on."""
    collections, found = set(all_of(draft, COLLECTION)), {resource: None}
    waiting = [resource]
    for current in waiting:
        new = [uri for uri in members_of(draft, current) if uri not in found]
        found |= dict.fromkeys(new)
        waiting += [uri for uri in new if uri in collections]
    return list(found)


def _concepts_within(draft: Draft, resource: str) -> list[str]:
    collections = set(all_of(draft, COLLECTION))
    return [u for u in _within(draft, resource) if u not in collections and draft.is_current(u)]


def _require_child(draft: Draft, collection: str, member: str) -> None:
    """An array would give its parent to any member, and so change the hierarchy unasked."""
    for parent in {*draft.links(collection, "superOrdinate"), *draft.arrays_of(collection)}:
        for concept in _concepts_within(draft, member):
            if parent not in draft.links(concept, "broader"):
                raise InputError(
                    f"{draft.called(collection)} is an array of the concepts directly under "
                    f"{draft.called(parent)}. Put {draft.called(concept)} under that first."
                )


def _keep_parents(draft: Draft, leaving: str) -> None:
    """A parent that only an array gives is stated, so that the hierarchy stays as it is."""
    if draft.conventions.count("superOrdinate") or draft.conventions.count("subordinateArray"):
        for concept in _concepts_within(draft, leaving):
            state_implied_links(draft, concept)

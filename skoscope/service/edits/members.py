"""A collection's members, in each of the ways in which they can be stated."""

from collections import Counter

from skoscope.errors import InputError
from skoscope.model.statements import Statement
from skoscope.model.vocabulary import ISOTHES, SKOS
from skoscope.service.edits.collections import (
    FIRST,
    NIL,
    REST,
    back_links,
    cell_name,
    groups_of,
    replace_member,
)
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.draft import Draft

MEMBER_LIST, ORDERED = SKOS + "memberList", SKOS + "OrderedCollection"
SUB_GROUP, SUPER_GROUP = ISOTHES + "subGroup", ISOTHES + "superGroup"
_SIBLINGS = 50  # so many show well enough where the others are


def is_ordered(draft: Draft, collection: str) -> bool:
    return bool(draft.said(collection, MEMBER_LIST)) or has_type(draft, collection, ORDERED)


def has_type(draft: Draft, resource: str, name: str) -> bool:
    return any(statement[2] == name for statement in draft.said(resource, TYPE))


def members_of(draft: Draft, collection: str) -> list[str]:
    """Those in its list first, and in that order. Subgroups count as members."""
    return list(
        dict.fromkeys(
            [
                *listed_members(draft, collection),
                *draft.links(collection, "member"),
                *(s[2] for s in draft.said(collection, SUB_GROUP)),
                *(s[0] for s in draft.pointing_at(collection, SUPER_GROUP)),
            ]
        )
    )


def listed_members(draft: Draft, collection: str) -> list[str]:
    return [s[2] for link in _chain(draft, collection) for s in draft.said(link[2], FIRST)]


def _chain(draft: Draft, collection: str) -> list[Statement]:
    """The statements that lead to each cell of its list."""
    chain: dict[str, Statement] = {}
    links = draft.said(collection, MEMBER_LIST)
    while links and links[0][2] != NIL and links[0][2] not in chain:
        chain[links[0][2]] = links[0]
        links = draft.said(links[0][2], REST)
    return list(chain.values())


def put_member(draft: Draft, collection: str, member: str, before: str | None = None) -> None:
    """Add one that is no member yet, as the others are stated."""
    plain, in_list = draft.links(collection, "member"), listed_members(draft, collection)
    if is_ordered(draft, collection):
        insert(draft, collection, member, before)
    if nesting := _nesting(draft, collection, member):
        draft.add(*nesting)
    elif plain or not in_list:
        draft.add(*draft.conventions.link(collection, "member", member))
    for other in list(plain)[:1]:
        draft.add(*((member, *link[1:]) for link in back_links(draft, collection, other)))


def _nesting(draft: Draft, outer: str, inner: str) -> list[Statement]:
    """ISO 25964's links between two concept groups, where the file uses them."""
    links = (outer, SUB_GROUP, inner, "", ""), (inner, SUPER_GROUP, outer, "", "")
    used = [link for link in links if draft.conventions.uses[link[1]]]
    both = used and all(has_type(draft, uri, ISOTHES + "ConceptGroup") for uri in (outer, inner))
    return used if both else []


def insert(draft: Draft, collection: str, member: str, before: str | None = None) -> None:
    """Put a member into the list: before another, or at the end."""
    chain = _chain(draft, collection)
    subject, predicate = (chain[-1][2], REST) if chain else (collection, MEMBER_LIST)
    following = NIL
    for link in chain:
        if any(s[2] == before for s in draft.said(link[2], FIRST)):
            subject, predicate, following = link[:3]
            break
    draft.remove(*draft.said(subject, predicate))
    cell = new_cell(draft, collection, member, following)
    draft.add((subject, predicate, cell, "", ""))


def new_cell(draft: Draft, collection: str, member: str, following: str) -> str:
    cell = cell_name(collection, member, following, str(draft.revision.entry.number))
    while draft.about(cell):
        cell = cell_name(cell)
    draft.add((cell, FIRST, member, "", ""), (cell, REST, following, "", ""))
    return cell


def take_member(draft: Draft, collection: str, member: str) -> None:
    replace_member(draft, collection, member, [])
    draft.remove(*(s for s in draft.said(collection, SUB_GROUP) if s[2] == member))
    draft.remove(*(s for s in draft.said(member, SUPER_GROUP) if s[2] == collection))


def require_fitting_arrays(after: Draft) -> None:
    """No array may give one more parent to a concept whose parents are stated outright."""
    families, before = after.conventions.families, Draft(after.session, after.revision)
    arrays = {s[0] for s in after.added if s[1] in families["superOrdinate"]}
    arrays |= {s[2] for s in after.added if s[1] in families["subordinateArray"]}
    members = {s[2] for s in after.added if s[1] in (FIRST, *families["member"])}
    for member in sorted(members.union(*(members_of(after, array) for array in arrays))):
        parents, former = after.links(member, "broader"), before.links(member, "broader")
        if not any(parents.values()):
            continue
        for parent, statements in parents.items():
            if not statements and parent not in former:
                raise InputError(
                    f"{after.called(member)} would be in an array of {after.called(parent)}, "
                    "but it is not under that concept. Make the change as an edit."
                )


def join_siblings(draft: Draft, concept: str, parents: list[str]) -> None:
    """Where most concepts are in collections, a new one joins those of most of its siblings.

    An array says something of each member, so it must hold all the siblings. A first child
    follows its parent, unless that is in other collections than its own parents.
    """
    conventions = draft.conventions
    places = conventions.count("member") + conventions.uses[FIRST] * bool(
        conventions.uses[MEMBER_LIST]
    )
    if 2 * places <= draft.revision.thesaurus.assignable.sum():
        return
    for parent in parents:
        children = draft.links(parent, "broader", backward=True)
        siblings = [uri for uri in children if uri != concept][:_SIBLINGS]
        draft.read(siblings)
        for group in _usual_groups(draft, parent, siblings):
            if group not in groups_of(draft, concept):
                put_member(draft, group, concept)


def _usual_groups(draft: Draft, parent: str, siblings: list[str]) -> list[str]:
    def is_array(group: str) -> bool:
        typed = has_type(draft, group, ISOTHES + "ThesaurusArray")
        return typed or bool(draft.links(group, "superOrdinate"))

    if not siblings:
        above = draft.neighbours(parent, "broader")
        shared = {*above, *(group for uri in above for group in groups_of(draft, uri))}
        own = [group for group in groups_of(draft, parent) if not is_array(group)]
        return [group for group in own if not above or group in shared]
    counts = Counter(group for uri in siblings for group in groups_of(draft, uri))
    return [
        group
        for group, count in counts.items()
        if (
            count == len(siblings) > 1 and set(draft.links(group, "superOrdinate")) <= {parent}
            if is_array(group)
            else 2 * count > len(siblings)
        )
    ]

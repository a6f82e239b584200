"""The places of a concept in collections, groups and arrays, and in their ordered lists."""

import uuid
from collections.abc import Collection, Sequence

from skoscope.model.statements import Statement
from skoscope.model.vocabulary import ISOTHES, RDF, SKOS, local_name
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.draft import Draft

FIRST, REST, NIL = RDF + "first", RDF + "rest", RDF + "nil"


def leave_groups(
    draft: Draft, concept: str, successors: Sequence[str], staying: Collection[str] = ()
) -> None:
    """The successors take a retired concept's place. In an array, only its siblings do."""
    if draft.is_current(concept):
        state_implied_links(draft, concept)
    for group in (group for group in groups_of(draft, concept) if group not in staying):
        above = set(draft.links(group, "superOrdinate"))
        if above or (group, TYPE, ISOTHES + "ThesaurusArray", "", "") in draft.said(group, TYPE):
            above = above or set(draft.links(concept, "broader"))
        fitting = [
            successor
            for successor in successors
            if successor != group
            and (not above or above.intersection(draft.links(successor, "broader")))
        ]
        replace_member(draft, group, concept, fitting)
    for array, statements in draft.links(concept, "superOrdinate", backward=True).items():
        if array not in staying:
            draft.remove(*statements)


def state_implied_links(draft: Draft, concept: str) -> None:
    """Its parents and children must outlast the arrays that give them, to be joined up."""
    for backward in False, True:
        for other, statements in draft.links(concept, "broader", backward).items():
            if not statements:
                child, parent = (other, concept) if backward else (concept, other)
                draft.add(*draft.conventions.link(child, "broader", parent))


def leave_arrays(draft: Draft, concept: str, parent: str) -> None:
    """An array holds children of one parent, so a concept that leaves the parent leaves it too."""
    for array in draft.arrays_of(concept).get(parent, ()):
        replace_member(draft, array, concept, [])


def groups_of(draft: Draft, concept: str) -> list[str]:
    ordered = {group for group, _ in _places(draft, concept)}
    return sorted({*draft.links(concept, "member", backward=True), *ordered})


def _places(draft: Draft, concept: str) -> list[tuple[str, str]]:
    """Each ordered collection that lists the concept, with the list's cell."""
    return [
        (owner[0], cell)
        for cell, *_ in draft.pointing_at(concept, FIRST)
        for owner in list_owners(draft, cell)
        if owner[1] == SKOS + "memberList"
    ]


def replace_member(draft: Draft, group: str, concept: str, successors: list[str]) -> None:
    for statement in draft.links(concept, "member", backward=True).get(group, []):
        draft.remove(statement)
        draft.add(*((group, statement[1], successor, "", "") for successor in successors))
    for link in back_links(draft, group, concept):
        draft.remove(link)
        draft.add(*((successor, *link[1:]) for successor in successors))
    for owner, cell in _places(draft, concept):
        if owner == group:
            new = [uri for uri in successors if group not in dict(_places(draft, uri))]
            splice(draft, cell, new)


def back_links(draft: Draft, group: str, member: str) -> list[Statement]:
    """SKOS has no inverse of `member`, but extensions such as UNESKOS do."""
    links = (s for s in draft.about(member) if s[0] == member and s[2] == group)
    return [link for link in links if local_name(link[1]) in ("memberOf", "isMemberOf")]


def list_owners(draft: Draft, cell: str) -> list[Statement]:
    """The statements whose object is the list with this cell."""
    cells, owners = [cell], []
    for current in cells:
        for statement in draft.pointing_at(current):
            if statement[1] != REST:
                owners.append(statement)
            elif statement[0] not in cells:
                cells.append(statement[0])
    return owners


def cell_name(*parts: str) -> str:
    return f"_:b{uuid.uuid5(uuid.NAMESPACE_URL, ' '.join(parts)).hex}"


def splice(draft: Draft, cell: str, members: Sequence[str] = ()) -> None:
    """Put these members, or none, in the place of one cell of an `rdf:List`."""
    following = next((s[2] for s in draft.said(cell, REST) if s[2] != cell), NIL)
    incoming = [statement for statement in draft.pointing_at(cell) if statement[0] != cell]
    types = draft.said(cell, TYPE)
    draft.remove(*draft.about(cell))
    for member in reversed(members):
        new = cell_name(cell, member)
        draft.add((new, FIRST, member, "", ""), (new, REST, following, "", ""))
        draft.add(*((new, *statement[1:]) for statement in types))
        following = new
    draft.add(*((subject, predicate, following, "", "") for subject, predicate, *_ in incoming))

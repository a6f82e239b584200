"""Keeping groups and transitive links true where a release and local edits have been merged.

The merge is taken as an edit of the release, so what the publisher alone states stays as it is.
"""

import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup
from skoscope.loaders.skos.interpreting import interpret
from skoscope.loaders.skos.outline import retired_in
from skoscope.model.equivalents import retires
from skoscope.model.statements import Change, Statements, rows_in
from skoscope.model.vocabulary import SKOS
from skoscope.service.edits.collections import FIRST, groups_of, leave_arrays, leave_groups
from skoscope.service.edits.conventions import TYPE
from skoscope.service.edits.dangling_references import erase
from skoscope.service.edits.draft import Draft, draft_of
from skoscope.service.edits.transitive_links import follow_hierarchy
from skoscope.service.thesauri.merge.orphans import TRANSITIVE, current_in

_MEMBER = SKOS + "member"


def without_closure(change: Change) -> Change:
    """Transitive links follow from the hierarchy, so they are neither merged nor in conflict."""
    stated = ~pc.field("predicate").isin(TRANSITIVE)
    return Change(change.added.filter(stated), change.removed.filter(stated))


def repaired(
    merged: Statements, release: Statements, released: Change, local: Change
) -> Statements:
    lookup = Lookup(merged)
    derived = lookup.family(*TRANSITIVE, _MEMBER, FIRST)
    if not any(len(Lookup(part).links(*derived)) for part in (release, local.added)):
        return merged
    current = current_in(lookup)
    retired_here, retired_there = (_retired(side) - current for side in (local, released))
    retired = retired_here | retired_there
    with draft_of(interpret(release, "the release")[0], release) as draft:
        published = Draft(draft.session, draft.revision)
        draft.take(Change.between(release, merged))
        draft.take(Change(local.added.filter(pc.field("predicate").isin(TRANSITIVE)), merged[:0]))
        for side in local, released:  # a place that lost a conflict goes to the successor
            places = side.added.filter(pc.field("predicate") == _MEMBER)
            draft.add(*(s for s in rows_in(places) if s[2] in retired and s[0] in current))
        draft.read(retired)
        published.read(retired)
        for concept in sorted(retired):
            staying = () if concept in retired_here else groups_of(published, concept)
            leave_groups(draft, concept, _successors(draft, concept, current), staying)
        for concept in sorted(retired_here):
            _forget(draft, concept)
        _leave_former_arrays(draft, published)
        follow_hierarchy(draft)
        return draft.change().applied_to(release)


def _retired(change: Change) -> set[str]:
    """The resources that the change may have deprecated or deleted."""
    flagged, untyped = retired_in(Lookup(change.added)), Lookup(change.removed).links(TYPE)
    uris = flagged.to_pylist() + untyped["subject"].to_pylist()
    return {uri for uri in uris if not uri.startswith("_:")}


def _successors(draft: Draft, concept: str, current: set[str]) -> list[str]:
    found = [concept]
    for uri in found:
        if uri not in current:
            found += [other for other in draft.links(uri, "isReplacedBy") if other not in found]
    return [uri for uri in found if uri in current]


def _forget(draft: Draft, concept: str) -> None:
    """Take a concept that was retired here out of the closure and, if deleted, out of all lists."""
    for backward in False, True:
        for statements in draft.links(concept, "broaderTransitive", backward).values():
            draft.remove(*statements)
    if not any(retires(s[1], s[2]) for s in draft.statuses(concept)) and draft.pointing_at(
        concept, FIRST
    ):
        erase(draft, concept)


def _leave_former_arrays(draft: Draft, published: Draft) -> None:
    """One side has put a concept in an array, and the other has moved it away from there."""
    families = draft.conventions.families
    if not any(map(draft.conventions.count, ("broader", "narrower"))):
        return  # the arrays are the hierarchy
    doubtful = {(s[0], s[2]) for s in draft.removed if s[1] in families["broader"]}
    doubtful |= {(s[2], s[0]) for s in draft.removed if s[1] in families["narrower"]}
    for child in {s[2] for s in draft.added if s[1] in (_MEMBER, FIRST) and not s[3]}:
        for group in set(groups_of(draft, child)) - set(groups_of(published, child)):
            doubtful.update((child, parent) for parent in draft.links(group, "superOrdinate"))
    for child, parent in sorted(doubtful):
        if not draft.links(child, "broader").get(parent):  # the array alone would keep it there
            leave_arrays(draft, child, parent)

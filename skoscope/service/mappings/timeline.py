"""When mappings were added and removed, and when concepts were moved or deprecated."""

from collections import defaultdict
from dataclasses import dataclass, field

import pyarrow.compute as pc

from skoscope.loaders.lookup import strings
from skoscope.model.equivalents import RETIRING, retires
from skoscope.model.mappings import Pair
from skoscope.model.statements import rows_in
from skoscope.model.thesaurus import MAPPINGS
from skoscope.service.edits.conventions import conventions_of
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session


@dataclass(frozen=True)
class Timeline:
    """Of the revisions after the first. The numbers are theirs."""

    mapped: dict[Pair, int] = field(default_factory=dict)
    removed: set[Pair] = field(default_factory=set)
    """The mappings that an edit has removed, and that are not back."""
    retired: dict[str, int] = field(default_factory=dict)
    moves: dict[str, list[tuple[int, str, int]]] = field(default_factory=lambda: defaultdict(list))
    """For each concept: a revision, a parent, and 1 if it was gained or -1 if it was lost."""


@derived
def timeline_of(session: Session, revision: Revision) -> Timeline:
    found, families = Timeline(), conventions_of(session, revision).families
    up, down = set(families["broader"]), set(families["narrower"])
    mapping = {predicate for name in MAPPINGS for predicate in families[name]}
    wanted = strings([*up, *down, *mapping, *RETIRING])
    for entry in reversed(session.record.entries(revision.name)):
        if not 1 < entry.number <= revision.entry.number:
            continue
        change = session.record.change(entry)
        for sign, side in (-1, change.removed), (1, change.added):
            rows = rows_in(side.filter(pc.is_in(side["predicate"], wanted)))
            links = {(s[0], s[2]) for s in rows if s[1] in up}
            for child, parent in links | {(s[2], s[0]) for s in rows if s[1] in down}:
                if not parent.startswith("_:"):  # a restriction
                    found.moves[child].append((entry.number, parent, sign))
            pairs = {frozenset((s[0], s[2])) for s in rows if s[1] in mapping}
            if sign > 0:
                found.removed.difference_update(pairs)
                found.retired.update({s[0]: entry.number for s in rows if retires(s[1], s[2])})
                if entry.kind != "undo":  # which brings a mapping back as it was
                    found.mapped.update(dict.fromkeys(pairs, entry.number))
            elif entry.kind == "edit":
                found.removed.update(pairs)
    return found

"""The pairs of concepts that people have decided against, and those that wait for a decision."""

from dataclasses import dataclass

from skoscope.model.mappings import Pair
from skoscope.model.proposals import ALIGNMENT, ProposalState
from skoscope.service.mappings.timeline import timeline_of
from skoscope.service.state.session import Session
from skoscope.storage.proposals import Proposals


@dataclass(frozen=True)
class Verdicts:
    """They hold for any relation, and whichever of the two thesauri was asked."""

    rejected: set[Pair]
    waiting: set[Pair]


def verdicts(session: Session, *thesauri: str) -> Verdicts:
    """To accept another concept in its place, or to remove a mapping, rejects it too."""
    found = Verdicts(set(), set())
    for name in set(thesauri).intersection(session.record.thesauri()):
        found.rejected.update(timeline_of(session, session.revision(name)).removed)
    for entry in Proposals(session.database).of_single_mappings():
        pair = frozenset((entry.edits[0]["concept"], entry.edits[0]["uri"]))
        if entry.state == ProposalState.WITHDRAWN:
            continue
        if entry.state != ProposalState.ACCEPTED:
            (found.waiting if entry.state == ProposalState.OPEN else found.rejected).add(pair)
        if entry.source == ALIGNMENT and entry.version > 1:
            suggested = frozenset(entry.evidence[end]["uri"] for end in ("first", "second"))
            found.rejected.update({suggested} - {pair})
    return found

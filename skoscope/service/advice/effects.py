"""What the measured proposals gain together, by the real indexer."""

from collections.abc import Collection, Sequence

import numpy as np

from skoscope.indexing.advice.scoreboard import CUTOFF
from skoscope.measures.agreement import Ranking
from skoscope.model.advice import Kind, Outcome, Proposal
from skoscope.service.advice.adviser import Adviser
from skoscope.service.advice.drafts import SURE, Wanted
from skoscope.service.advice.sample import Sample
from skoscope.service.advice.selection import selected
from skoscope.service.edits.plan import plan
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.service.state.successor import tried

_FIFTH = 5


def held_out(adviser: Adviser, kinds: Collection[Kind], like: Sequence[Proposal]) -> Outcome:
    """As much advice from four fifths of the documents, tried on the last fifth."""
    session, revision, sample = adviser.session, adviser.revision, adviser.sample
    order = np.random.default_rng(0).permutation(len(sample.ids))
    unseen, seen = (sample.take(np.sort(rows)) for rows in np.split(order, [len(order) // _FIFTH]))
    measured = set(kinds) - {Kind.CONCEPT, Kind.MOVE}
    wanted = Wanted(measured, sum(each.kind in measured for each in like), SURE)
    proposals = selected(Adviser(session, revision, seen, adviser.embeddings), wanted)
    return outcome(session, revision, unseen, proposals)


def outcome(
    session: Session, revision: Revision, sample: Sample, proposals: Sequence[Proposal]
) -> Outcome:
    """Of those with a gain. The real indexer sees what the simulation leaves out."""
    before = after = _f1(session, revision, sample)
    if edits := [edit for proposal in proposals if proposal.effect for edit in proposal.edits]:
        after = _f1(session, tried(revision, plan(session, revision, edits)), sample)
    return Outcome(len(sample.ids), before, after)


def _f1(session: Session, revision: Revision, sample: Sample) -> float:
    found = label_indexer(session, revision, sample.language).annotate(sample.texts)
    _, _, f1, _ = Ranking(found.concepts, sample.subjects).at(CUTOFF)
    return float(f1.mean())

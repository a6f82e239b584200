"""Proposals whose gain is measured against the manual subjects."""

from collections.abc import Collection, Sequence
from itertools import islice

import numpy as np

from skoscope.indexing.advice.candidates import Candidate
from skoscope.indexing.advice.choosing import chosen, distinct
from skoscope.indexing.advice.mining import misleading, missing
from skoscope.indexing.advice.scoreboard import CUTOFF, Scoreboard
from skoscope.measures.agreement import Ranking
from skoscope.model.advice import Kind, Outcome, Proposal
from skoscope.service.advice.proposals import Adviser
from skoscope.service.advice.sample import Sample
from skoscope.service.edits.plan import plan
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.service.state.successor import tried

_FIFTH = 5


def measured(adviser: Adviser, kinds: Collection[Kind], limit: int) -> list[Proposal]:
    """The greatest gain first. Notable wordings that add none follow, the best attested first."""
    corpus, subjects = adviser.corpus, adviser.sample.subjects
    candidates = list(misleading(corpus, subjects)) if Kind.BLOCK in kinds else []
    if Kind.SYNONYM in kinds or Kind.HINT in kinds:
        candidates += [each for each in missing(corpus, subjects) if each.kind in kinds]
    candidates = _without_rejected(adviser, candidates)
    board = Scoreboard(subjects, corpus.keys, corpus.weights)
    best = dict(islice(chosen(board, candidates), limit))

    def proposal(each: Candidate) -> Proposal:
        right, count = int(board.is_subject(each.keys).sum()), len(each.keys)
        reason = f"It is a subject of {right:,} of the {count:,} documents with these words."
        if not (gain := best.get(each)):
            reason += " No further gain in F1@5 could be measured."
        return adviser.about_wording(
            each.kind, each.concept, each.wording, reason, each.places, gain
        )

    ranked = sorted(best, key=lambda each: -best[each].f1_at_5)
    further = [each for each in candidates if each.notable and each not in best]
    further.sort(key=lambda each: -len(each.keys))
    further = list(distinct(further, best))
    return list(map(proposal, ranked + further[: limit - len(best)]))


def _without_rejected(adviser: Adviser, candidates: list[Candidate]) -> list[Candidate]:
    """Another wording with mostly the same documents, such as a plural, is the same advice."""
    rejected = [c for c in candidates if adviser.wording_was_rejected(c.kind, c.concept, c.wording)]
    return [
        each
        for each in candidates
        if not any(
            other.concept == each.concept and np.isin(each.keys, other.keys).mean() > 1 / 2
            for other in rejected
        )
    ]


def held_out(
    session: Session, revision: Revision, sample: Sample, kinds: Collection[Kind], limit: int
) -> Outcome:
    """Choosing the best gains flatters them, so the whole method is tried on unseen documents."""
    order = np.random.default_rng(0).permutation(len(sample.ids))
    unseen, seen = (sample.take(np.sort(rows)) for rows in np.split(order, [len(order) // _FIFTH]))
    proposals = measured(Adviser(session, revision, seen), kinds, limit)
    return outcome(session, revision, unseen, proposals)


def outcome(
    session: Session, revision: Revision, sample: Sample, proposals: Sequence[Proposal]
) -> Outcome:
    """Of those with a gain, by the real indexer, which sees what the simulation leaves out."""
    before = after = _f1(session, revision, sample)
    if edits := [edit for proposal in proposals if proposal.effect for edit in proposal.edits]:
        after = _f1(session, tried(revision, plan(session, revision, edits)), sample)
    return Outcome(len(sample.ids), before, after)


def _f1(session: Session, revision: Revision, sample: Sample) -> float:
    found = label_indexer(session, revision, sample.language).annotate(sample.texts)
    _, _, f1, _ = Ranking(found.concepts, sample.subjects).at(CUTOFF)
    return float(f1.mean())

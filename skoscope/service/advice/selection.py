"""Which drafts make the list, and in what order."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import log10

from skoscope.indexing.advice.gains import does_harm, take_gain
from skoscope.indexing.advice.scoreboard import Scoreboard
from skoscope.model.advice import Kind, Proposal, Section
from skoscope.service.advice.adviser import Adviser, Draft
from skoscope.service.advice.drafts import SURE, Wanted, drafts

_USEFUL = 0.05  # the sureness that ten times as many documents make up for
_LASTING = 0.05  # what it adds that a change serves all users of the thesaurus
_MORE_OF_A_KIND = 0.008  # what each earlier proposal of the same kind costs


def selected(adviser: Adviser, wanted: Wanted) -> tuple[Proposal, ...]:
    """The best of all kinds. Then the changes to the thesaurus are put before the rules."""
    found = list(drafts(adviser, wanted))
    board = None
    if adviser.sample.has_subjects:
        board = Scoreboard(adviser.sample.subjects, adviser.corpus.keys, adviser.corpus.weights)
        found = [draft for draft in found if not _is_harmful_rule(board, draft)]
    best = list(islice(_distinct(_ranked(found)), wanted.limit))
    best.sort(key=lambda draft: draft.proposal.section != Section.THESAURUS)
    return tuple(_measured(board, draft) for draft in best)


def _is_harmful_rule(board: Scoreboard, draft: Draft) -> bool:
    """A rule is there for the indexing alone, so it must not make that worse."""
    is_rule = draft.proposal.section == Section.INDEXER
    return is_rule and draft.candidate is not None and does_harm(board, draft.candidate)


def _ranked(found: list[Draft]) -> list[Draft]:
    """The surest first. Among nearly equals, many documents count, and so does variety."""

    def merit(draft: Draft) -> float:
        lasting = _LASTING * (draft.proposal.section == Section.THESAURUS)
        return draft.sureness + lasting + _USEFUL * log10(1 + draft.proposal.documents)

    before, merits = Counter[Kind](), {}
    for draft in sorted((draft for draft in found if draft.sureness >= SURE), key=merit)[::-1]:
        merits[draft] = merit(draft) - _MORE_OF_A_KIND * before[draft.proposal.kind]
        before[draft.proposal.kind] += 1
    unsure = [draft for draft in found if draft not in merits]
    unsure.sort(key=lambda draft: -draft.sureness)
    return sorted(merits, key=lambda draft: -merits[draft]) + unsure


def _distinct(ranked: Iterable[Draft]) -> Iterator[Draft]:
    """A wording is proposed once, in whatever form, so that all can be applied together."""
    taken = set[str]()
    for draft in ranked:
        claims = {*map(str.casefold, draft.wordings), *_first_passage(draft)}
        if taken.isdisjoint(claims):
            taken |= claims
            yield draft


def _first_passage(draft: Draft) -> list[str]:
    """Two forms of one wording have their first occurrence in common."""
    passages = draft.proposal.passages[:1] if draft.wordings else ()
    return [f"{p.document_id} {p.before}[{p.match}]" for p in passages]


def _measured(board: Scoreboard | None, draft: Draft) -> Proposal:
    """An unsure proposal gets no effect, because what has one may be applied unread."""
    if board is None or draft.candidate is None or draft.sureness < SURE:
        return draft.proposal
    return replace(draft.proposal, effect=take_gain(board, draft.candidate))

"""Advice on a thesaurus from a corpus, and applying it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import TYPE_CHECKING

import orjson

from skoscope.errors import InputError
from skoscope.model.advice import Advised, Kind, Outcome, Proposal
from skoscope.model.arguments import require_at_least
from skoscope.model.edits import Edit, Merge, Split
from skoscope.model.messages import with_options
from skoscope.model.wording import counted, listed
from skoscope.service.advice.sample import FEWEST_WITH_SUBJECTS, read_sample
from skoscope.service.advice.suggestions import suggestion_of
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.edits.edit import edit
from skoscope.service.output_files import require_writable, writing
from skoscope.service.proposals.propose import propose_many
from skoscope.service.state.session import Location, Session

if TYPE_CHECKING:
    from skoscope.service.advice.proposals import Adviser

_MEASURED, _OF_EACH_OTHER_KIND = 20, 5


def advise(
    session: Session,
    corpus: str,
    *,
    limit: int | None = None,
    kinds: str | Sequence[str] = (),
    apply: bool = False,
    propose: bool = False,
    out: Location | None = None,
    language: str | None = None,
    thesaurus: str | None = None,
) -> Advised:
    """Propose edits that would make the thesaurus fit the corpus better, the greatest gain first.

    Without a `limit` there are up to 20 with a measured gain and 5 of each other kind. `apply`
    saves those with a measured gain as one revision. `out` gets the edits of all, as JSON Lines.
    `propose` queues for a reviewer all that are not saved. What was rejected there is left out.
    """
    from skoscope.service.advice.measured_proposals import held_out, measured, outcome
    from skoscope.service.advice.proposals import Adviser

    wanted = _kinds(kinds)
    require_at_least(1, "limit", limit)
    if out:
        require_writable(out, ".jsonl")
    entry, revision = find_corpus(session, corpus), session.revision(thesaurus)
    session.progress("Matching the corpus", 0, None)
    sample, warnings = read_sample(session, revision, entry, language)
    adviser = Adviser(session, revision, sample)
    session.progress("Mining proposals", 0, None)
    mined = measured(adviser, wanted, limit or _MEASURED) if sample.has_subjects else []
    others = _unmeasured(adviser, wanted, mined, limit or _OF_EACH_OTHER_KIND)
    proposals = (*mined, *sorted(islice(others, limit and limit - len(mined)), key=_place))
    gaining = [proposal for proposal in mined if proposal.effect]

    expected = confirmed = saved_as = None
    if gaining:
        session.progress("Trying them", 0, None)
        expected = held_out(session, revision, sample, wanted, limit or _MEASURED)
        confirmed = outcome(session, revision, sample, gaining)
    if out:
        with writing(out) as path:
            path.write_bytes(b"".join(orjson.dumps(e.to_json()) + b"\n" for e in _edits(proposals)))
    if apply and confirmed and confirmed.after > confirmed.before:
        saved_as = edit(
            session,
            *_edits(gaining),
            reason=f"Apply {counted(len(gaining), 'proposal')} from {entry.name}",
            based_on=revision.entry.number,
            thesaurus=revision.name,
        ).revision
    queued = None
    if propose:
        waiting = [each for each in proposals if not (saved_as and each in gaining)]
        suggestions = [
            suggestion_of(each, entry.name, sample.language, expected) for each in waiting
        ]
        queued = propose_many(
            session,
            suggestions,
            source="advice",
            based_on=revision.entry.number,
            thesaurus=revision.name,
        )
        warnings += queued.warnings
    warnings += _warnings(sample.has_subjects, expected, unapplied=apply and not saved_as)
    return Advised(
        thesaurus=revision.name,
        revision=revision.entry.number,
        corpus=entry.name,
        language=sample.language,
        documents=len(sample.ids),
        proposals=proposals,
        held_out=expected,
        confirmed=confirmed,
        applied=len(gaining) if saved_as else 0,
        saved_as=saved_as,
        queued=queued,
        warnings=tuple(warnings),
    )


def _kinds(names: str | Sequence[str]) -> set[Kind]:
    names = [names] if isinstance(names, str) else names
    if unknown := [name for name in names if name not in list(Kind)]:
        choices = listed(list(Kind), len(Kind), "or")
        raise InputError(f'"{unknown[0]}" is not a kind of proposal. Choose {choices}.')
    return set(map(Kind, names or Kind))


def _unmeasured(
    adviser: "Adviser", kinds: set[Kind], mined: list[Proposal], most: int
) -> Iterator[Proposal]:
    """The kinds take turns. A wording is proposed once, so that all can be applied together."""
    from skoscope.service.advice.unmeasured_proposals import FOR_STRUCTURE, FOR_WORDINGS

    if not (usage := adviser.usage):
        return
    taken = set(chain.from_iterable(map(_claims, mined)))

    def fresh(proposals: Iterator[Proposal]) -> Iterator[Proposal]:
        for proposal in proposals:
            about = proposal.kind, proposal.concept.uri, proposal.wording, proposal.edits
            if not adviser.was_rejected(*about) and taken.isdisjoint(claims := _claims(proposal)):
                taken.update(claims)
                yield proposal

    sources = FOR_STRUCTURE if adviser.sample.has_subjects else FOR_WORDINGS | FOR_STRUCTURE
    lists = [islice(fresh(sources[k](adviser, usage)), most) for k in sources if k in kinds]
    yield from filter(None, chain.from_iterable(zip_longest(*lists)))


def _claims(proposal: Proposal) -> list[str]:
    """The wordings that it is about, and the concepts that it merges away."""
    claims = [proposal.wording or ""]
    for each in proposal.edits:
        if isinstance(each, Split):
            claims += each.labels
        elif isinstance(each, Merge):
            claims.append(each.concept)
    return [claim.lower() for claim in claims if claim]


def _place(proposal: Proposal) -> int:
    return list(Kind).index(proposal.kind)


def _edits(proposals: Iterable[Proposal]) -> list[Edit]:
    return [each for proposal in proposals for each in proposal.edits]


def _warnings(has_subjects: bool, expected: Outcome | None, unapplied: bool) -> Iterator[str]:
    if not has_subjects:
        yield (
            f"The effects are unmeasured: that takes at least {FEWEST_WITH_SUBJECTS} documents "
            "with manual subjects. Judge each proposal by its passages."
        )
    if expected and expected.after <= expected.before:
        yield "Such advice gained nothing on held-out documents, so these gains may be chance."
    if unapplied:
        yield (
            "Nothing was applied, as no gain was measured. "
            + with_options(
                "Write the edits with {out} FILE.jsonl, keep those that you want, and run: edit "
                "apply FILE.jsonl"
            )
        )

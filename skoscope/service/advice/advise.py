"""Advice on a thesaurus from a corpus, and applying it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import orjson

from skoscope.errors import InputError
from skoscope.model.advice import Advised, Kind, Outcome, Proposal
from skoscope.model.arguments import require_at_least
from skoscope.model.edits import Edit
from skoscope.model.messages import with_options
from skoscope.model.wording import counted, listed
from skoscope.service.advice.sample import FEWEST_WITH_SUBJECTS, read_sample
from skoscope.service.advice.suggestions import suggestion_of
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.edits.edit import edit
from skoscope.service.likeness import Embeddings, encoder_for
from skoscope.service.output_files import require_writable, writing
from skoscope.service.proposals.propose import propose_many
from skoscope.service.state.session import Location, Session

_LIMIT = 30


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
    embeddings: Embeddings = False,
    thesaurus: str | None = None,
) -> Advised:
    """Propose changes to the thesaurus, then rules for the indexer, from a corpus.

    There are up to `limit` sure proposals, by default 30. With both `kinds` and a `limit`, less
    sure ones fill the list. `apply` saves those with a measured gain as one revision. `out` gets
    the edits of all, as JSON Lines. `propose` queues for a reviewer all that are not saved. What
    was rejected there is left out.
    """
    from skoscope.service.advice.adviser import Adviser
    from skoscope.service.advice.drafts import SURE, Wanted
    from skoscope.service.advice.effects import held_out, outcome
    from skoscope.service.advice.selection import selected

    named = _kinds(kinds)
    require_at_least(1, "limit", limit)
    wanted = Wanted(named or set(Kind), limit or _LIMIT, 0 if named and limit else SURE)
    if apply and Kind.BLOCK in wanted.kinds:
        wanted = replace(wanted, kinds=set(wanted.kinds) - {Kind.LABEL})
    if out:
        require_writable(out, ".jsonl")
    encoder_for(session, embeddings)  # a wrong model is refused before the long work
    entry, revision = find_corpus(session, corpus), session.revision(thesaurus)
    session.progress("Matching the corpus", 0, None)
    sample, warnings = read_sample(session, revision, entry, language)
    adviser = Adviser(session, revision, sample, embeddings)
    session.progress("Mining proposals", 0, None)
    proposals = selected(adviser, wanted)
    gaining = [proposal for proposal in proposals if proposal.effect]

    expected = confirmed = saved_as = None
    if gaining:
        session.progress("Trying them", 0, None)
        expected = held_out(adviser, wanted.kinds, proposals)
        confirmed = outcome(session, revision, sample, gaining)
    if out:
        with writing(out) as path:
            path.write_bytes(b"".join(orjson.dumps(e.to_json()) + b"\n" for e in _edits(proposals)))
    removes = any(each.kind == Kind.LABEL for each in gaining)
    if apply and not removes and confirmed and confirmed.after > confirmed.before:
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
    return set(map(Kind, names))


def _edits(proposals: Iterable[Proposal]) -> list[Edit]:
    return [each for proposal in proposals for each in proposal.edits]


def _warnings(has_subjects: bool, expected: Outcome | None, unapplied: bool) -> Iterator[str]:
    if not has_subjects:
        yield (
            f"The effects are unmeasured: that takes at least {FEWEST_WITH_SUBJECTS} documents "
            "with manual subjects. Judge each proposal by its passages."
        )
    if expected and expected.after <= expected.before:
        yield (
            "In a trial on documents that it had not read, such advice did not improve the "
            "indexing. The gains shown may be chance."
        )
    if unapplied:
        yield (
            "Nothing was applied. A block, hint or synonym is saved only if it improves the "
            "indexing. "
            + with_options(
                "Write the edits with {out} FILE.jsonl, keep those that you want, and run: edit "
                "apply FILE.jsonl"
            )
        )

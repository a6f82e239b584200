"""Mappings in the review queue: putting them there, showing one, and accepting the sure ones."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from skoscope.errors import InputError
from skoscope.model.alignment import ProposedMapping
from skoscope.model.edits import AddMapping
from skoscope.model.mappings import SURE, ConceptMapping
from skoscope.model.messages import with_options
from skoscope.model.proposals import ALIGNMENT, Queued, Suggestion
from skoscope.model.results import Result
from skoscope.model.thesaurus import MAPPINGS, Concept
from skoscope.model.wording import counted
from skoscope.service.edits.labels import one_of
from skoscope.service.mappings.contexts import ConceptContext, context_of
from skoscope.service.mappings.rejections import Verdicts
from skoscope.service.mappings.stated import neighbours
from skoscope.service.proposals.decisions import accept_proposals
from skoscope.service.proposals.propose import propose_many
from skoscope.service.proposals.queue import find_proposal
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.proposals import Filter, Proposals

_REFUSALS_SHOWN = 10


@dataclass(frozen=True)
class Candidate(ConceptContext):
    score: float | None = None


@dataclass(frozen=True)
class MappingReview(Result):
    id: int
    first: ConceptContext
    relation: str
    second: Candidate
    runners_up: tuple[Candidate, ...]
    evidence: tuple[str, ...]
    """For the concept that was proposed."""
    vocabulary: str
    """The name of the second concept's thesaurus, or of the file that the mapping came from."""


@dataclass(frozen=True)
class SureMappings(Result):
    waiting: int
    """All open proposals of mappings, before any was accepted."""
    sure: int
    accepted: int
    revision: int | None
    warnings: tuple[str, ...]


def propose_mappings(
    session: Session,
    first: Revision,
    second: Revision | str,
    mappings: Iterable[ProposedMapping | ConceptMapping],
    known: Verdicts,
    author: str | None,
) -> Queued:
    """`second` is the other thesaurus, or the name of a file of mappings."""
    new, waiting, dismissed = [], 0, 0
    is_file = isinstance(second, Revision) and not is_stored(session, second)
    for each in mappings:
        pair = frozenset((each.first.uri, each.second.uri))
        if pair in known.waiting:
            waiting += 1
        elif pair in known.rejected:
            dismissed += 1
        else:
            evidence = _evidence(each, second if isinstance(second, str) else second.name)
            if is_file and isinstance(second, Revision):  # it will not be there to look at
                uris = [c["uri"] for c in (evidence["second"], *evidence["runners_up"])]
                contexts = (context_of([second], Concept(uri, uri)) for uri in uris)
                evidence["contexts"] = [*map(asdict, contexts)]
            edit = AddMapping(each.first.uri, each.second.uri, each.relation)
            new.append(Suggestion([edit], "", evidence, " ".join(["mapping", *sorted(pair)])))
    queued = propose_many(
        session,
        new,
        source=ALIGNMENT,
        author=author,
        based_on=first.entry.number,
        tried=True,
        thesaurus=first.name,
    )
    return replace(queued, waiting=queued.waiting + waiting, dismissed=queued.dismissed + dismissed)


def is_stored(session: Session, revision: Revision) -> bool:
    """False for one that was read from a file."""
    return session.record.numbered(revision.name, revision.entry.number) == revision.entry


def _evidence(mapping: ProposedMapping | ConceptMapping, vocabulary: str) -> dict[str, Any]:
    runners_up = getattr(mapping, "runners_up", ())
    return {
        "first": vars(mapping.first),
        "relation": mapping.relation,
        "second": vars(mapping.second),
        "vocabulary": vocabulary,
        "score": mapping.score,
        "reasons": getattr(mapping, "evidence", [f"It is in the file {vocabulary}."]),
        "runners_up": [vars(each.second) | {"score": each.score} for each in runners_up],
    }


def proposed_mapping(
    session: Session, id: int, *, language: str | None = None, thesaurus: str | None = None
) -> MappingReview:
    """A proposal's two concepts in their hierarchies, with the evidence and the runners-up."""
    entry = find_proposal(session, id, thesaurus)
    if entry.source != ALIGNMENT or [e["edit"] for e in entry.edits] != [AddMapping.verb()]:
        raise InputError(f"Proposal {id} is not a proposed mapping. Use: proposals show {id}")
    own, evidence, [edit] = session.revision(entry.thesaurus), entry.evidence, entry.edits
    others = neighbours(session, own)
    kept = {each["uri"]: ConceptContext.from_json(each) for each in evidence.get("contexts", ())}

    def candidate(given: dict[str, Any]) -> Candidate:
        concept = Concept(given["uri"], given["label"] or given["uri"])
        context = context_of(others, kept.get(concept.uri, concept), language, beside=own)
        return Candidate(**vars(context), score=given.get("score"))

    given = [evidence["second"] | {"score": evidence["score"]}, *evidence["runners_up"]]
    candidates = {each["uri"]: candidate(each) for each in given}
    chosen = candidates.pop(edit["uri"], None) or candidate({"uri": edit["uri"], "label": ""})
    return MappingReview(
        id,
        context_of([own], Concept(edit["concept"], evidence["first"]["label"]), language),
        edit.get("relation", AddMapping.relation),
        chosen,
        tuple(candidates.values()),
        tuple(evidence["reasons"]),
        evidence["vocabulary"],
    )


def accept_mappings(
    session: Session,
    *,
    min_score: float = SURE,
    relations: Sequence[str] = ("exactMatch",),
    to: str | None = None,
    dry_run: bool = False,
    author: str | None = None,
    thesaurus: str | None = None,
) -> SureMappings:
    """Accept the proposed mappings that have at least this score, as one revision.

    One that a reviewer has changed or commented on is left for a decision of its own.
    """
    if not 0 <= min_score <= 1:
        raise InputError(with_options("Give {min_score} a number from 0 to 1."))
    wanted = {one_of(name, MAPPINGS, "mapping relation") for name in relations}
    name, queue = session.entry(thesaurus).thesaurus, Proposals(session.database)
    waiting = queue.matching(Filter(name, "open", source=ALIGNMENT), 0, None)
    said = queue.comments(entry.id for entry in waiting)
    sure = [
        entry.id
        for entry in waiting
        if (entry.evidence["score"] or 0) >= min_score
        and entry.evidence["relation"] in wanted
        and to in (None, entry.evidence["vocabulary"])
        and not any(each.action in ("comment", "changed") for each in said.get(entry.id, ()))
    ]
    if dry_run or not sure:
        return SureMappings(len(waiting), len(sure), 0, None, ())
    versions = dict.fromkeys(sure, 1)
    decided = accept_proposals(session, *sure, versions=versions, author=author, thesaurus=name)
    warnings = [each.reason for each in decided.refused[:_REFUSALS_SHOWN]]
    if more := len(decided.refused[_REFUSALS_SHOWN:]):
        warnings.append(f"{counted(more, 'other')} could not be accepted either.")
    revision = decided.done[0].revision if decided.done else None
    return SureMappings(len(waiting), len(sure), len(decided.done), revision, tuple(warnings))

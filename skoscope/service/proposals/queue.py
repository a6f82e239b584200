"""Listing proposals."""

from collections.abc import Sequence

from skoscope.errors import InputError, NotFoundError
from skoscope.model.arguments import require_at_least
from skoscope.model.proposals import ChangeProposal, ProposalState
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import listed
from skoscope.service.edits.draft import Draft
from skoscope.service.proposals.trial import REFUSALS, concept_at, try_content
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.proposals import Filter, ProposalEntry, Proposals


def proposals(
    session: Session,
    *,
    state: str = "open",
    concept: str | None = None,
    author: str | None = None,
    source: str | None = None,
    offset: int = 0,
    limit: int | None = None,
    thesaurus: str | None = None,
) -> list[ChangeProposal]:
    """The proposals in a state (open, accepted, rejected, withdrawn or all), the oldest first."""
    require_at_least(0, "offset", offset)
    require_at_least(1, "limit", limit)
    wanted = _filter(session, state, concept, author, source, thesaurus)
    return presented(session, Proposals(session.database).matching(wanted, offset, limit))


def count_proposals(
    session: Session,
    *,
    state: str = "open",
    concept: str | None = None,
    author: str | None = None,
    source: str | None = None,
    thesaurus: str | None = None,
) -> int:
    """How many `proposals` would list."""
    wanted = _filter(session, state, concept, author, source, thesaurus)
    return Proposals(session.database).count(wanted)


def find_proposal(session: Session, id: int, thesaurus: str | None) -> ProposalEntry:
    entry = Proposals(session.database).find(id)
    if entry and thesaurus in (None, entry.thesaurus):
        return entry
    where = "The workspace" if thesaurus is None else f'"{thesaurus}"'
    raise NotFoundError(f"{where} has no proposal {id}. Look up its number in the list.")


def presented(session: Session, entries: Sequence[ProposalEntry]) -> list[ChangeProposal]:
    """With their comments, today's labels, and whether the thesaurus has overtaken them."""
    comments = Proposals(session.database).comments(entry.id for entry in entries)
    drafts = {n: Draft(session, session.revision(n)) for n in {e.thesaurus for e in entries}}
    return [
        ChangeProposal(
            id=entry.id,
            thesaurus=entry.thesaurus,
            state=ProposalState(entry.state),
            description=entry.description,
            author=entry.author,
            time=entry.time,
            source=entry.source,
            reason=entry.reason,
            edits=tuple(entry.edits),
            concepts=tuple(
                concept_at(drafts[entry.thesaurus], uri) or Concept(uri, uri)
                for uri in entry.concepts
            ),
            evidence=entry.evidence,
            based_on=entry.based_on,
            version=entry.version,
            reviewer=entry.reviewer,
            revision=entry.revision,
            overtaken=_overtaken(session, drafts[entry.thesaurus].revision, entry),
            comments=tuple(comments.get(entry.id, ())),
        )
        for entry in entries
    ]


def _overtaken(session: Session, latest: Revision, entry: ProposalEntry) -> str | None:
    if entry.state == ProposalState.OPEN and entry.based_on != latest.entry.number:
        try:
            try_content(session, latest, entry)
        except REFUSALS as error:
            return str(error)
    return None


def _filter(
    session: Session,
    state: str,
    concept: str | None,
    author: str | None,
    source: str | None,
    thesaurus: str | None,
) -> Filter:
    if state not in (states := [*ProposalState, "all"]):
        raise InputError(f'"{state}" is no state. Choose {listed(states, len(states), "or")}.')
    uri = None if concept is None else _uri(session.revision(thesaurus), concept)
    name = session.entry(thesaurus).thesaurus
    return Filter(name, None if state == "all" else str(state), author, source, uri)


def _uri(latest: Revision, concept: str) -> str:
    """A deprecated concept stands for itself here, and not for its replacement."""
    if (uri := latest.names.uri(concept)) in latest.names.deprecated:
        return uri
    return latest.concept(latest.names.find(concept)).uri

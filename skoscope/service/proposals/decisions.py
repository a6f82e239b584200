"""Accepting, changing, rejecting, withdrawing and reopening proposals."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from skoscope.errors import ConflictError, ForbiddenError, InputError
from skoscope.model.edits import Edit
from skoscope.model.proposals import ALIGNMENT, ChangeProposal, Decided, ProposalState, Refusal
from skoscope.service.proposals.joint_acceptance import accept_together
from skoscope.service.proposals.propose import storable
from skoscope.service.proposals.queue import find_proposal, presented
from skoscope.service.proposals.trial import REFUSALS, content_of, try_content, try_edits
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Session
from skoscope.storage.history import RevisionEntry, Transaction
from skoscope.storage.proposals import ProposalEntry, Proposals

_OPEN = (ProposalState.OPEN,)


def accept_proposals(
    session: Session,
    *ids: int,
    edits: Sequence[Edit] | None = None,
    comment: str = "",
    author: str | None = None,
    versions: Mapping[int, int] | None = None,
    thesaurus: str | None = None,
) -> Decided:
    """Make each proposal a revision, in this order. One that is refused blocks no other.

    The mappings of an alignment come first, and make one revision together. `edits` take the
    place of a single proposal's own. With `versions`, a proposal is refused if its edits were
    changed after the version that you saw.
    """
    if edits is not None and len(ids) > 1:
        raise InputError("Other edits can be given for one proposal only. Name one.")
    reviewer, comment = storable(author or session.author), storable(comment)

    together = set[int]()
    if len(ids) > 1:
        entries = [find_proposal(session, id, thesaurus) for id in dict.fromkeys(ids)]
        seen = [e for e in entries if (versions or {}).get(e.id, e.version) == e.version]
        together = accept_together(session, seen, reviewer, comment)

    def accept(entry: ProposalEntry) -> None:
        if entry.id in together:
            return
        _require_state(entry, _OPEN, (versions or {}).get(entry.id))
        session.commit(
            entry.thesaurus, lambda: _acceptance(session, entry, edits, reviewer, comment)
        )

    return _for_each(session, ids, thesaurus, accept)


def _acceptance(
    session: Session,
    entry: ProposalEntry,
    edits: Sequence[Edit] | None,
    reviewer: str,
    comment: str,
) -> Commit:
    queue, latest = Proposals(session.database), session.revision(entry.thesaurus)
    _require_state(find_proposal(session, entry.id, None), _OPEN, entry.version)
    changed = None
    if edits is None:
        try:
            trial = try_content(session, latest, entry)
        except REFUSALS as error:
            raise ConflictError(f"Proposal {entry.id} is overtaken. " + str(error)) from None
    else:
        trial = try_edits(session, latest, edits, latest.entry.number)
        changed = content_of(trial, edits, latest.entry.number, _own_evidence(entry))

    def mark(connection: Transaction, revision: RevisionEntry) -> None:
        current = entry
        if changed:
            queue.change(connection, entry, changed, reviewer)
            current = replace(entry, version=entry.version + 1)
        state = ProposalState.ACCEPTED
        queue.decide(connection, current, state, reviewer, comment, revision.number)

    verdict = "accepted with changes" if changed or entry.version > 1 else "accepted"
    what = (changed or entry).description + f": {entry.reason}" * bool(entry.reason)
    reason = f"{what} (proposal {entry.id} by {entry.author}, {verdict} by {reviewer})"
    return Commit(trial.change(), reason=reason, author=entry.author, companion=mark)


def _own_evidence(entry: ProposalEntry) -> Mapping[str, Any]:
    """That of a person could give a URI any label."""
    return entry.evidence if entry.source == ALIGNMENT else {}


def change_proposal(
    session: Session,
    id: int,
    *edits: Edit,
    author: str | None = None,
    based_on: int | None = None,
    version: int | None = None,
    thesaurus: str | None = None,
) -> ChangeProposal:
    """Give an open proposal other edits. A comment keeps the former ones.

    It is then based on the latest revision, so the same edits again renew an overtaken proposal.
    """
    entry = find_proposal(session, id, thesaurus)
    _require_state(entry, _OPEN, version)
    latest = session.revision(entry.thesaurus)
    seen = (latest.entry if based_on is None else session.entry(latest.name, based_on)).number
    content = content_of(try_edits(session, latest, edits, seen), edits, seen, _own_evidence(entry))
    reviewer = storable(author or session.author)
    with session.database.writing() as connection:
        Proposals(session.database).change(connection, entry, content, reviewer)
    return presented(session, [find_proposal(session, id, None)])[0]


def reject_proposals(
    session: Session,
    *ids: int,
    comment: str = "",
    author: str | None = None,
    thesaurus: str | None = None,
) -> Decided:
    """Turn proposals down. The same suggestion is not queued again."""
    return _move(session, ids, _OPEN, ProposalState.REJECTED, comment, author, thesaurus)


def withdraw_proposals(
    session: Session,
    *ids: int,
    comment: str = "",
    author: str | None = None,
    only_own: bool = False,
    thesaurus: str | None = None,
) -> Decided:
    """Take proposals back. The same may be proposed again."""
    for id in ids if only_own else ():
        if (proposer := find_proposal(session, id, thesaurus).author) != (author or session.author):
            raise ForbiddenError(f"Proposal {id} is by {proposer}. You may withdraw only your own.")
    return _move(session, ids, _OPEN, ProposalState.WITHDRAWN, comment, author, thesaurus)


def reopen_proposals(
    session: Session,
    *ids: int,
    comment: str = "",
    author: str | None = None,
    thesaurus: str | None = None,
) -> Decided:
    """Put rejected or withdrawn proposals back into the queue."""
    closed = ProposalState.REJECTED, ProposalState.WITHDRAWN
    return _move(session, ids, closed, ProposalState.OPEN, comment, author, thesaurus)


def _move(
    session: Session,
    ids: Sequence[int],
    sources: Collection[ProposalState],
    target: ProposalState,
    comment: str,
    author: str | None,
    thesaurus: str | None,
) -> Decided:
    who, comment = storable(author or session.author), storable(comment)

    def move(entry: ProposalEntry) -> None:
        _require_state(entry, sources)
        with session.database.writing() as connection:
            Proposals(session.database).decide(connection, entry, target, who, comment)

    return _for_each(session, ids, thesaurus, move)


def _for_each(
    session: Session,
    ids: Sequence[int],
    thesaurus: str | None,
    decide: Callable[[ProposalEntry], None],
) -> Decided:
    """A number that is no proposal's is probably a slip, and stops all before any is decided."""
    if not ids:
        raise InputError("Name at least one proposal by its number.")
    entries = [find_proposal(session, id, thesaurus) for id in dict.fromkeys(ids)]
    done, refused = [], []
    for position, entry in enumerate(entries):
        session.progress("Deciding on proposals", position, len(entries))
        try:
            decide(entry)
        except REFUSALS as error:
            refused.append(Refusal(entry.id, str(error)))
        else:
            done.append(find_proposal(session, entry.id, None))
    return Decided(tuple(presented(session, done)), tuple(refused))


def _require_state(
    entry: ProposalEntry, states: Collection[ProposalState], version: int | None = None
) -> None:
    if entry.state not in states:
        by = f" by {entry.reviewer}" if entry.reviewer else ""
        undo = f" To take that back, undo revision {entry.revision}." if entry.revision else ""
        tense = "is" if entry.state == ProposalState.OPEN else "was"
        raise ConflictError(f"Proposal {entry.id} {tense} already {entry.state}{by}.{undo}")
    if version not in (None, entry.version):
        raise ConflictError(f"The edits of proposal {entry.id} have changed. Look at it again.")

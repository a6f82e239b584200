"""Accepting many proposed mappings as one revision."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from skoscope.errors import ConflictError
from skoscope.model.edits import AddMapping, Edit
from skoscope.model.proposals import ALIGNMENT, ProposalState
from skoscope.model.wording import counted, listed
from skoscope.service.mappings.additions import add_together
from skoscope.service.mappings.stated import stated_by
from skoscope.service.proposals.mapping_targets import require_current_target
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Session
from skoscope.storage.history import RevisionEntry, Transaction
from skoscope.storage.proposals import ProposalEntry, Proposals


def accept_together(
    session: Session, entries: Sequence[ProposalEntry], reviewer: str, comment: str
) -> set[int]:
    """Gives those that were accepted. The others are left to be accepted or refused singly."""
    waiting = [e for e in entries if e.source == ALIGNMENT and e.state == ProposalState.OPEN]
    queue, done = Proposals(session.database), set[int]()

    def prepare(name: str) -> Commit:
        latest = session.revision(name)
        stated = {AddMapping(a, b, r) for a, r, b in (each.triple for each in stated_by(latest))}
        own = {
            e: each for each in waiting if each.thesaurus == name and (e := _edit(session, each))
        }
        own = {edit: each for edit, each in own.items() if edit not in stated}
        draft, refused = add_together(session, latest, [*own])
        fit = [each for edit, each in own.items() if edit not in refused]
        if len(fit) < 2:
            raise ConflictError("There are too few to accept together.")

        def mark(connection: Transaction, revision: RevisionEntry) -> None:
            state = ProposalState.ACCEPTED
            for each in fit:
                queue.decide(connection, each, state, reviewer, comment, revision.number)
            done.update(each.id for each in fit)

        authors = sorted({each.author for each in fit})
        targets = listed(sorted({each.evidence["vocabulary"] for each in fit}))
        reason = (
            f"Add {counted(len(fit), 'mapping')} to {targets} "
            f"(proposed by {listed(authors)}, accepted by {reviewer})"
        )
        author = authors[0] if len(authors) == 1 else reviewer
        return Commit(draft.change(), reason=reason, author=author, companion=mark)

    accepted = set[int]()
    for name in sorted({each.thesaurus for each in waiting}):
        with suppress(ConflictError):
            session.commit(name, partial(prepare, name))
            accepted |= done
        done.clear()
    return accepted


def _edit(session: Session, entry: ProposalEntry) -> AddMapping | None:
    edit, *others = map(Edit.from_json, entry.edits)
    if others or not isinstance(edit, AddMapping):
        return None
    try:
        require_current_target(session, entry)
    except ConflictError:
        return None
    return edit

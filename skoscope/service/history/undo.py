"""Reverting a revision as a new one."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import ConflictError, InputError
from skoscope.loaders.skos.interpreting import interpret
from skoscope.model.statements import Change, rows_in, without
from skoscope.model.wording import listed
from skoscope.service.edits.conventions import TYPE, conventions_of
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.members import require_fitting_arrays
from skoscope.service.edits.skos_integrity import require_sound
from skoscope.service.edits.transitive_links import (
    follow_hierarchy,
    lower_ends,
    transitive_predicates,
)
from skoscope.service.history.change_descriptions import differences
from skoscope.service.history.history import UNDO_REASON, Revised, about, revised
from skoscope.service.history.modified_dates import redated, undated
from skoscope.service.history.neo4j_sync.pending_changes import undeletable
from skoscope.service.state.revision import Revision
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Session
from skoscope.service.thesauri.merge.conflicts import Choices
from skoscope.service.thesauri.merge.three_way import merge
from skoscope.storage.history import RevisionEntry, Transaction
from skoscope.storage.proposals import Proposals

_SHOWN = 10


@dataclass(frozen=True)
class Undone(Revised):
    undone: int
    reopened: tuple[int, ...]
    """The proposals that the undone revision had accepted."""
    warnings: tuple[str, ...]


def undo(
    session: Session,
    revision: int | None = None,
    *,
    reason: str | None = None,
    author: str | None = None,
    based_on: int | None = None,
    thesaurus: str | None = None,
) -> Undone:
    """Revert a revision, by default the latest, as a new one. Later revisions stay in force.

    With `based_on`, it is refused unless that revision is still the latest.
    """
    name = session.entry(thesaurus).thesaurus
    undone: list[RevisionEntry] = []
    reopened: list[int] = []

    def reopen(connection: Transaction, new: RevisionEntry) -> None:
        reopened[:] = Proposals(session.database).follow_undo(connection, new, undone[0].number)

    def prepare() -> Commit:
        entry, latest = session.entry(name, revision), session.revision(name)
        if based_on not in (None, latest.entry.number):
            raise ConflictError(
                f"The latest revision is now {latest.entry.number}. Name the one to undo."
            )
        if entry.number == 1:
            raise InputError(f'"{name}" began with revision 1, so there is nothing to go back to.')
        undone.append(entry)
        why = UNDO_REASON.format(entry.number) + f": {reason}" * bool(reason)
        change = _reversal(session, latest, entry)
        if not (loaded := session.record.loaded_in(entry)):
            return Commit(change, "undo", why, author, companion=reopen)
        # Back to the publisher's earlier release, which the next load is then merged with.
        whole, _ = interpret(change.applied_to(latest.statements), name)
        return Commit(change, "undo", why, author, whole, released=loaded.inverse())

    after, change = session.commit(name, prepare)
    [entry] = undone
    warnings = []
    if revision is None and entry.kind == "undo":
        warnings.append(
            f"Revision {entry.number} was itself an undo, so what it reverted is back. "
            "To go further back, name a revision from history."
        )
    if len(reopened) > 1:
        warnings.append(f"{len(reopened):,} proposals are open again.")
    elif reopened:
        warnings.append(f"Proposal {reopened[0]} is open again. Reject it if it is not wanted.")
    done = revised(session, after, after.entry, change)
    return Undone(
        **vars(done), undone=entry.number, reopened=tuple(reopened), warnings=tuple(warnings)
    )


def _reversal(session: Session, latest: Revision, entry: RevisionEntry) -> Change:
    """What reverts the revision today, or an error that says why nothing does."""
    inverse = whole = session.record.change(entry).inverse()
    later = session.record.since(latest.name, entry.number)
    loaded = session.record.loaded_in(entry)
    if later:
        _require_no_conflict(session, latest, entry, inverse, later)
        inverse = _still_to_do(undated(inverse), later)
    if loaded and session.record.loaded_since(latest.name, entry.number):
        raise ConflictError(
            f"Revision {entry.number} is a load, and another load or its undo has followed. "
            "Load the file that you want."
        )
    if not inverse and not loaded:
        raise ConflictError(f"Later revisions have reverted revision {entry.number} already.")
    if not loaded:
        _require_deletable(session, latest, entry, inverse)
    if later:  # otherwise the result is the revision before, and its faults are no new ones
        inverse = redated(session, latest, entry.number, inverse, whole)
        inverse = _with_true_closure(session, latest, inverse, later)
        try:
            after = Draft(session, latest)
            after.take(inverse)
            require_sound(after)
            require_fitting_arrays(after)
        except InputError as error:
            raise ConflictError(
                f"Revision {entry.number} cannot be undone. " + str(error)
            ) from None
    return inverse


def _with_true_closure(
    session: Session, latest: Revision, inverse: Change, later: Change
) -> Change:
    """Stated transitive links have to fit the hierarchy as later revisions have left it."""
    draft = Draft(session, latest)
    if not lower_ends(draft.conventions, rows_in(later.added) + rows_in(later.removed)):
        return inverse
    draft.take(inverse)
    follow_hierarchy(draft)
    return draft.change()


def _still_to_do(inverse: Change, later: Change) -> Change:
    """Without what later revisions have done already."""
    return Change(without(inverse.added, later.added), without(inverse.removed, later.removed))


def _require_no_conflict(
    session: Session, latest: Revision, entry: RevisionEntry, inverse: Change, later: Change
) -> None:
    """The reversal and the later revisions both start from the revision, as in any merge."""
    stated = ~pc.field("predicate").isin(transitive_predicates(conventions_of(session, latest)))
    ours, theirs = (
        undated(Change(side.added.filter(stated), side.removed.filter(stated)))
        for side in (inverse, later)
    )
    if not (conflicts := merge(later.added[:0], theirs, ours, Choices("local"))[1]):
        return
    uris = {conflict.uri for conflict in conflicts}
    numbers = [
        str(number)
        for number in session.record.mentioning(latest.name, uris)
        if number > entry.number
    ]
    shown = about(theirs, set(sorted(uris)[:_SHOWN]))
    lines = [f"\n  {d.describe()}" for d in differences(session, latest, shown)[:_SHOWN]]
    raise ConflictError(
        f"Revision {entry.number} cannot be undone, as later changes build on it:{''.join(lines)}\n"
        f"First undo revision {listed(numbers, _SHOWN)}, or make the change as an edit."
    )


def _require_deletable(
    session: Session, latest: Revision, entry: RevisionEntry, inverse: Change
) -> None:
    """Undoing a creation is a deletion, and is refused where that would be."""
    gone, back = (
        set(part.filter(pc.field("predicate") == TYPE)["subject"].to_pylist())
        for part in (inverse.removed, inverse.added)
    )
    uris = latest.thesaurus.uris
    for uri in uris.filter(pc.is_in(uris, pa.array(gone - back, pa.string()))).to_pylist():
        if cause := undeletable(session, latest, uri):
            raise ConflictError(f"Undoing revision {entry.number} would delete a concept. " + cause)

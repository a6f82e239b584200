"""Which `dct:modified` a concept has after an undo.

Where it is again what it was at an earlier revision, it has that revision's date, in whatever order
the edits were undone. Otherwise a later edit is still in force, and its date stays.
"""

from collections import defaultdict

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.statements import Change, Statement, Statements, rows_in, statements_of
from skoscope.service.edits.conventions import MODIFIED
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_IS_DATE = pc.field("predicate") == MODIFIED


def undated(change: Change) -> Change:
    return Change(change.added.filter(~_IS_DATE), change.removed.filter(~_IS_DATE))


def redated(
    session: Session, latest: Revision, number: int, reversal: Change, undone: Change
) -> Change:
    """The undated reversal of revision `number`, with the dates of what that revision changed."""
    subjects = _both(undone)["subject"].unique().to_pylist()
    now = latest.statement_index.having(subjects).filter(_IS_DATE)
    dated = pa.concat_tables([now, _both(undone).filter(_IS_DATE)])["subject"].to_pylist()
    dates = _differing_dates(session, latest.name, number, reversal, set(dated))
    present = set(rows_in(now))
    return Change(
        pa.concat_tables([reversal.added, statements_of(sorted(dates - present))]),
        pa.concat_tables([reversal.removed, statements_of(sorted(dates & present))]),
    )


def _differing_dates(
    session: Session, name: str, number: int, reversal: Change, waiting: set[str]
) -> set[Statement]:
    """Go back through the history, as far as a load, until each subject is as it will be."""
    gaps, dates = defaultdict[str, set[Statement]](set), defaultdict[str, set[Statement]](set)

    def toggle(change: Change) -> None:
        about = pc.field("subject").isin(pa.array(waiting, pa.string()))
        for statement in rows_in(_both(change).filter(about)):
            (dates if statement[1] == MODIFIED else gaps)[statement[0]] ^= {statement}

    toggle(reversal)
    found = set[Statement]()
    for earlier in session.record.mentioning(name, waiting):
        entry = session.entry(name, earlier)
        if not waiting or earlier == 1 or (earlier < number and entry.kind == "load"):
            break
        toggle(session.record.change(entry))
        if earlier <= number:
            same = {subject for subject in waiting if not gaps[subject]}
            found.update(*(dates[subject] for subject in same))
            waiting = waiting - same
    return found


def _both(change: Change) -> Statements:
    return pa.concat_tables([change.added, change.removed])

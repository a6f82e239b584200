"""Which concepts lack a translation, and which have one whose source has changed since."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Flags
from skoscope.model.statements import rows_in
from skoscope.model.thesaurus import LabelKind, Thesaurus, column
from skoscope.service.edits.translations import CONFIRMED
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.service.translation.text_history import (
    PREFERRED,
    TRANSLATED_NOTES,
    TextChange,
    text_history,
)


@dataclass(frozen=True)
class SourceChange:
    """How a text in the source language has changed since it was translated."""

    kind: str
    """preferred, or a kind of note."""
    before: tuple[str, ...]
    after: tuple[str, ...]
    revision: int
    """The last one that changed it."""


@dataclass(frozen=True, eq=False)
class States:
    """Of all concepts, for one pair of languages."""

    flags: dict[str, Flags]
    """By state: missing, missing-notes and changed."""
    changes: dict[int, list[SourceChange]]


@derived
def states_of(session: Session, revision: Revision, source: str, target: str) -> States:
    thesaurus = revision.thesaurus
    written = {kind: _having(thesaurus, kind, target) for kind in (PREFERRED, *TRANSLATED_NOTES)}
    lacking = [_having(thesaurus, kind, source) & ~written[kind] for kind in TRANSLATED_NOTES]
    changes = _source_changes(session, revision, source, target, written)
    flags = {
        "missing": ~written[PREFERRED],
        "missing-notes": np.logical_or.reduce(lacking),
        "changed": np.isin(np.arange(len(thesaurus)), list(changes)),
    }
    return States(flags, changes)


def _having(thesaurus: Thesaurus, kind: str, language: str) -> Flags:
    is_label = kind == PREFERRED
    table = thesaurus.labels if is_label else thesaurus.notes
    of_kind = pc.equal(table["kind"], LabelKind.PREFERRED.value if is_label else kind)
    wanted = pc.and_(of_kind, pc.equal(table["language"], language))
    flags = np.zeros(len(thesaurus), bool)
    flags[column(table.select(["concept"]).filter(wanted), "concept")] = True
    return flags


def _source_changes(
    session: Session, revision: Revision, source: str, target: str, written: dict[str, Flags]
) -> dict[int, list[SourceChange]]:
    if not any(flags.any() for flags in written.values()):
        return {}
    _, history = text_history(session, revision)
    if not history:
        return {}
    said = rows_in(revision.statement_index.having(predicates=[CONFIRMED]))
    confirmed = {row[0]: int(row[2]) for row in said if row[4] == target and row[2].isdecimal()}
    nodes = pc.index_in(pa.array(list(history), pa.string()), revision.thesaurus.uris).to_pylist()
    found: dict[int, list[SourceChange]] = {}
    for node, (uri, fields) in zip(nodes, history.items(), strict=True):
        for kind, translated in written.items():
            if (kind, source) not in fields or node is None or not translated[node]:
                continue
            seen = max(_written_at(fields.get((kind, target), ())), confirmed.get(uri, 0))
            later = [change for change in fields[kind, source] if change.revision > seen]
            # A text that is older than its counterpart was not translated from it.
            if later and later[0].before and later[0].before != later[-1].after:
                before, after = tuple(sorted(later[0].before)), tuple(sorted(later[-1].after))
                change = SourceChange(kind, before, after, later[-1].revision)
                found.setdefault(node, []).append(change)
    return found


def _written_at(changes: Sequence[TextChange]) -> int:
    """An undo brings back an earlier text, which is as old as it was."""
    if changes and changes[-1].is_undo:
        text = changes[-1].after
        return next((c.revision for c in reversed(changes) if c.after == text and not c.is_undo), 1)
    return changes[-1].revision if changes else 1

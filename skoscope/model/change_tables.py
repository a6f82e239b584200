"""Differences as rows for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa

from skoscope.model.release_changes import (
    Added,
    Affected,
    Changed,
    ChangedGroup,
    Dropped,
    Moved,
    Notated,
    Relabelled,
    ToReview,
)
from skoscope.model.thesaurus import Concept

_CHANGES = ("change", "uri", "label", "before", "after", "before_uris", "after_uris", "basis")
_REASSIGNMENTS = ("set", "document_id", "uri", "label", "change", "new_uri", "new_label", "basis")

Row = tuple[str, ...]


def change_table(lists: dict[str, Sequence[Notated]]) -> pa.Table:
    rows = (
        (name, c.uri, c.label, *_details(c), "; ".join(c.notations))
        for name in lists
        for c in lists[name]
    )
    return _table((*_CHANGES, "notations"), rows)


def reassignment_table(affected: Sequence[Affected], to_review: Sequence[ToReview]) -> pa.Table:
    rows = [row for subject in affected for row in _choices(subject)]
    return _table((*_REASSIGNMENTS, "notations", "consider"), [*rows, *map(_doubt, to_review)])


def _details(change: Concept) -> Row:
    if isinstance(change, Relabelled):
        before, after = ("; ".join(map(str, side)) for side in (change.before, change.after))
        return before, after, change.previous_uri or "", change.uri * bool(change.previous_uri), ""
    if isinstance(change, Changed):
        sides = change.before, change.after
        texts = ("; ".join(map(str, side)) for side in sides)
        uris = (" ".join(detail.uri for detail in side if detail.uri) for side in sides)
        return *texts, *uris, change.change if isinstance(change, ChangedGroup) else ""
    if isinstance(change, Moved):
        return _sides(change.before, change.after)
    if isinstance(change, Dropped):
        return _sides((), change.reassign_to, change.basis)
    return _sides((), change.parents if isinstance(change, Added) else ())


def _sides(before: Sequence[Concept], after: Sequence[Concept], basis: str = "") -> Row:
    labels = ("; ".join(concept.label for concept in side) for side in (before, after))
    uris = (" ".join(concept.uri for concept in side) for side in (before, after))
    return *labels, *uris, basis


def _choices(row: Affected) -> Iterator[Row]:
    for new in row.reassign_to or [Concept("", "")]:
        yield (
            row.set,
            row.document_id,
            row.uri,
            row.label,
            row.change,
            new.uri,
            new.label,
            row.basis,
            "; ".join(row.notations),
            "",
        )


def _doubt(row: ToReview) -> Row:
    """The subject is its own successor, so a program that applies the table leaves it."""
    subject = row.uri, row.label
    consider = "; ".join(concept.label for concept in row.consider)
    notations = "; ".join(row.notations)
    return row.set, row.document_id, *subject, "review", *subject, row.why, notations, consider


def _table(names: Row, rows: Iterable[Row]) -> pa.Table:
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    return pa.table([pa.array(column, pa.string()) for column in columns], list(names))

"""Who changed a thesaurus or a concept, when, why and how."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import NotFoundError
from skoscope.model.arguments import require_at_least
from skoscope.model.results import Result
from skoscope.model.statements import Change, Statements, rows_in
from skoscope.model.vocabulary import RDF, SKOS
from skoscope.model.wording import counted
from skoscope.service.history.change_descriptions import XL_LABELS, Difference, differences
from skoscope.service.state.concept_names import Name, spelt
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.history import RevisionEntry
from skoscope.storage.proposals import Proposals

_STATEMENTS_LISTED = 1_000

UNDO_REASON = "Undo revision {}"
"""How an undo's reason begins. It is the record of which revision that was."""


@dataclass(frozen=True)
class Revised(Result):
    """One revision of a thesaurus."""

    thesaurus: str
    revision: int
    kind: str
    """load, edit, undo or sync."""
    author: str
    time: str
    reason: str
    releases: tuple[str, ...]
    summary: str
    changes: tuple[Difference, ...]
    """Empty where there are too many to read."""
    proposal: int | None
    """The proposal that this edit accepted, unless an undo has opened it again."""
    reviewer: str | None
    undone_in: int | None = field(default=None, kw_only=True)
    """The revision that undid this one, unless that was undone in turn."""


def history(
    session: Session,
    concept: Name | None = None,
    *,
    limit: int = 20,
    offset: int = 0,
    language: str | None = None,
    thesaurus: str | None = None,
) -> list[Revised]:
    """The latest revisions, the newest first: all, or those that changed one concept.

    A deprecated or deleted concept is named by its URI or CURIE. `language` is that of the labels.
    """
    require_at_least(1, "limit", limit)
    require_at_least(0, "offset", offset)
    latest = session.revision(thesaurus)
    found = _revisions(session, latest, concept, offset, offset + limit, language)
    undone = _undone_since(session, latest, found[-1].revision) if found else {}
    return [replace(each, undone_in=undone.get(each.revision)) for each in found]


def _undone_since(session: Session, latest: Revision, first: int) -> dict[int, int]:
    """For each revision from `first` on that is undone, the one that undid it."""
    undone: dict[int, int] = {}
    for entry in session.record.entries(latest.name, latest.entry.number - first + 1):
        named = entry.kind == "undo" and re.match(UNDO_REASON.format(r"(\d+)"), entry.reason)
        if named and entry.number not in undone:
            undone.setdefault(int(named[1]), entry.number)
    return undone


def _revisions(
    session: Session,
    latest: Revision,
    concept: Name | None,
    offset: int,
    end: int,
    language: str | None,
) -> list[Revised]:
    end = min(end, latest.entry.number)
    if concept is None:
        entries = session.record.entries(latest.name, end)[offset:]
        return [
            revised(session, latest, e, session.record.change(e), None, language) for e in entries
        ]
    uri = latest.names.uri(spelt(concept))
    if found := list(islice(_of_concept(session, latest, uri, language), end)):
        return found[offset:]
    try:
        uri = latest.concept(latest.names.find(concept)).uri
    except NotFoundError:
        retired = [u for u, (label, _) in latest.names.deprecated.items() if label == concept]
        if len(retired) != 1:
            raise
        uri = retired[0]
    return list(islice(_of_concept(session, latest, uri, language), offset, end))


def revised(
    session: Session,
    latest: Revision,
    entry: RevisionEntry,
    change: Change,
    changes: tuple[Difference, ...] | None = None,
    language: str | None = None,
) -> Revised:
    if changes is None:
        readable = len(change.added) + len(change.removed) <= _STATEMENTS_LISTED
        changes = differences(session, latest, change, None, language) if readable else ()
    releases = session.record.releases(entry.thesaurus)
    accepted = Proposals(session.database).accepted_in(entry) if entry.kind == "edit" else None
    return Revised(
        thesaurus=entry.thesaurus,
        revision=entry.number,
        kind=entry.kind,
        author=entry.author,
        time=entry.time,
        reason=entry.reason,
        releases=tuple(name for name, number in releases.items() if number == entry.number),
        summary=_summary(change),
        changes=changes,
        proposal=accepted.id if accepted else None,
        reviewer=accepted.reviewer if accepted else None,
    )


def _of_concept(
    session: Session, latest: Revision, uri: str, language: str | None
) -> Iterator[Revised]:
    present = rows_in(latest.statements_about([uri]))
    resources = {uri, *(s[2] for s in present if s[1] in XL_LABELS)}
    for number in session.record.mentioning(latest.name, resources):
        entry = session.entry(latest.name, number)
        change = session.record.change(entry)
        own = about(change, resources)
        labels = {s[2] for s in rows_in(own.added) + rows_in(own.removed) if s[1] in XL_LABELS}
        if own:
            part = about(change, resources | labels)
            named = _with_labels_of_linked(part, change)
            if changes := differences(session, latest, named, uri, language):
                yield revised(session, latest, entry, part, changes)


def _with_labels_of_linked(part: Change, whole: Change) -> Change:
    """A linked concept that no longer exists has its label only in the change itself."""
    linked = {end for s in rows_in(part.added) + rows_in(part.removed) for end in (s[0], s[2])}
    naming = pc.field("subject").isin(pa.array(linked, pa.string())) & (
        pc.field("predicate") == SKOS + "prefLabel"
    )
    return Change(
        pa.concat_tables([part.added, whole.added.filter(naming)]),
        pa.concat_tables([part.removed, whole.removed.filter(naming)]),
    )


def about(change: Change, resources: set[str]) -> Change:
    """The part of a change that mentions these resources."""
    wanted = pa.array(resources, pa.string())

    def part(statements: Statements) -> Statements:
        linked = pc.and_(
            pc.is_in(statements["object"], wanted), pc.equal(statements["datatype"], "")
        )
        return statements.filter(pc.or_(pc.is_in(statements["subject"], wanted), linked))

    return Change(part(change.added), part(change.removed))


def _concepts_typed(statements: Statements) -> list[str]:
    """The resources that the statements declare to be concepts."""
    typed = statements.filter(pc.equal(statements["object"], SKOS + "Concept"))
    return list(typed["subject"].filter(pc.equal(typed["predicate"], RDF + "type")).to_pylist())


def _summary(change: Change) -> str:
    parts = []
    for statements, verb in (change.added, "added"), (change.removed, "removed"):
        if len(statements):
            count = len(_concepts_typed(statements))
            concepts = f" ({counted(count, 'concept')})" if count else ""
            parts.append(f"{counted(len(statements), 'statement')} {verb}{concepts}")
    return ", ".join(parts) or "no statement changed"

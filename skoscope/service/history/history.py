"""Who changed a thesaurus or a concept, when, why and how."""

from collections.abc import Iterator
from dataclasses import dataclass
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


def history(
    session: Session,
    concept: Name | None = None,
    *,
    limit: int = 20,
    offset: int = 0,
    thesaurus: str | None = None,
) -> list[Revised]:
    """The latest revisions, the newest first: all, or those that changed one concept.

    A deprecated or deleted concept is named by its URI or CURIE.
    """
    require_at_least(1, "limit", limit)
    require_at_least(0, "offset", offset)
    latest = session.revision(thesaurus)
    end = min(offset + limit, latest.entry.number)
    if concept is None:
        entries = session.record.entries(latest.name, end)[offset:]
        return [revised(session, latest, e, session.record.change(e)) for e in entries]
    uri = latest.names.uri(spelt(concept))
    if found := list(islice(_of_concept(session, latest, uri), end)):
        return found[offset:]
    try:
        uri = latest.concept(latest.names.find(concept)).uri
    except NotFoundError:
        retired = [u for u, (label, _) in latest.names.deprecated.items() if label == concept]
        if len(retired) != 1:
            raise
        uri = retired[0]
    return list(islice(_of_concept(session, latest, uri), offset, end))


def revised(
    session: Session, latest: Revision, entry: RevisionEntry, change: Change, uri: str | None = None
) -> Revised:
    readable = uri or len(change.added) + len(change.removed) <= _STATEMENTS_LISTED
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
        changes=differences(session, latest, change, uri) if readable else (),
        proposal=accepted.id if accepted else None,
        reviewer=accepted.reviewer if accepted else None,
    )


def _of_concept(session: Session, latest: Revision, uri: str) -> Iterator[Revised]:
    present = rows_in(latest.statements_about([uri]))
    resources = {uri, *(s[2] for s in present if s[1] in XL_LABELS)}
    for number in session.record.mentioning(latest.name, resources):
        entry = session.entry(latest.name, number)
        change = session.record.change(entry)
        own = about(change, resources)
        labels = {s[2] for s in rows_in(own.added) + rows_in(own.removed) if s[1] in XL_LABELS}
        if own:
            yield revised(session, latest, entry, about(change, resources | labels), uri)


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

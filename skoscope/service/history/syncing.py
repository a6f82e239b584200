"""Taking changes made directly in Neo4j in as a revision."""

from dataclasses import dataclass

from skoscope.cypher.graph import Scope
from skoscope.cypher.snapshot import Snapshot, snapshot
from skoscope.errors import ConflictError, InputError
from skoscope.loaders.skos.interpreting import interpret
from skoscope.service.editing.changes import all_statements
from skoscope.service.history.differences import Difference, differences
from skoscope.service.history.intake import Intake, intake
from skoscope.service.revision import Revision
from skoscope.service.session import Session
from skoscope.storage.history import RevisionEntry

_SHOWN = 10


@dataclass(frozen=True)
class Synced:
    thesaurus: str
    revision: int
    """The latest one afterwards."""
    outcome: str
    """unchanged, refilled, taken in or discarded; after a dry run also ready or waiting."""
    changes: tuple[Difference, ...]
    warnings: tuple[str, ...]
    """What needs, or needed, confirmation."""


def sync(
    session: Session,
    *,
    confirm: bool = False,
    discard: bool = False,
    dry_run: bool = False,
    reason: str | None = None,
    author: str | None = None,
    thesaurus: str | None = None,
) -> Synced:
    """Record what was changed with Cypher as one revision, and bring the graph up to date.

    Bulk deletions and invalid changes raise a ConflictError until they are either confirmed or
    discarded. An emptied or restored graph is refilled.
    """
    if session.neo4j is None or not session.lasting:
        raise InputError("sync needs a lasting workspace and Neo4j. Set --neo4j or NEO4J_URI.")
    if confirm and discard:
        raise InputError("Changes are either confirmed or discarded. Choose one.")
    name = session.entry(thesaurus).thesaurus
    scope = Scope(session.database.id, name)
    with session.locked(name):
        latest, found = session.revision(name), snapshot(session.neo4j, scope)
        if discard and not dry_run:
            _write(session, latest, latest.entry, found, Intake(touched=True))
            return Synced(name, latest.entry.number, "discarded", (), ())
        taken, entry = intake(session, latest, found), latest.entry
        changes = differences(session, latest, taken.change)
        if taken.current and not taken.touched:
            outcome = "unchanged"
        elif dry_run:
            outcome = "waiting" if taken.doubts else "ready"
        elif taken.doubts and not confirm:
            raise _waiting(name, taken.doubts)
        else:
            outcome = "taken in" if taken.change else "refilled"
            if taken.change:
                who, why = author or session.author, reason or "Changes made in Neo4j"
                entry = RevisionEntry(name, entry.number + 1, "sync", who, why, entry.prefixes)
            _write(session, latest, entry, found, taken)
    return Synced(name, entry.number, outcome, changes, taken.doubts)


def _write(
    session: Session, latest: Revision, entry: RevisionEntry, found: Snapshot, taken: Intake
) -> None:
    """Overwrite the graph, provided that it is still as it was found."""
    neo4j = session.neo4j
    assert neo4j
    name, after = latest.name, latest.thesaurus
    if taken.change:
        after, _ = interpret(taken.change.applied_to(all_statements(session, latest)), name)
    scope = Scope(session.database.id, name)
    with session.changing(name, overwrite=True) as graph:

        def adopt() -> None:
            graph.run("hold_mark")
            graph.run("hold_concepts")
            if snapshot(neo4j, scope) != found:
                raise ConflictError(f'"{name}" is still being changed in Neo4j. Run sync again.')
            graph.run("sync/adopt", rows=[{"id": id, "uri": uri} for id, uri in taken.created])

        revision = session.compute(graph, entry, after, adopt)
        if taken.change:
            session.record.append(entry, taken.change)
        session.publish(graph, revision)


def _waiting(name: str, doubts: tuple[str, ...]) -> ConflictError:
    more = [f"and {len(doubts) - _SHOWN:,} more"] if len(doubts) > _SHOWN else []
    lines = "".join(f"\n  {doubt}" for doubt in [*doubts[:_SHOWN], *more])
    return ConflictError(
        f'The changes made to "{name}" in Neo4j wait for confirmation:{lines}\nSee them with sync '
        "--dry-run. Then take them in with --confirm, or drop them with --discard."
    )

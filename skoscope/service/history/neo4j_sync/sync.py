"""Taking changes made directly in Neo4j in as a revision."""

from dataclasses import dataclass, replace
from functools import partial

from skoscope.cypher.graph import Graph, Scope
from skoscope.cypher.snapshot import Snapshot, snapshot
from skoscope.errors import ConflictError, InputError
from skoscope.loaders.skos.interpreting import interpret
from skoscope.model.messages import Message, with_options
from skoscope.model.results import Result
from skoscope.model.settings import Neo4jSettings
from skoscope.model.statements import NO_CHANGE
from skoscope.service.history.change_descriptions import Difference, differences
from skoscope.service.history.neo4j_sync.pending_changes import PendingChanges, intake
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Session

_SHOWN = 10


@dataclass(frozen=True)
class Synced(Result, table="changes"):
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
    from skoscope.cypher.staging import Staging

    if session.neo4j is None or not session.lasting:
        raise InputError(
            "sync needs a lasting workspace and Neo4j. " + with_options("Set {neo4j} or NEO4J_URI.")
        )
    if confirm and discard:
        raise InputError("Changes are either confirmed or discarded. Choose one.")
    name = session.entry(thesaurus).thesaurus
    neo4j, scope = session.neo4j, Scope(session.database.id, name)
    synced: list[Synced] = []

    def prepare() -> Commit:
        latest, found = session.revision(name), snapshot(neo4j, scope)
        taken = (
            PendingChanges(touched=True)
            if discard and not dry_run
            else intake(session, latest, found)
        )
        outcome = _outcome(name, taken, confirm, discard, dry_run)
        changes = differences(session, latest, taken.change)
        synced.append(Synced(name, latest.entry.number, outcome, changes, taken.doubts))
        if not dry_run:
            Staging(neo4j, scope).sweep()
        if dry_run or outcome == "unchanged":
            return Commit(NO_CHANGE)
        whole = latest.thesaurus
        if taken.change:
            whole, _ = interpret(taken.change.applied_to(latest.statements), name)
        adopt = partial(_adopt, neo4j, scope, found, taken)
        why = reason or "Changes made in Neo4j"
        return Commit(taken.change, "sync", why, author, whole, overwrite=True, adopt=adopt)

    revision, _ = session.commit(name, prepare)
    return replace(synced[0], revision=revision.entry.number)


def _outcome(name: str, taken: PendingChanges, confirm: bool, discard: bool, dry_run: bool) -> str:
    if discard and not dry_run:
        return "discarded"
    if taken.current and not taken.touched:
        return "unchanged"
    if dry_run:
        return "waiting" if taken.doubts else "ready"
    if taken.doubts and not confirm:
        raise _waiting(name, taken.doubts)
    return "taken in" if taken.change else "refilled"


def _adopt(
    neo4j: Neo4jSettings, scope: Scope, found: Snapshot, taken: PendingChanges, graph: Graph
) -> None:
    """The graph may be overwritten only if it is still as it was found."""
    graph.run("hold_mark")
    graph.run("hold_concepts")
    if snapshot(neo4j, scope) != found:
        raise ConflictError(f'"{scope.thesaurus}" is still being changed in Neo4j. Run sync again.')
    graph.run("sync/adopt", rows=[{"id": id, "uri": uri} for id, uri in taken.created])


def _waiting(name: str, doubts: tuple[str, ...]) -> ConflictError:
    more = [f"and {len(doubts) - _SHOWN:,} more"] if len(doubts) > _SHOWN else []
    lines = Message(*("\n  " + doubt for doubt in [*doubts[:_SHOWN], *more]))
    return ConflictError(
        f'The changes made to "{name}" in Neo4j wait for confirmation:'
        + lines
        + with_options(
            "\nSee them with sync {dry_run}. Then take them in with {confirm}, "
            "or drop them with {discard}."
        )
    )

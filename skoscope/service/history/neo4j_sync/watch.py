"""Taking in changes from Neo4j with nobody there to be asked."""

from dataclasses import dataclass

from skoscope.cypher.graph import Scope
from skoscope.cypher.snapshot import snapshot
from skoscope.errors import GraphError, SkoscopeError
from skoscope.service.admin.status import holdings
from skoscope.service.history.neo4j_sync.pending_changes import intake
from skoscope.service.history.neo4j_sync.sync import sync
from skoscope.service.state.session import Session


@dataclass(frozen=True)
class Waiting:
    thesaurus: str
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class GraphState:
    error: str | None = None
    """Why the graph could not be looked at."""
    waiting: tuple[Waiting, ...] = ()
    """Direct changes that `sync` takes in only with confirmation."""


def take_in(session: Session) -> GraphState:
    """Sync each thesaurus whose changes need no confirmation."""
    try:
        waiting = [Waiting(name, _synced(session, name)) for name in holdings(session).thesauri]
    except SkoscopeError as error:
        return GraphState(str(error))
    return GraphState(None, tuple(each for each in waiting if each.reasons))


def _synced(session: Session, name: str) -> tuple[str, ...]:
    """It looks before it syncs, since `sync` keeps editors waiting while it reads the graph."""
    assert session.neo4j
    try:
        found = snapshot(session.neo4j, Scope(session.database.id, name))
        latest = session.revision(name)
        taken = intake(session, latest, found)
        if not taken.doubts and (taken.touched or not taken.current):
            sync(session, thesaurus=name)
    except GraphError:
        raise
    except SkoscopeError as error:
        return (str(error),)
    return taken.doubts

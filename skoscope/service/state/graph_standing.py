"""Whether Neo4j holds a thesaurus as the workspace has it."""

from enum import StrEnum

import numpy as np

from skoscope.cypher.differences import is_bulk_loss
from skoscope.cypher.graph import Scope
from skoscope.cypher.snapshot import Outline, digest_in, outline
from skoscope.errors import ConflictError
from skoscope.model.messages import with_options
from skoscope.model.statements import NO_CHANGE
from skoscope.model.thesaurus import column
from skoscope.service.state.graph_lineage import Lineage
from skoscope.service.state.revision import Revision
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Session


class Standing(StrEnum):
    CURRENT = "up to date"
    EMPTY = "empty"
    BEHIND = "behind"
    AHEAD = "ahead"
    CHANGED = "changed directly"


_TO_FILL = Standing.EMPTY, Standing.BEHIND
_PROBLEMS = {
    Standing.EMPTY: ('Neo4j holds no concepts of "{}". ', "Run sync to fill the graph."),
    Standing.BEHIND: (
        'Neo4j holds an earlier revision of "{}". ',
        "Run sync to bring it up to date.",
    ),
    Standing.AHEAD: (
        'Neo4j holds a revision of "{}" that this workspace does not have. This workspace may be '
        "an old copy. ",
        with_options("See the differences with sync {dry_run}."),
    ),
    Standing.CHANGED: (
        '"{}" has been changed directly in Neo4j. ',
        with_options("See the changes with sync {dry_run}."),
    ),
}


def problem(standing: Standing, thesaurus: str) -> str:
    cause, remedy = _PROBLEMS[standing]
    return cause.format(thesaurus) + remedy


def standing_of(session: Session, thesaurus: str) -> Standing:
    """It reads the whole graph, and writes nothing."""
    assert session.neo4j
    standing, found = _outlined(session, thesaurus)
    if standing in (Standing.CURRENT, Standing.BEHIND):
        mark, digest = digest_in(session.neo4j, Scope(session.database.id, thesaurus))
        if mark == found.mark and digest != mark.digest:
            return Standing.CHANGED
    return standing


def revision_in_neo4j(session: Session, thesaurus: str) -> Revision:
    """The latest revision, once Neo4j holds it. A graph that is empty or behind is filled first.

    Direct changes stay as they are. A bulk deletion, or a graph that is ahead, is an error.
    """
    revision = session.revision(thesaurus)
    standing, found = _outlined(session, thesaurus)
    if standing is Standing.CURRENT and not _lacks_much(found, revision):
        return revision

    def refill() -> Commit:
        """It looks again, since an edit may have been on its way from the record to the graph."""
        nonlocal standing, found
        latest = session.revision(thesaurus)
        standing, found = _outlined(session, thesaurus)
        return Commit(NO_CHANGE, whole=latest.thesaurus if standing in _TO_FILL else None)

    revision, _ = session.commit(thesaurus, refill)
    if standing in _TO_FILL:
        return revision
    if standing is Standing.AHEAD:
        cause = problem(standing, thesaurus)
    elif _lacks_much(found, revision):
        cause = (
            f'Many concepts or links of "{thesaurus}" have been deleted in Neo4j. '
            + with_options("See them with sync {dry_run}, or put them back with sync {discard}.")
        )
    else:
        return revision
    raise ConflictError(
        cause + with_options(" To ask the workspace's own revision, add {embedded}.")
    )


def _outlined(session: Session, thesaurus: str) -> tuple[Standing, Outline]:
    assert session.neo4j
    found = outline(session.neo4j, Scope(session.database.id, thesaurus))
    if not found.concepts:
        return Standing.EMPTY, found
    held = Lineage(session.record, thesaurus).revision_of(found.mark)
    if held is None:
        return Standing.AHEAD, found
    return Standing.CURRENT if held == session.entry(thesaurus).number else Standing.BEHIND, found


def _lacks_much(found: Outline, revision: Revision) -> bool:
    concepts = len(revision.thesaurus)
    children = len(np.unique(column(revision.thesaurus.broader, "concept")))
    return is_bulk_loss(max(concepts - found.concepts, children - found.children), concepts)

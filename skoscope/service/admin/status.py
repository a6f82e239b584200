"""Whether the workspace and the graph answer, and what the workspace holds."""

from dataclasses import dataclass, field, replace

from skoscope.model.results import Result
from skoscope.service.state.graph_standing import Standing, problem, standing_of
from skoscope.service.state.session import Session


@dataclass(frozen=True)
class Status(Result):
    workspace: str
    graph: str
    thesauri: tuple[str, ...]
    corpora: tuple[str, ...]
    in_neo4j: dict[str, str] = field(default_factory=dict)
    """For each thesaurus: up to date, empty, behind, ahead or changed directly."""
    warnings: tuple[str, ...] = ()
    """What to do about those that are not up to date."""


def status(session: Session) -> Status:
    """What the workspace holds, and whether Neo4j holds the same.

    Fails if the workspace cannot be read, or if its Neo4j does not answer.
    """
    found = holdings(session)
    if not (session.neo4j and session.lasting):
        return found
    standings = {name: standing_of(session, name) for name in found.thesauri}
    return replace(
        found,
        in_neo4j={name: standing.value for name, standing in standings.items()},
        warnings=tuple(
            problem(standing, name)
            for name, standing in standings.items()
            if standing is not Standing.CURRENT
        ),
    )


def holdings(session: Session) -> Status:
    """The part of `status` that needs no reading of the graph."""
    graph = "embedded"
    if session.neo4j:
        from skoscope.cypher.server import connect

        with connect(session.neo4j):
            graph = f"Neo4j at {session.neo4j.uri}"
    thesauri, corpora = session.record.thesauri(), session.catalogue.corpora()
    return Status(str(session.path), graph, tuple(thesauri), tuple(corpora))

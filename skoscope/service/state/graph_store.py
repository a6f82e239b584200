"""The graph's part in a commit. Each change is staged, and kept only if its block succeeds."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from skoscope.cypher.graph import Graph, Scope
from skoscope.cypher.levels import embedded_hierarchy
from skoscope.cypher.retries import retried
from skoscope.cypher.structure import compute_hierarchy
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.progress import Progress
from skoscope.model.settings import Neo4jSettings
from skoscope.model.thesaurus import Thesaurus
from skoscope.service.state.graph_lineage import Lineage
from skoscope.service.state.revision import Revision
from skoscope.service.state.successor import Step
from skoscope.storage.database import Database
from skoscope.storage.history import History, RevisionEntry
from skoscope.storage.renaming import Renaming

if TYPE_CHECKING:
    from skoscope.cypher.remote import Neo4jGraph


@dataclass
class GraphStore:
    database: Database
    record: History
    neo4j: Neo4jSettings | None
    lasting: bool
    """A temporary workspace asks Neo4j for the structure, and leaves nothing there."""
    progress: Progress

    def name(self) -> str:
        """What tells this graph from others that the workspace has been used with."""
        neo4j = self.neo4j
        return f"{neo4j.uri} {neo4j.database} {self.database.id}" if neo4j else "embedded"

    @contextmanager
    def filled(
        self,
        entry: RevisionEntry,
        thesaurus: Thesaurus,
        overwrite: bool = False,
        adopt: Callable[[Graph], None] | None = None,
    ) -> Iterator[Revision]:
        """Bring the graph to a whole thesaurus, and ask it for the structure.

        The embedded engine is asked about a large one, and Neo4j is given the answer.
        """
        statements = partial(self.record.statements, entry)
        if not self.neo4j:
            yield Revision(entry, thesaurus, self._embedded(thesaurus), statements)
            return
        from skoscope.cypher.remote import LARGE

        def attempt(graph: "Neo4jGraph", known: Hierarchy | None) -> Hierarchy:
            if adopt:
                adopt(graph)
            if self.lasting or known is None:
                self.progress("Filling the graph", 0, None)
                graph.push(thesaurus, entry.number, known)
            if known is not None:
                return known
            self.progress("Computing the hierarchy", 0, None)
            return compute_hierarchy(graph, thesaurus)

        with self._in_neo4j(self.neo4j, entry.thesaurus, overwrite) as graph:
            known = self._embedded(thesaurus) if len(thesaurus) > LARGE else None
            yield Revision(entry, thesaurus, retried(partial(attempt, graph, known)), statements)
            if self.lasting:
                graph.commit()

    @contextmanager
    def patched(
        self, step: Step, overwrite: bool = False, unless_held: bool = False
    ) -> Iterator[Revision]:
        """Write the nodes that an edit touches. The embedded graph keeps nothing to write to."""
        after = step.after
        if not (self.neo4j and self.lasting):
            yield after
            return
        with self._in_neo4j(self.neo4j, after.name, overwrite) as graph:
            if not (unless_held and graph.holds(after.entry.number)):
                retried(partial(step.write, graph))
            yield after
            graph.commit()

    @contextmanager
    def emptied(self, thesaurus: str) -> Iterator[None]:
        if not (self.neo4j and self.lasting):
            yield
            return
        with self._in_neo4j(self.neo4j, thesaurus, overwrite=False) as graph:
            graph.remove()
            yield
            graph.commit()

    def renamed(self, renaming: Renaming) -> AbstractContextManager[None]:
        if not (self.neo4j and self.lasting):
            return nullcontext()
        from skoscope.cypher.renaming import renamed

        scope = Scope(self.database.id, renaming.old)
        return renamed(self.neo4j, scope, renaming.new, renaming.token)

    def _embedded(self, thesaurus: Thesaurus) -> Hierarchy:
        self.progress("Computing the hierarchy", 0, None)
        return embedded_hierarchy(thesaurus)

    def _in_neo4j(
        self, neo4j: Neo4jSettings, thesaurus: str, overwrite: bool
    ) -> AbstractContextManager["Neo4jGraph"]:
        from skoscope.cypher.remote import open_neo4j

        scope, lineage = Scope(self.database.id, thesaurus), Lineage(self.record, thesaurus)
        return open_neo4j(neo4j, scope, lasting=self.lasting, ancestry=lineage, overwrite=overwrite)

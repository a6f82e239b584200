"""An open workspace: its record, its graph and its caches. Every use case starts from one."""

import getpass
import os
import shutil
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self, cast

from skoscope.cypher.branches import embedded_hierarchy
from skoscope.cypher.graph import Graph, Scope
from skoscope.cypher.retries import retried
from skoscope.cypher.structure import compute_hierarchy
from skoscope.errors import AmbiguousError, ConflictError, GraphError, NotFoundError, WorkspaceError
from skoscope.loaders.skos.interpreting import interpret
from skoscope.model.progress import Progress, silent
from skoscope.model.settings import Neo4jSettings
from skoscope.model.statement_index import StatementIndex
from skoscope.model.thesaurus import Thesaurus
from skoscope.model.wording import listed
from skoscope.service.keeping import Keeper
from skoscope.service.lineage import Lineage
from skoscope.service.revision import Revision
from skoscope.service.sharing import Locks, hurried
from skoscope.service.succession import FAR_BEHIND, Step, leads_to
from skoscope.storage.cache import Cache
from skoscope.storage.catalogue import Catalogue
from skoscope.storage.database import Database
from skoscope.storage.history import History, RevisionEntry

if TYPE_CHECKING:
    from skoscope.cypher.remote import Neo4jGraph

Location = str | os.PathLike[str]

_PATIENCE = 1.0
"""The seconds that a reader waits for a writer, before it works out a revision by itself."""


class _Seen(threading.local):
    """The latest revisions, with the state in which this thread last confirmed them."""

    def __init__(self) -> None:
        self.entries: dict[str | None, tuple[object, RevisionEntry]] = {}


class Session:
    text_names_files = True

    def __init__(
        self,
        path: Location | None = None,
        *,
        neo4j: str | Neo4jSettings | None = None,
        progress: Progress = silent,
        author: str | None = None,
    ) -> None:
        """Open the workspace in the folder `path`, which is created by the first change.

        Without a path the workspace is temporary: it leaves nothing behind, on disk or in Neo4j.
        Without `neo4j`, an address or full settings, the graph is embedded.
        Revisions are recorded under `author`, by default the user's login name.
        """
        self.lasting = path is not None
        folder = Path(tempfile.mkdtemp(prefix="skoscope-") if path is None else path)
        self.path = folder.expanduser().absolute()
        if os.path.isfile(self.path):  # noqa: PTH113 (Path.is_file raises where access is denied)
            raise WorkspaceError(f"{self.path} is a file. A workspace is a folder: name one.")
        self.neo4j = Neo4jSettings.at(neo4j) if isinstance(neo4j, str) else neo4j
        self.progress = progress
        self.author = author or login_name()
        self.database = Database(self.path)
        self.record = History(self.database)
        self.catalogue = Catalogue(self.database)
        self.cache = Cache(self.path / "cache")
        graph = partial(_graph_name, self.database, self.neo4j)
        self.keeper = Keeper(self.cache, self.record, graph)
        self._earlier: Revision | None = None
        self._revisions: dict[str, Revision] = {}
        self._seen = _Seen()
        self._opening = Locks()
        self._holders: set[tuple[str, int]] = set()
        self._finalizer = weakref.finalize(self, _close, self.database, self.keeper, self.lasting)

    def __repr__(self) -> str:
        return f"<Workspace {self.path if self.lasting else '(temporary)'}>"

    def close(self) -> None:
        self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def file(self, argument: object) -> Path | None:
        """The file or folder, if there is one, for an argument that may also be a name."""
        if isinstance(argument, str) and not self.text_names_files:
            return None
        found = isinstance(argument, str | os.PathLike) and os.path.exists(argument)  # noqa: PTH110
        return Path(cast(Location, argument)) if found else None

    def entry(
        self, thesaurus: str | None = None, revision: int | str | None = None
    ) -> RevisionEntry:
        """What the record says of a revision or a named release, by default of the latest."""
        latest = self._latest(thesaurus)
        if revision is None:
            return latest
        if isinstance(revision, str):
            numeral = revision.isdecimal()
            revision = (
                int(revision) if numeral else self.record.release_number(latest.thesaurus, revision)
            )
        if not 1 <= revision <= latest.number:
            raise NotFoundError(
                f'"{latest.thesaurus}" has no revision {revision}. It has 1 to {latest.number}.'
            )
        return self.record.numbered(latest.thesaurus, revision) or latest

    def revision(self, thesaurus: str | None = None, revision: int | str | None = None) -> Revision:
        """A revision, by default the latest. The name may be left out where there is only one."""
        if revision is not None and (entry := self.entry(thesaurus, revision)) != self.entry(
            thesaurus
        ):
            return self.apart_from_neo4j(entry)
        state, seen = hurried.get() or self.database.state(), self._seen.entries
        confirmed = seen.get(thesaurus)
        entry = confirmed[1] if confirmed and confirmed[0] == state else self._latest(thesaurus)
        latest = self._revisions.get(entry.thesaurus)
        if latest and latest.entry is entry:
            return latest
        if not latest or latest.entry != entry:
            latest = self._open(entry.thesaurus)
        seen[thesaurus] = state, latest.entry
        return latest

    def _open(self, name: str) -> Revision:
        if (name, threading.get_ident()) in self._holders:
            return self._caught_up(name)
        with self._opening[name]:
            entry, known = self._nearest(name)
            if known and known.entry == entry:
                return self._remember(known)
            with suppress(TimeoutError), self.locked(name, _PATIENCE):
                return self._caught_up(name)
            return self._remember(self._beside_a_writer(name))

    def _nearest(self, name: str) -> tuple[RevisionEntry, Revision | None]:
        """The latest entry, and a revision at hand that is it or leads to it."""
        known, entry = self._revisions.get(name), self._latest(name)
        if not (known and leads_to(self.record, known.entry, entry)):
            known = self.keeper.revision(name)
            entry = self._latest(name)
            known = known if known and leads_to(self.record, known.entry, entry) else None
        return entry, known

    def _caught_up(self, name: str) -> Revision:
        """Under the lock. Direct edits in Neo4j wait for sync, and keep no reader out."""
        entry, known = self._nearest(name)
        if known and known.entry == entry:
            return self._remember(known)
        if known:
            step = Step.recorded(self.record, known, entry)
            with suppress(ConflictError), self.following(step, recorded=True):
                pass
            return self._remember(step.after)
        interpreted, _ = interpret(self.record.statements(entry), name)
        with suppress(ConflictError), self.changing(name) as graph:
            return self.publish(graph, self.compute(graph, entry, interpreted))
        return self._remember(self.apart_from_neo4j(entry))

    def _beside_a_writer(self, name: str) -> Revision:
        """From the record alone. The writer sees to Neo4j and the cache."""
        entry, known = self._nearest(name)
        if known and known.entry != entry:
            known = Step.recorded(self.record, known, entry).after
            known = known if self._latest(name) == entry else None  # it may have read too far
        return known or self.apart_from_neo4j(entry)

    def apart_from_neo4j(self, entry: RevisionEntry) -> Revision:
        """Any revision. Neo4j holds the latest alone, so the embedded graph answers for others."""
        for known in self._revisions.get(entry.thesaurus), self._earlier:
            if known and known.entry.token == entry.token:
                return known
        with self._opening[entry.token]:
            if not (revision := self._earlier) or revision.entry.token != entry.token:
                revision = self._earlier = self._from_the_record(entry)
            return revision

    def _from_the_record(self, entry: RevisionEntry) -> Revision:
        if parts := self.cache.read(entry.token, "revision"):
            return Revision.from_parts(entry, parts)
        interpreted, _ = interpret(self.record.statements(entry), entry.thesaurus)
        revision = Revision(entry, interpreted, embedded_hierarchy(interpreted))
        self.cache.write(entry.token, "revision", revision.parts())
        return revision

    def statement_index(self, revision: Revision) -> StatementIndex:
        """A revision's statements, which stay in memory once they have been read."""
        with self._opening["statements", revision.entry.token]:
            if revision.index is None:
                revision.index = StatementIndex.of(self.record.statements(revision.entry))
            return revision.index

    @contextmanager
    def following(
        self, step: Step, overwrite: bool = False, recorded: bool = False
    ) -> Iterator[None]:
        """Let Neo4j and the cache show the step's revision, once the block has recorded it."""
        after = step.after
        if self.neo4j and self.lasting:
            with self._neo4j_graph(after.name, overwrite) as graph:
                if not (recorded and graph.holds(after.entry.number)):
                    retried(partial(step.write, graph))
                yield
                graph.commit()
        else:
            yield
        self._remember(after)
        if self.lasting and after.entry.number % FAR_BEHIND == 0:
            self.keeper.keep(after)
        elif self.lasting:
            self.keeper.keep_later(after)

    @contextmanager
    def changing(self, thesaurus: str, overwrite: bool = False) -> Iterator[Graph]:
        """The thesaurus's graph, while no other process may change the thesaurus."""
        with (
            self.locked(thesaurus),
            self.recording(thesaurus),
            self._graph(thesaurus, overwrite) as graph,
        ):
            yield graph

    @contextmanager
    def recording(self, thesaurus: str) -> Iterator[None]:
        """A revision that the block records is saved, even if Neo4j then fails: it catches up."""
        before = self.record.latest(thesaurus)
        try:
            yield
        except GraphError:
            if self.record.latest(thesaurus) == before:
                raise

    @contextmanager
    def locked(self, thesaurus: str, seconds: float = -1) -> Iterator[None]:
        """Keep other threads and processes from changing the thesaurus. Calls may be nested."""
        holder = thesaurus, threading.get_ident()
        if holder in self._holders:
            yield
            return
        with self.database.lock(f"thesaurus {thesaurus}", seconds):
            self._holders.add(holder)
            try:
                yield
            finally:
                self._holders.remove(holder)

    def compute(
        self,
        graph: Graph,
        entry: RevisionEntry,
        thesaurus: Thesaurus,
        prepare: Callable[[], None] = lambda: None,
    ) -> Revision:
        """Bring the graph to a revision, and ask it for the structure.

        After a deadlock all this is done again, so earlier work on the graph goes in `prepare`.
        """

        def attempt() -> Revision:
            prepare()
            self.progress("Filling the graph", 0, None)
            graph.push(thesaurus, entry.number)
            self.progress("Computing the hierarchy", 0, None)
            return Revision(entry, thesaurus, compute_hierarchy(graph, thesaurus))

        return retried(attempt)

    def publish(self, graph: Graph, revision: Revision) -> Revision:
        """Let graph and caches show a recorded revision. If this is cut short, they catch up."""
        if self.lasting:
            graph.commit()
            self.keeper.keep(revision)
        return self._remember(revision)

    def forget(self, thesaurus: str, entries: list[RevisionEntry]) -> None:
        """Drop what memory and the cache hold of a removed thesaurus."""
        self._revisions.pop(thesaurus, None)
        self._earlier = None
        self.keeper.drop(thesaurus, entries)

    def _remember(self, revision: Revision) -> Revision:
        self._revisions[revision.name] = revision
        return revision

    def _graph(self, thesaurus: str, overwrite: bool) -> AbstractContextManager[Graph]:
        if self.neo4j is None:
            from skoscope.cypher.embedded import open_embedded

            return open_embedded(Scope("", thesaurus))
        return self._neo4j_graph(thesaurus, overwrite)

    def _neo4j_graph(self, name: str, overwrite: bool) -> AbstractContextManager["Neo4jGraph"]:
        from skoscope.cypher.remote import open_neo4j

        assert self.neo4j
        scope, lineage = Scope(self.database.id, name), Lineage(self.record, name)
        return open_neo4j(
            self.neo4j, scope, lasting=self.lasting, ancestry=lineage, overwrite=overwrite
        )

    def _latest(self, thesaurus: str | None) -> RevisionEntry:
        if thesaurus is not None and (entry := self.record.latest(thesaurus)):
            return entry
        names = self.record.thesauri()
        if not names:
            raise NotFoundError(f"The workspace {self.path} has no thesaurus. Load one first.")
        if thesaurus is not None:
            raise NotFoundError(
                f'No thesaurus is named "{thesaurus}". There is {listed(names, 20)}.'
            )
        if len(names) > 1:
            raise AmbiguousError(
                f"The workspace has the thesauri {listed(names, 20)}. Name one with --thesaurus."
            )
        return self._latest(names[0])


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def _graph_name(database: Database, neo4j: Neo4jSettings | None) -> str:
    return f"{neo4j.uri} {neo4j.database} {database.id}" if neo4j else "embedded"


def _close(database: Database, keeper: Keeper, lasting: bool) -> None:
    with suppress(WorkspaceError):
        keeper.close()
    database.close()
    if not lasting:
        shutil.rmtree(database.folder, ignore_errors=True)

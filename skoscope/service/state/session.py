"""An open workspace. Every use case starts from one, and reads or commits revisions through it."""

import getpass
import os
import shutil
import tempfile
import weakref
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self, cast

from skoscope.errors import AmbiguousError, NotFoundError, WorkspaceError
from skoscope.model.messages import with_options
from skoscope.model.progress import Progress, silent
from skoscope.model.settings import Neo4jSettings
from skoscope.model.wording import listed
from skoscope.sandbox.pool import WorkerPool
from skoscope.service.state.cache import Owner
from skoscope.service.state.disk_cache import DiskCache
from skoscope.service.state.graph_store import GraphStore
from skoscope.service.state.locks import WriteLocks
from skoscope.service.state.revision import Revision
from skoscope.service.state.revision_store import Commit, Committed, RevisionStore
from skoscope.storage.cache import Cache
from skoscope.storage.catalogue import Catalogue
from skoscope.storage.database import Database
from skoscope.storage.history import History, RevisionEntry

Location = str | os.PathLike[str]


class Session(Owner):
    text_names_files = True
    embedding_model: str | None = None
    """The name or folder of the one that a service was started with."""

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
        super().__init__()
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
        self.query_workers = WorkerPool()
        session = weakref.proxy(self)  # with no cycle, a workspace that is dropped closes at once
        graph = GraphStore(
            self.database, self.record, self.neo4j, self.lasting, lambda *s: session.progress(*s)
        )
        files = Cache(self.path / "cache")
        self.disk_cache = DiskCache(files, self.record, graph.name, self.lasting)
        self.store = RevisionStore(self.record, graph, self.disk_cache, WriteLocks(self.database))
        self._finalizer = weakref.finalize(
            self, _close, self.database, self.disk_cache, self.query_workers, self.lasting
        )

    def __repr__(self) -> str:
        return f"<Workspace {self.path if self.lasting else '(temporary)'}>"

    def close(self) -> None:
        self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def revision(self, thesaurus: str | None = None, revision: int | str | None = None) -> Revision:
        """A revision or a named release, by default the latest revision.

        The thesaurus may be left out where there is only one.
        """
        latest = self._latest_entry(thesaurus)
        if revision is not None and (entry := self.entry(thesaurus, revision)) != latest:
            return self.store.at(entry)
        return self.store.latest(latest)

    def commit(self, thesaurus: str, prepare: Callable[[], Commit]) -> Committed:
        """Save what `prepare` returns as the next revision, whole or not at all.

        While `prepare` runs, the latest revision stays the latest. To refuse, it raises an error.
        """
        return self.store.commit(thesaurus, prepare, self.author)

    def entry(
        self, thesaurus: str | None = None, revision: int | str | None = None
    ) -> RevisionEntry:
        """What the record says of a revision, for a caller that needs none of its concepts."""
        latest = self._latest_entry(thesaurus)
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

    def file(self, argument: object) -> Path | None:
        """The file or folder, if there is one, for an argument that may also be a name."""
        if isinstance(argument, str) and not self.text_names_files:
            return None
        found = isinstance(argument, str | os.PathLike) and os.path.exists(argument)  # noqa: PTH110
        return Path(cast(Location, argument)) if found else None

    def _latest_entry(self, thesaurus: str | None) -> RevisionEntry:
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
                f"The workspace has the thesauri {listed(names, 20)}. "
                + with_options("Name one with {thesaurus}.")
            )
        return self._latest_entry(names[0])


def login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "unknown"


def _close(database: Database, disk_cache: DiskCache, workers: WorkerPool, lasting: bool) -> None:
    workers.close()
    with suppress(WorkspaceError):
        disk_cache.close()
    database.close()
    if not lasting:
        shutil.rmtree(database.folder, ignore_errors=True)

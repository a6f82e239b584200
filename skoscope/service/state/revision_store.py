"""The one owner of revision state. A use case reads a revision here, or commits a change."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeVar

from skoscope.cypher.graph import Graph
from skoscope.cypher.levels import embedded_hierarchy
from skoscope.errors import ConflictError, GraphError
from skoscope.loaders.skos.interpreting import interpret
from skoscope.model.statements import Change
from skoscope.model.thesaurus import Thesaurus
from skoscope.service.state.disk_cache import DiskCache
from skoscope.service.state.graph_store import GraphStore
from skoscope.service.state.locks import READER_PATIENCE, Locks, WriteLocks
from skoscope.service.state.revision import Revision
from skoscope.service.state.successor import FAR_BEHIND, Step, leads_to
from skoscope.storage.history import Companion, History, RevisionEntry
from skoscope.storage.renaming import Renaming

Result = TypeVar("Result")


@dataclass(frozen=True)
class Commit:
    """One that changes no statement makes no revision."""

    change: Change
    kind: str = "edit"
    reason: str = ""
    author: str | None = None
    whole: Thesaurus | None = None
    """The thesaurus after the change, where its structure is to be computed afresh, as for a load.

    Without it, only the concepts that the change touches are worked out again.
    """
    released: Change | None = None
    """For a load, how the publisher's release differs from the one before."""
    prefixes: dict[str, str] = field(default_factory=dict)
    """Those to add."""
    overwrite: bool = False
    """Whether changes made directly in Neo4j are discarded."""
    adopt: Callable[[Graph], None] | None = None
    """For sync: what is done to the graph first, in the same transaction."""
    companion: Companion | None = None
    """What else is written to the record, in the revision's own transaction."""


class Committed(NamedTuple):
    revision: Revision
    change: Change
    """What was really added and removed."""


class RevisionStore:
    """It holds each thesaurus's latest revision in memory, and the last other one that was read."""

    def __init__(
        self, record: History, graph: GraphStore, disk: DiskCache, write_locks: WriteLocks
    ) -> None:
        self._record = record
        self._graph = graph
        self._disk = disk
        self._write_locks = write_locks
        self._opening = Locks()
        self._latest: dict[str, Revision] = {}
        self._earlier: Revision | None = None

    def latest(self, entry: RevisionEntry, *, needs_graph: bool = True) -> Revision:
        """The revision of an entry that was the latest just now, or one that has followed since.

        Neo4j is brought to it. If that fails, the record answers alone, unless it `needs_graph`.
        """
        name = entry.thesaurus
        if (held := self._latest.get(name)) and held.entry == entry:
            return held
        try:
            return self._opened(name)
        except GraphError:
            if needs_graph:
                raise
        with self._opening[name]:
            return self._hold(self._from_the_record(name))

    def at(self, entry: RevisionEntry) -> Revision:
        """Any revision. Neo4j holds the latest alone, so the embedded graph answers for others."""
        for known in self._latest.get(entry.thesaurus), self._earlier:
            if known and known.entry.token == entry.token:
                return known
        with self._opening[entry.token]:
            if not (revision := self._earlier) or revision.entry.token != entry.token:
                revision = self._earlier = self._disk.revision_at(entry, self._replayed)
            return revision

    def commit(self, name: str, prepare: Callable[[], Commit], author: str) -> Committed:
        """Validate, record, graph, cache. Nobody else changes the thesaurus in the meantime.

        `prepare` validates against the latest revision. Neo4j is then written in a transaction
        that stays open, so a refusal there leaves no revision behind.
        """
        with self._write_locks.hold(name):
            commit, latest = prepare(), self._record.latest(name)
            change, entry = commit.change, _next_entry(name, latest, commit, author)
            staged: AbstractContextManager[Revision]
            if commit.whole is None:
                before = self.latest(self._record.required_latest(name))
                if not (change and (change := before.statement_index.effective(change))):
                    return Committed(before, change)
                staged = self._graph.patched(Step.edited(before, entry, change), commit.overwrite)
            else:
                entry = entry if change or commit.released or not latest else latest
                staged = self._graph.filled(entry, commit.whole, commit.overwrite, commit.adopt)
            try:
                with staged as after:  # leaving the block commits the graph
                    if entry is not latest:
                        self._record.append(entry, change, commit.released, commit.companion)
            except GraphError:
                if self._record.latest(name) == latest:
                    raise
                return Committed(after, change)  # it is saved, and the next reader fills Neo4j
            return Committed(self._cache(after, now=commit.whole is not None), change)

    def remove(self, name: str, erase: Callable[[], Result]) -> Result:
        """`erase` takes the thesaurus out of the record. It runs only if Neo4j answers."""
        with self._write_locks.hold(name):
            self._record.required_latest(name)
            entries = self._record.entries(name)
            with self._graph.emptied(name):
                result = erase()
            self._latest.pop(name, None)
            self._earlier = None
            self._disk.drop(name, entries)
        return result

    def rename(self, renaming: Renaming, record: Callable[[], None]) -> None:
        """`record` renames the thesaurus in the record. It runs only if Neo4j answers."""
        old, new = renaming.old, renaming.new
        with self._write_locks.hold(min(old, new)), self._write_locks.hold(max(old, new)):
            self._record.required_latest(old)
            if self._record.latest(new):
                raise ConflictError(f'There is already a thesaurus "{new}". Choose another name.')
            entries = self._record.entries(old)
            try:
                with self._graph.renamed(renaming):
                    record()
            except GraphError:
                if self._record.latest(old):  # or else it is saved, and the next reader fills Neo4j
                    raise
            self._latest.pop(old, None)
            self._earlier = None
            self._disk.drop(old, entries)

    def _opened(self, name: str) -> Revision:
        if self._write_locks.is_mine(name):
            return self._caught_up(name)
        with self._opening[name]:
            entry, known = self._nearest(name)
            if known and known.entry == entry:
                return self._hold(known)
            with suppress(TimeoutError), self._write_locks.hold(name, READER_PATIENCE):
                return self._caught_up(name)
            return self._hold(self._from_the_record(name))

    def _nearest(self, name: str) -> tuple[RevisionEntry, Revision | None]:
        """The latest entry, and a revision at hand that is it or leads to it."""
        known, entry = self._latest.get(name), self._record.required_latest(name)
        if not (known and leads_to(self._record, known.entry, entry)):
            known = self._disk.revision(name)
            entry = self._record.required_latest(name)
            known = known if known and leads_to(self._record, known.entry, entry) else None
        return entry, known

    def _caught_up(self, name: str) -> Revision:
        """The last two steps of a commit, for what others recorded. It needs the write lock.

        Direct changes in Neo4j wait for sync, and keep no reader out.
        """
        entry, known = self._nearest(name)
        if known and known.entry == entry:
            return self._hold(known)
        if known:
            step = Step.recorded(self._record, known, entry)
            with suppress(ConflictError):
                with self._graph.patched(step, unless_held=True):
                    pass
                return self._cache(step.after, now=False)
            return self._hold(step.after)
        with suppress(ConflictError):
            thesaurus, _ = interpret(self._record.statements(entry), name)
            with self._graph.filled(entry, thesaurus) as after:
                pass
            return self._cache(after, now=True)
        return self._hold(self.at(entry))

    def _from_the_record(self, name: str) -> Revision:
        """The latest revision, without the lock. A writer sees to Neo4j and the cache."""
        entry, known = self._nearest(name)
        if known and known.entry != entry:
            known = Step.recorded(self._record, known, entry).after
            if self._record.latest(name) != entry:  # it may have read too far
                known = None
        return known or self.at(entry)

    def _replayed(self, entry: RevisionEntry) -> Revision:
        statements = partial(self._record.statements, entry)
        thesaurus, _ = interpret(statements(), entry.thesaurus)
        return Revision(entry, thesaurus, embedded_hierarchy(thesaurus), statements)

    def _cache(self, revision: Revision, now: bool) -> Revision:
        if now or revision.entry.number % FAR_BEHIND == 0:
            self._disk.keep(revision)
        else:
            self._disk.keep_later(revision)
        return self._hold(revision)

    def _hold(self, revision: Revision) -> Revision:
        self._latest[revision.name] = revision
        return revision


def _next_entry(
    name: str, latest: RevisionEntry | None, commit: Commit, author: str
) -> RevisionEntry:
    number, prefixes = (latest.number + 1, latest.prefixes) if latest else (1, {})
    who = commit.author or author
    return RevisionEntry(name, number, commit.kind, who, commit.reason, prefixes | commit.prefixes)

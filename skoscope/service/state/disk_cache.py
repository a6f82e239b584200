"""The cache on disk, which spares a new process the slow steps. Deleting it changes no result."""

import uuid
from collections.abc import Callable
from functools import partial

import numpy as np

from skoscope.model.statement_index import LOCAL_CHANGE, Block, StatementIndex
from skoscope.service.state.revision import Revision
from skoscope.service.state.successor import leads_to
from skoscope.storage.cache import Cache, Parts
from skoscope.storage.history import History, RevisionEntry

_STATEMENTS = "statements"


class DiskCache:
    """Of each thesaurus it keeps one copy, which later revisions are worked out from."""

    def __init__(
        self, files: Cache, record: History, graph: Callable[[], str], lasting: bool
    ) -> None:
        """Each graph has its own copy, so one that has not seen a revision is brought to it."""
        self._files = files
        self._record = record
        self._graph = graph
        self._lasting = lasting
        self._unwritten: dict[str, Revision] = {}

    def limited_to(self, record: History) -> "DiskCache":
        """The same files, without what was made for revisions that this record does not have."""
        return DiskCache(self._files, record, self._graph, self._lasting)

    def parts(self, owner: str, name: str, make: Callable[[], Parts]) -> Parts:
        """Arrays that belong to a revision's token or a corpus's file, and go with it."""
        if not (parts := self._files.read(owner, name)):
            self._write(owner, name, parts := make())
        return parts

    def last(self, thesaurus: str, name: str) -> tuple[RevisionEntry, Parts] | None:
        """The arrays that were last kept under this name, with the revision that they are for."""
        if parts := self._files.read(_folder(thesaurus), name):
            entry = self._record.numbered(thesaurus, int(parts["revision_number"]))
            if entry and entry.token == str(parts["revision_token"]):
                return entry, parts
        return None

    def replace(self, entry: RevisionEntry, name: str, parts: Parts) -> None:
        stamp = {"revision_number": np.array(entry.number), "revision_token": np.array(entry.token)}
        self._write(_folder(entry.thesaurus), name, {**parts, **stamp})

    def revision(self, thesaurus: str) -> Revision | None:
        found = self.last(thesaurus, f"revision {self._graph()}")
        return self._restored(*found) if found else None

    def revision_at(
        self, entry: RevisionEntry, make: Callable[[RevisionEntry], Revision]
    ) -> Revision:
        parts = self.parts(entry.token, "revision", lambda: make(entry).parts())
        return self._restored(entry, parts)

    def keep(self, revision: Revision) -> None:
        """Write a revision, and drop what was cached for earlier ones that are no releases."""
        self._unwritten.pop(revision.name, None)
        if not self._lasting:
            return
        self.replace(revision.entry, f"revision {self._graph()}", revision.parts())
        kept = {revision.entry.number, *self._record.releases(revision.name).values()}
        for entry in self._record.with_tokens(revision.name, self._files.tokens()):
            if entry.number not in kept:
                self._files.drop(entry.token)

    def keep_later(self, revision: Revision) -> None:
        """Writing takes longer than an edit, so it waits until the workspace is closed."""
        self._unwritten[revision.name] = revision

    def drop(self, thesaurus: str, entries: list[RevisionEntry]) -> None:
        self._unwritten.pop(thesaurus, None)
        for token in _folder(thesaurus), *(entry.token for entry in entries):
            self._files.drop(token)

    def close(self) -> None:
        for revision in list(self._unwritten.values()):
            if self._record.latest(revision.name) == revision.entry:
                self.keep(revision)

    def _restored(self, entry: RevisionEntry, parts: Parts) -> Revision:
        return Revision.from_parts(entry, parts, partial(self._statements, entry))

    def _statements(self, entry: RevisionEntry) -> StatementIndex:
        """From those kept for a recent revision, which is many times quicker than the record."""
        name, record = entry.thesaurus, self._record
        earlier, parts = self.last(name, _STATEMENTS) or (None, {})
        recorded = record.numbered(name, entry.number) == entry  # unlike a file as it was loaded
        if not recorded or (earlier and earlier.number > entry.number):
            return StatementIndex.of(record.statements(entry))
        if earlier and leads_to(record, earlier, record.required_latest(name)):
            change = record.between(earlier, entry)
            if len(change.added) + len(change.removed) <= LOCAL_CHANGE:
                return StatementIndex(Block.from_parts(parts)).changed(change)
        index = StatementIndex.of(record.statements(entry))
        if len(index.block):
            self.replace(entry, _STATEMENTS, index.block.parts())
        return index

    def _write(self, owner: str, name: str, parts: Parts) -> None:
        if self._lasting and parts:
            self._files.write(owner, name, parts)


def _folder(thesaurus: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_OID, thesaurus).hex

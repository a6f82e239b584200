"""What the cache keeps of a thesaurus: one copy, which later revisions are worked out from."""

import uuid
from collections.abc import Callable

import numpy as np

from skoscope.service.revision import Revision
from skoscope.storage.cache import Cache, Parts
from skoscope.storage.history import History, RevisionEntry


class Keeper:
    def __init__(self, cache: Cache, record: History, graph: Callable[[], str]) -> None:
        """Each graph has its own copy, so one that has not seen a revision is brought to it."""
        self._cache = cache
        self._record = record
        self._graph = graph
        self._unwritten: dict[str, Revision] = {}

    def read(self, thesaurus: str, name: str) -> tuple[RevisionEntry, Parts] | None:
        """Arrays, with the revision that they were made for."""
        if parts := self._cache.read(_folder(thesaurus), name):
            entry = self._record.numbered(thesaurus, int(parts["revision_number"]))
            if entry and entry.token == str(parts["revision_token"]):
                return entry, parts
        return None

    def write(self, entry: RevisionEntry, name: str, parts: Parts) -> None:
        stamp = {"revision_number": np.array(entry.number), "revision_token": np.array(entry.token)}
        self._cache.write(_folder(entry.thesaurus), name, {**parts, **stamp})

    def revision(self, thesaurus: str) -> Revision | None:
        found = self.read(thesaurus, f"revision {self._graph()}")
        return Revision.from_parts(*found) if found else None

    def keep(self, revision: Revision) -> None:
        """Write a revision, and drop what was cached for earlier ones that are no releases."""
        self._unwritten.pop(revision.name, None)
        self.write(revision.entry, f"revision {self._graph()}", revision.parts())
        kept = {revision.entry.number, *self._record.releases(revision.name).values()}
        for entry in self._record.with_tokens(revision.name, self._cache.tokens()):
            if entry.number not in kept:
                self._cache.drop(entry.token)

    def keep_later(self, revision: Revision) -> None:
        """Writing takes longer than an edit, so it waits until the workspace is closed."""
        self._unwritten[revision.name] = revision

    def drop(self, thesaurus: str, entries: list[RevisionEntry]) -> None:
        self._unwritten.pop(thesaurus, None)
        for token in _folder(thesaurus), *(entry.token for entry in entries):
            self._cache.drop(token)

    def close(self) -> None:
        for revision in list(self._unwritten.values()):
            if self._record.latest(revision.name) == revision.entry:
                self.keep(revision)


def _folder(thesaurus: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_OID, thesaurus).hex

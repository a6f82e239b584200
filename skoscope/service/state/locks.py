"""Locks among the threads of a process, and among the processes that share a workspace."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from skoscope.storage.database import Database

READER_PATIENCE = 1.0
"""The seconds that a reader waits for a writer, before it works out a revision by itself."""


class Locks:
    """A lock for each key, which lasts while some thread has it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
        self._choosing = threading.Lock()

    def __getitem__(self, key: Hashable) -> "threading.RLock":
        with self._choosing:
            return self._locks.setdefault(key, threading.RLock())


class WriteLocks:
    """One for each thesaurus. It keeps other threads and processes from changing it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._holders: set[tuple[str, int]] = set()

    def is_mine(self, thesaurus: str) -> bool:
        return (thesaurus, threading.get_ident()) in self._holders

    @contextmanager
    def hold(self, thesaurus: str, seconds: float = -1) -> Iterator[None]:
        """Calls may be nested. Raises TimeoutError if `seconds` pass before the lock is free."""
        if self.is_mine(thesaurus):
            yield
            return
        holder = thesaurus, threading.get_ident()
        with self._database.lock(f"thesaurus {thesaurus}", seconds):
            self._holders.add(holder)
            try:
                yield
            finally:
                self._holders.remove(holder)

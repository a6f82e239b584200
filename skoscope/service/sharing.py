"""What lets many requests share one workspace: none waits needlessly, and none repeats work."""

import threading
from collections.abc import Hashable
from contextvars import ContextVar
from weakref import WeakValueDictionary

hurried: ContextVar[object] = ContextVar("hurried", default=None)
"""Set by a caller that must not be kept waiting, as one on an event loop.

Its value is the database's state as that caller has just read it, which need not be read again.
"""


class NotAtHandError(Exception):
    """Tells a hurried caller to ask again where it can wait."""


def about_to_wait() -> None:
    """Call this before anything that may take more than a millisecond or so."""
    if hurried.get():
        raise NotAtHandError


class Locks:
    """A lock for each key, which lasts while some thread has it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, threading.RLock] = WeakValueDictionary()
        self._choosing = threading.Lock()

    def __getitem__(self, key: Hashable) -> "threading.RLock":
        about_to_wait()
        with self._choosing:
            return self._locks.setdefault(key, threading.RLock())

"""The cache in memory, for all that is derived from a revision or a corpus.

A function marked `@derived` remembers its results. They are stored in their owner and go with it,
so nothing is ever invalidated: a changed thesaurus is another revision, and a changed corpus or
set is another file. When all results together pass the budget, those used longest ago are dropped.
"""

import inspect
import os
import threading
import time
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple
from weakref import WeakSet, ref

from skoscope.model.hierarchy import Hierarchy
from skoscope.model.thesaurus import Thesaurus
from skoscope.service.state.locks import Locks
from skoscope.service.state.sizes import size_of

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_DEFAULT_MEGABYTES = 2048
_OVERHEAD = 500  # the bytes of an entry and its key
_SECONDS_BETWEEN_WEIGHINGS = 5


class Owner:
    """What results belong to: a revision, or for those of a corpus alone the session."""

    def __init__(self) -> None:
        self._results: dict[Hashable, _Entry] = {}
        self._inherited: dict[Hashable, _Entry] = {}

    def inherit_from(self, earlier: "Owner") -> None:
        own = earlier._results.copy().items()
        self._inherited = earlier._inherited | {k: e for k, e in own if e.inheritable}


class _Entry:
    def __init__(self, owner: Owner, key: Hashable, value: object, inheritable: bool) -> None:
        self._owner, self._key = ref(owner), key
        self.inheritable = inheritable
        self.held: tuple[Any, ...] = (value,)
        """Empty once the entry has been dropped."""
        self.used = time.monotonic()
        self.weigh()

    def weigh(self) -> None:
        self.size = _OVERHEAD + size_of(self.held, _counted_elsewhere)
        self.weighed = time.monotonic()

    def drop(self) -> None:
        self.held = ()
        if owner := self._owner():
            owner._results.pop(self._key, None)


class Budget:
    """The bytes that all results of this process may take together."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._entries: WeakSet[_Entry] = WeakSet()
        self._lock = threading.Lock()
        self._estimate, self._counted = 0, 0.0

    def spent(self) -> int:
        with self._lock:
            return self._count()

    def admit(self, entry: _Entry) -> None:
        """The new entry stays even if it alone is too large, since its caller needs it now."""
        with self._lock:
            self._entries.add(entry)
            self._estimate += entry.size
            if (
                self._estimate > self.limit
                or entry.used - self._counted > _SECONDS_BETWEEN_WEIGHINGS
            ):
                self._estimate = self._count()
            if self._estimate > self.limit:
                self._make_room(entry)

    def _count(self) -> int:
        """Some results grow with use, as an indexer does with the words that it has met."""
        self._counted = now = time.monotonic()
        entries = list(self._entries)
        for entry in entries:
            if entry.used > entry.weighed < now - _SECONDS_BETWEEN_WEIGHINGS:
                entry.weigh()
        return sum(entry.size for entry in entries)

    def _make_room(self, newest: _Entry) -> None:
        """Down to nine tenths, so that the next few entries need no counting."""
        for entry in sorted(set(self._entries) - {newest}, key=lambda each: each.used):
            if self._estimate <= 0.9 * self.limit:
                break
            self._estimate -= entry.size
            self._entries.discard(entry)
            entry.drop()


budget = Budget(int(os.environ.get("SKOSCOPE_CACHE_MB") or _DEFAULT_MEGABYTES) << 20)
_making = Locks()
_places: dict[object, tuple[int, list[int]]] = {}
"""For each function, where its owner and its key stand among the arguments."""


def derived(make: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """Remember what a function or method returns. Of the threads that ask at once, one makes it.

    The owner is the parameter `revision`, or else the first. The other arguments, but for
    `session`, are the key. A result should not refer to its owner, whose memory would then wait
    for a full garbage collection.
    """
    return _remembering(make, inheritable=False)


def inheritable(make: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
    """As `derived`, and the revisions that follow by edits get the result from `inherited`."""
    return _remembering(make, inheritable=True)


def inherited(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result | None:
    """The result for the nearest earlier revision that has one, to be brought up to date."""
    owner, key = _owner_and_key(function, arguments)
    held = _held(owner._inherited.get(key))
    return held[0] if held else None


def at_hand(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result | None:
    """The result, if it need not be made."""
    owner, key = _owner_and_key(function, arguments)
    held = _held(owner._results.get(key))
    return held[0] if held else None


def supply(
    result: Result, function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> None:
    """Give a function a result that was found in a quicker way."""
    _store(*_owner_and_key(function, arguments), result, inheritable=False)


def _remembering(
    make: Callable[[*Arguments], Result], inheritable: bool
) -> Callable[[*Arguments], Result]:
    @wraps(make)
    def function(*arguments: *Arguments) -> Result:
        owner, key = _owner_and_key(function, arguments)
        if not (held := _held(owner._results.get(key))):
            with _making[id(owner), key]:
                if not (held := _held(owner._results.get(key))):
                    held = (make(*arguments),)
                    _store(owner, key, held[0], inheritable)
        result: Result = held[0]
        return result

    names = list(inspect.signature(make).parameters)
    own = names.index("revision") if "revision" in names else 0
    _places[function] = own, [n for n, name in enumerate(names) if n != own and name != "session"]
    return function


def _owner_and_key(function: object, arguments: tuple[Any, ...]) -> tuple[Owner, Hashable]:
    own, others = _places[function]
    return arguments[own], (function, *[arguments[n] for n in others]) if others else function


def _held(entry: _Entry | None) -> tuple[Any, ...]:
    if entry is None:
        return ()
    entry.used = time.monotonic()
    return entry.held


def _store(owner: Owner, key: Hashable, result: object, inheritable: bool) -> None:
    entry = owner._results[key] = _Entry(owner, key, result, inheritable)
    owner._inherited.pop(key, None)
    budget.admit(entry)


def _counted_elsewhere(part: object) -> bool:
    return isinstance(part, Owner | Thesaurus | Hierarchy)

"""The cache in memory, for all that is derived from a revision or a corpus.

A function marked `@derived` remembers its results. They are stored in their owner and go with it,
so nothing is ever invalidated: a changed thesaurus is another revision, and a changed corpus or
set is another file. When all results together pass the budget, those used longest ago are dropped.
"""

import inspect
import os
import threading
from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from time import monotonic
from typing import Any, ParamSpec, TypeVar
from weakref import WeakSet, ref

from skoscope.errors import InputError
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.thesaurus import Thesaurus
from skoscope.service.state.locks import Locks
from skoscope.service.state.sizes import size_of
from skoscope.storage.database import Database

P = ParamSpec("P")
Result = TypeVar("Result")

_DEFAULT_MEGABYTES = "2048"
_LEAST = 1 << 16  # the bytes that an entry counts for at least, which bounds their number
_SECONDS_BETWEEN_WEIGHINGS = 5


class Results:
    """The entries of one owner, and those that it has inherited."""

    def __init__(self) -> None:
        self.own: dict[Hashable, _Entry] = {}
        self.inherited: dict[Hashable, _Entry] = {}


class Owner:
    """What results belong to: a revision, or for those of a corpus alone the session."""

    def __init__(self, results: Results | None = None) -> None:
        self._results = results or Results()

    def inherit_from(self, earlier: "Owner") -> None:
        own = earlier._results.own.copy().items()
        passed_on = earlier._results.inherited | {k: e for k, e in own if e.inheritable}
        self._results.inherited = {key: entry for key, entry in passed_on.items() if entry.held}


class _Entry:
    def __init__(
        self, home: Results, key: Hashable, value: object, version: object, kind: object
    ) -> None:
        self._home, self._key, self.version = ref(home), key, version
        self.inheritable, self._mapped = kind is inheritable, kind is memory_mapped
        self.held: tuple[Any, ...] = (value,)
        """Empty once the entry has been dropped."""
        self.used = monotonic()
        self.weigh()

    def weigh(self) -> None:
        size = 0 if self._mapped else size_of((self._key, self.held), _counted_elsewhere)
        self.size, self.weighed = max(size, _LEAST), monotonic()

    def drop(self) -> None:
        self.held = ()
        if (home := self._home()) and home.own.get(self._key) is self:
            home.own.pop(self._key, None)


class Budget:
    """The bytes that all results of this process may take together."""

    def __init__(self) -> None:
        self._entries: WeakSet[_Entry] = WeakSet()
        self._lock = threading.RLock()
        self._estimate, self._counted = 0, 0.0

    @cached_property
    def limit(self) -> int:
        given = os.environ.get("SKOSCOPE_CACHE_MB", "").strip() or _DEFAULT_MEGABYTES
        if not given.isdecimal() or not int(given):
            raise InputError(
                f'SKOSCOPE_CACHE_MB is "{given}". '
                f"Set it to a number of megabytes, such as {_DEFAULT_MEGABYTES}."
            )
        return int(given) << 20

    def spent(self) -> int:
        """Some results grow with use, as an indexer does with the words that it has met."""
        with self._lock:
            self._counted = now = monotonic()
            entries = list(self._entries)
            for entry in entries:
                if entry.used > entry.weighed < now - _SECONDS_BETWEEN_WEIGHINGS:
                    entry.weigh()
            return sum(entry.size for entry in entries)

    def admit(self, entry: _Entry) -> None:
        """The new entry stays even if it alone is too large, since its caller needs it now."""
        with self._lock:
            self._entries.add(entry)
            self._estimate += entry.size
            due = entry.used - self._counted > _SECONDS_BETWEEN_WEIGHINGS
            if due or self._estimate > self.limit:
                self._estimate = self.spent()
            if self._estimate > self.limit:
                self._make_room(entry)

    def _make_room(self, newest: _Entry) -> None:
        """Down to nine tenths, so that the next few entries need no counting."""
        for entry in sorted(set(self._entries) - {newest}, key=lambda each: each.used):
            if self._estimate <= 0.9 * self.limit:
                break
            self._estimate -= entry.size
            self._entries.discard(entry)
            entry.drop()


budget = Budget()
_making = Locks()
_places: dict[object, tuple[int, list[int]]] = {}
"""For each function, where its owner and its key stand among the arguments."""


def derived(make: Callable[P, Result]) -> Callable[P, Result]:
    """Remember what a function or method returns. Of the threads that ask at once, one makes it.

    The owner is the parameter `revision`, or else the first. The other positional arguments, but
    for `session`, are the key. Keyword-only ones are not, and must follow from the key; when the
    one named `version` differs from the last call's, the result is replaced.
    A result must not refer to its owner, whose memory would then wait for a garbage collection.
    """
    return _remembering(make, derived)


def inheritable(make: Callable[P, Result]) -> Callable[P, Result]:
    """As `derived`, and the revisions that follow by edits get the result from `inherited`."""
    return _remembering(make, inheritable)


def memory_mapped(make: Callable[P, Result]) -> Callable[P, Result]:
    """As `derived`, for a result that lies in files, and so does not count against the budget."""
    return _remembering(make, memory_mapped)


def inherited(function: Callable[..., Result], *arguments: object) -> Result | None:
    """The result for the nearest earlier revision that has one, to be brought up to date."""
    home, key = _home_and_key(function, arguments)
    held = _held(home.inherited.get(key))
    return held[0] if held else None


def at_hand(function: Callable[..., Result], *arguments: object) -> Result | None:
    """The result, if it need not be made."""
    home, key = _home_and_key(function, arguments)
    held = _held(home.own.get(key))
    return held[0] if held else None


def supply(result: Result, function: Callable[..., Result], *arguments: object) -> None:
    """Give a function a result that was found in a quicker way."""
    _store(*_home_and_key(function, arguments), result, None, derived)


def _remembering(make: Callable[P, Result], kind: object) -> Callable[P, Result]:
    parameters = inspect.signature(make).parameters.values()
    names = [each.name for each in parameters if each.kind != each.KEYWORD_ONLY]
    own = names.index("revision") if "revision" in names else 0
    others = [n for n, name in enumerate(names) if n != own and name != "session"]

    @wraps(make)
    def function(*arguments: Any, **given: Any) -> Any:
        home = arguments[own]._results
        key = (function, *map(arguments.__getitem__, others)) if others else function
        version = given.get("version") if given else None
        if not (held := _held(home.own.get(key), version)):
            with _making[id(home), key]:
                if not (held := _held(home.own.get(key), version)):
                    held = (make(*arguments, **given),)
                    _store(home, key, held[0], version, kind)
        return held[0]

    _places[function] = own, others
    return function


def _home_and_key(function: object, arguments: tuple[Any, ...]) -> tuple[Results, Hashable]:
    own, others = _places[function]
    key = (function, *map(arguments.__getitem__, others)) if others else function
    return arguments[own]._results, key


def _held(entry: _Entry | None, version: object = None) -> tuple[Any, ...]:
    if entry is None or entry.version != version:
        return ()
    entry.used = monotonic()
    return entry.held


def _store(home: Results, key: Hashable, result: object, version: object, kind: object) -> None:
    budget.admit(entry := _Entry(home, key, result, version, kind))
    home.own[key] = entry
    home.inherited.pop(key, None)


def _counted_elsewhere(part: object) -> bool:
    return isinstance(part, (Results, Thesaurus, Hierarchy, Database))

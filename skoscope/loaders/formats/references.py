"""Finding the concept that a cell or a field refers to, by its id or by a label."""

import unicodedata
from collections import defaultdict
from functools import cached_property

from skoscope.model.texts import tidy


class Names:
    """Add every name before the first search."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}
        self._others: dict[str, set[str]] = defaultdict(set)  # few names need a set

    def add(self, name: str, uri: str) -> None:
        if name and self._first.setdefault(name, uri) != uri:
            self._others[name].add(uri)

    def exactly(self, name: str) -> set[str] | None:
        uri = self._first.get(name)
        return None if uri is None else {uri, *self._others.get(name, ())}

    def find(self, name: str) -> set[str]:
        """Those spelt so, or else those that differ in case, spacing or a final full stop."""
        return self.exactly(name) or self._loose.get(loosely(name), set())

    @cached_property
    def _loose(self) -> dict[str, set[str]]:
        loose: dict[str, set[str]] = defaultdict(set)
        for name, uri in self._first.items():
            loose[loosely(name)].update([uri, *self._others.get(name, ())])
        return loose


def loosely(name: str) -> str:
    return tidy(unicodedata.normalize("NFKC", name)).casefold().rstrip(".")

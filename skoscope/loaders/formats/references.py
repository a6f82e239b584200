"""Finding the concept that a cell or a field refers to, by its id or by a label."""

import unicodedata
from collections import defaultdict
from functools import cached_property

from skoscope.model.texts import tidy


class Names:
    """Add every name before the first search."""

    def __init__(self) -> None:
        self._uris: dict[str, set[str]] = defaultdict(set)

    def add(self, name: str, uri: str) -> None:
        if name:
            self._uris[name].add(uri)

    def exactly(self, name: str) -> set[str] | None:
        return self._uris.get(name)

    def find(self, name: str) -> set[str]:
        """Those spelt so, or else those that differ in case, spacing or a final full stop."""
        return self.exactly(name) or self._loose.get(loosely(name), set())

    @cached_property
    def _loose(self) -> dict[str, set[str]]:
        loose: dict[str, set[str]] = defaultdict(set)
        for name, uris in self._uris.items():
            loose[loosely(name)] |= uris
        return loose


def loosely(name: str) -> str:
    return tidy(unicodedata.normalize("NFKC", name)).casefold().rstrip(".")

"""Which mappings can be added without a cycle, and without breaking the integrity of SKOS."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from skoscope.indexing.alignment.sides import Sides

_Links = defaultdict[str, set[str]]


class Network:
    """Both thesauri, the mappings that they have, and those that have been admitted so far.

    A rule that holds for all the admitted mappings also holds for any choice among them.
    """

    def __init__(self, sides: Sides) -> None:
        uris = sides.uris
        self._sides = set(uris[: sides.split]), set(uris[sides.split :])
        self._chains: dict[str, set[str]] = {}
        """For each resource that has an exact match, all that are the same as it."""
        self._above: _Links = defaultdict(set)
        self._below: _Links = defaultdict(set)
        self._related: _Links = defaultdict(set)
        for relation, rows in ("broadMatch", sides.parents), ("relatedMatch", sides.related):
            for one, other in zip(rows.owners.tolist(), rows.values.tolist(), strict=True):
                self._add(uris[one], relation, uris[other])
        for concept, relation, uri in sides.mappings:
            self._add(uris[concept], relation, uri)

    def admit(self, one: str, relation: str, other: str) -> bool:
        """Add the mapping, if it does no harm."""
        if relation == "narrowMatch":
            return self.admit(other, "broadMatch", one)
        if relation == "exactMatch" and not self._may_be_the_same(one, other):
            return False
        if relation == "broadMatch" and not self._may_be_below(one, other):
            return False
        self._add(one, relation, other)
        return True

    def implies(self, lower: str, upper: str) -> bool:
        """Whether the links that are there lead up from the one to the other."""
        return upper in self._subsumers(lower)

    def _may_be_the_same(self, one: str, other: str) -> bool:
        own, theirs = self._chain(one), self._chain(other)
        if other in own:
            return True
        if any(own & side and theirs & side for side in self._sides):
            return False  # two concepts of one thesaurus would become the same
        if any(self._related[uri] & theirs for uri in own):
            return False  # S46
        return not (self.implies(one, other) or self.implies(other, one))  # a cycle, or S46

    def _may_be_below(self, lower: str, upper: str) -> bool:
        if self.implies(upper, lower):
            return False  # a cycle, or S46
        ancestors = _reached([upper], self._above.__getitem__)
        related = set[str]().union(*(self._related[uri] for uri in ancestors))
        return not (related and related & _reached([lower], self._below.__getitem__))  # S27

    def _subsumers(self, uri: str) -> set[str]:
        return _reached([uri], lambda at: (*self._above[at], *self._chains.get(at, ())))

    def _chain(self, uri: str) -> set[str]:
        return self._chains.get(uri) or {uri}

    def _add(self, one: str, relation: str, other: str) -> None:
        if relation == "exactMatch":
            smaller, larger = sorted([self._chain(one), self._chain(other)], key=len)
            larger |= smaller
            self._chains.update(dict.fromkeys([*smaller, one, other], larger))
        elif relation == "relatedMatch":
            self._related[one].add(other)
            self._related[other].add(one)
        elif relation != "closeMatch":
            lower, upper = (one, other) if relation == "broadMatch" else (other, one)
            self._above[lower].add(upper)
            self._below[upper].add(lower)


def _reached(start: list[str], links: Callable[[str], Iterable[str]]) -> set[str]:
    found = set(start)
    while start:
        for uri in links(start.pop()):
            if uri not in found:
                found.add(uri)
                start.append(uri)
    return found

"""The two thesauri as one list of concepts: those of the first, and then those of the second."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from skoscope.model.arrays import (
    Flags,
    Indexes,
    Rows,
    Scores,
    majors,
    minors,
    pair_keys,
    run_starts,
)
from skoscope.model.ontology import OntologyFacts
from skoscope.model.thesaurus import Thesaurus, column

_PAIRS_AT_ONCE = 50_000


@dataclass(frozen=True, eq=False)
class Side:
    thesaurus: Thesaurus
    facts: OntologyFacts = field(default_factory=OntologyFacts)
    documents: Rows | None = None
    """For each concept, the documents that have it. Both sides number the documents alike."""


@dataclass(frozen=True, eq=False)
class Sides:
    first: Side
    second: Side

    def __len__(self) -> int:
        return self.split + len(self.second.thesaurus)

    def __iter__(self) -> Iterator[tuple[int, Side]]:
        """Each side, after the number of its first concept."""
        return iter([(0, self.first), (self.split, self.second)])

    @property
    def split(self) -> int:
        """The number of the second thesaurus's first concept."""
        return len(self.first.thesaurus)

    @cached_property
    def uris(self) -> list[str]:
        return [uri for _, side in self for uri in side.thesaurus.uris.to_pylist()]

    @cached_property
    def assignable(self) -> Flags:
        return np.concatenate([side.thesaurus.assignable for _, side in self])

    @cached_property
    def parents(self) -> Rows:
        return self._links("broader")

    @cached_property
    def related(self) -> Rows:
        return self._links("related")

    @cached_property
    def above(self) -> Rows:
        """Each concept's parents, and the concepts that it is part of."""
        wholes = [np.array(s.facts.wholes, np.int64).reshape(-1, 2) + start for start, s in self]
        return Rows.from_keys(
            np.concatenate([self.parents.keys, pair_keys(*np.concatenate(wholes).T)]), len(self)
        )

    @cached_property
    def below(self) -> Rows:
        return self.above.transposed(len(self))

    @cached_property
    def mappings(self) -> list[tuple[int, str, str]]:
        """The concept, the relation and the URI of each mapping that either side has."""
        return [
            (start + row["concept"], row["relation"], row["uri"])
            for start, side in self
            for row in side.thesaurus.mappings.to_pylist()
        ]

    def _links(self, name: str) -> Rows:
        tables = [(start, getattr(side.thesaurus, name)) for start, side in self]
        keys = [pair_keys(column(t, "concept") + at, column(t, "target") + at) for at, t in tables]
        return Rows.from_keys(np.concatenate(keys), len(self))


@dataclass(frozen=True, eq=False)
class Pairs:
    """Of concepts or of names: one of the first thesaurus, and one of the second."""

    first: Indexes
    second: Indexes

    def __len__(self) -> int:
        return len(self.first)

    @classmethod
    def union(cls, *parts: "Pairs") -> "Pairs":
        """Each pair once, in order."""
        keys = np.sort(np.concatenate([np.zeros(0, np.int64), *(part.keys for part in parts)]))
        keys = keys[run_starts(keys)]
        return cls(majors(keys), minors(keys))

    @classmethod
    def listed(cls, pairs: list[tuple[int, int]]) -> "Pairs":
        return cls(*np.array(pairs, np.int64).reshape(-1, 2).T)

    @property
    def keys(self) -> Indexes:
        return pair_keys(self.first, self.second)

    def take(self, places: Indexes | Flags | slice) -> "Pairs":
        return Pairs(self.first[places], self.second[places])

    def through(self, numbers: Indexes) -> "Pairs":
        """With each end replaced by its entry, such as a name by its concept."""
        return Pairs(numbers[self.first], numbers[self.second])

    def members(self, rows: Rows) -> tuple[Indexes, "Pairs"]:
        """Every pair of a value from the one's row and one from the other's, after its pair."""
        own = rows.take(self.first)
        theirs = rows.take(self.second[own.owners])
        places = theirs.owners
        return own.owners[places], Pairs(own.values[places], theirs.values)

    def blocks(self) -> Iterator["Pairs"]:
        """At least one, so that callers need no case for none."""
        for start in range(0, max(len(self), 1), _PAIRS_AT_ONCE):
            yield self.take(slice(start, start + _PAIRS_AT_ONCE))


def matrix_of(rows: Rows, width: int, values: Scores | None = None) -> Any:
    cells = np.ones(len(rows.values), np.float32) if values is None else values
    return sparse.csr_array((cells, rows.values, rows.offsets), (len(rows), width), copy=True)


def greatest(groups: Indexes, values: Scores, count: int) -> Scores:
    """Each group's highest value, or 0."""
    found = np.zeros(count, values.dtype)
    np.maximum.at(found, groups, values)
    return found


def best_places(groups: Indexes, values: Scores) -> Indexes:
    """Where each group has its highest value, in the order of the groups."""
    order = np.lexsort((-values, groups))
    return order[run_starts(groups[order])]

"""The mappings that two thesauri have to each other already, and those that were rejected."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import pyarrow.compute as pc

from skoscope.indexing.alignment.sides import Side, Sides


@dataclass(frozen=True, eq=False)
class Standing:
    """What is settled between two thesauri before any mapping is proposed."""

    identical: set[tuple[int, int]]
    """The concepts that both have, under one URI."""
    mapped: set[tuple[int, int]]
    exact: set[tuple[int, int]]
    """Among the mapped ones."""
    rejected: set[tuple[int, int]]

    @property
    def same(self) -> set[tuple[int, int]]:
        return self.identical | self.exact

    @property
    def closed(self) -> set[tuple[int, int]]:
        """The pairs for which nothing is to be proposed."""
        return self.identical | self.mapped | self.rejected

    @classmethod
    def of(cls, sides: Sides, rejected: Collection[tuple[str, str, str]]) -> "Standing":
        numbered = list(zip(sides.uris, range(len(sides)), strict=True))
        own, theirs = dict(numbered[: sides.split]), dict(numbered[sides.split :])
        mapped, exact = set(), set()
        for concept, relation, uri in sides.mappings:
            if (other := (theirs if concept < sides.split else own).get(uri)) is not None:
                mapped.add(pair := (min(concept, other), max(concept, other)))
                if relation == "exactMatch":
                    exact.add(pair)
        return cls(
            {(own[uri], theirs[uri]) for uri in own.keys() & theirs.keys()},
            mapped,
            exact,
            {(own[a], theirs[b]) for a, _, b in rejected if a in own and b in theirs},
        )


def without_mutual_mappings(sides: Sides) -> Sides:
    def apart(side: Side, other: Side) -> Side:
        table = side.thesaurus.mappings
        table = table.filter(pc.invert(pc.is_in(table["uri"], other.thesaurus.uris)))
        return replace(side, thesaurus=replace(side.thesaurus, mappings=table))

    return Sides(apart(sides.first, sides.second), apart(sides.second, sides.first))

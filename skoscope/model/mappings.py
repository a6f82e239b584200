"""Mappings between the concepts of two vocabularies, whoever states them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept

INVERSE_MAPPINGS = {"broadMatch": "narrowMatch", "narrowMatch": "broadMatch"}
"""The others are symmetric."""

EQUIVALENCES = ("exactMatch", "closeMatch")
"""The relations by which one concept may stand in for the other, the closest first."""

SURE = 0.9
"""From this score on, proposed exact matches may be accepted together."""

Pair = frozenset[str]
"""The URIs of two concepts, in no direction."""


@dataclass(frozen=True)
class ConceptMapping(Result):
    """A label that is not known is empty."""

    first: Concept
    second: Concept
    relation: str
    """As in SKOS: with broadMatch, the second concept is the broader one."""
    score: float | None = None

    @classmethod
    def between(cls, first: str, relation: str, second: str, score: float | None = None) -> Self:
        return cls(Concept(first, ""), Concept(second, ""), relation, score)

    @property
    def triple(self) -> tuple[str, str, str]:
        return self.first.uri, self.relation, self.second.uri

    @property
    def pair(self) -> Pair:
        return frozenset((self.first.uri, self.second.uri))

    def turned(self) -> Self:
        """The same mapping, as the other side would state it."""
        relation = INVERSE_MAPPINGS.get(self.relation, self.relation)
        return replace(self, first=self.second, second=self.first, relation=relation)


@dataclass(frozen=True)
class MappingSet:
    """What a file of mappings holds."""

    mappings: list[ConceptMapping] = field(repr=False)
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class ReferenceScores:
    """How the exact matches of a result agree with those of a reference."""

    precision: float
    recall: float
    f1: float
    found: int
    expected: int
    correct: int

    @classmethod
    def of(cls, found: Iterable[ConceptMapping], reference: Iterable[ConceptMapping]) -> Self:
        """Either may state a mapping in either direction."""
        ours, theirs = (
            {each.pair for each in side if each.relation == "exactMatch"}
            for side in (found, reference)
        )
        correct, sizes = len(ours & theirs), (len(ours), len(theirs))
        precision, recall = (correct / (size or 1) for size in sizes)
        return cls(precision, recall, 2 * correct / (sum(sizes) or 1), *sizes, correct)


def equivalent_pairs(mappings: Iterable[ConceptMapping]) -> list[tuple[str, str]]:
    """The exact matches, and then the close ones."""
    triples = [each.triple for each in mappings]
    return [(a, b) for wanted in EQUIVALENCES for a, relation, b in triples if relation == wanted]

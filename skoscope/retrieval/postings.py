"""The inverted index: for each concept, the documents that have it and its weight in each."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from skoscope.measures.fingerprints import CorpusCounts, Weighting, fingerprint_weights
from skoscope.model.annotations import Annotations
from skoscope.model.arrays import Indexes, Rows, Scores, gather

SCORE = "score"
"""A kind of term frequency beside those of `Weighting`: the indexer's score for the concept."""

_SORTED_SHARE = 8  # sorting beats a pass over all documents for fewer postings than 1 in so many
_SLICED = 64  # concepts


@dataclass(frozen=True, eq=False)
class Scored:
    """Distinct documents in rising order, each with a score."""

    documents: Indexes
    scores: Scores

    @classmethod
    def summed(cls, documents: Indexes, scores: Scores, count: int) -> Self:
        """From any order, with repeats, among `count` documents. A sum of 0 is kept."""
        if len(documents) * _SORTED_SHARE < count:
            order = np.argsort(documents, kind="stable")
            documents, first = documents.take(order), np.ones(len(order), bool)
            np.not_equal(documents[1:], documents[:-1], out=first[1:])
            sums, repeats = scores.take(order[first]), np.flatnonzero(~first)
            np.add.at(sums, repeats - np.arange(1, len(repeats) + 1), scores[order[repeats]])
            return cls(documents[first], sums)
        documents, present = documents.astype(np.intp), np.zeros(count, bool)
        present[documents] = True
        distinct = np.flatnonzero(present)
        return cls(distinct, np.asarray(np.bincount(documents, scores, count)[distinct], float))

    def at(self, places: NDArray[Any]) -> Self:
        return type(self)(self.documents[places], self.scores[places])

    def of(self, document: int) -> float | None:
        place = self.documents.searchsorted(self.documents.dtype.type(document))
        found = place < len(self.documents) and self.documents[place] == document
        return float(self.scores[place]) if found else None

    def best(self, count: int) -> Indexes:
        """The places of the highest scores. Ties go by document, so that pages never overlap."""
        scores = self.scores
        if len(scores) <= count:
            return np.argsort(-scores, kind="stable")
        # The best of a sample rule out most others, and many ties would slow a partition down.
        sample = scores[:: max(1, int((len(scores) / count) ** 0.5))]
        least = np.sort(sample)[-count]
        places = np.flatnonzero(scores > least)
        if len(places) < count:
            places = np.concatenate([places, np.flatnonzero(scores == least)[:count]])
        return places[np.argsort(-scores[places], kind="stable")[:count]]


@dataclass(frozen=True, eq=False)
class Postings:
    offsets: Indexes
    documents: Indexes
    weights: Scores
    units: Scores
    """The weights as they are in fingerprints of length 1."""
    squares: Scores
    """Each document's squared length."""
    idf: Scores
    """Each concept's inverse document frequency."""

    @classmethod
    def build(
        cls, annotations: Annotations, concepts: int, tf: str, idf: str, uncovered: int = 0
    ) -> Self:
        """The `uncovered` documents have empty rows, which say nothing of how rare a concept is."""
        counts, rows = CorpusCounts.of(annotations, concepts), annotations.concepts
        if uncovered:
            known = max(len(rows) - uncovered, 1)
            mean_length = counts.mean_length * len(rows) / known
            counts = replace(counts, documents=known, mean_length=mean_length)
        ones = np.ones(concepts, np.int32)
        each = Annotations(Rows(np.array([0, concepts]), np.arange(concepts)), ones * 1.0, ones)
        rarity = fingerprint_weights(each, counts, Weighting("raw", idf))
        if tf == SCORE:
            annotations = replace(annotations, occurrences=annotations.scores)  # type: ignore[arg-type]
        weighting = Weighting("raw" if tf == SCORE else tf, idf)
        weights = fingerprint_weights(annotations, counts, weighting)
        # NumPy sorts 16-bit keys by radix.
        keys = rows.values.astype(np.min_scalar_type(concepts))
        places, owners = Rows.from_pairs(keys, np.arange(len(keys)), concepts), rows.owners
        squares = np.bincount(owners, weights**2, len(rows)).astype(np.float64)
        documents, weights = owners[places.values], weights[places.values]
        units = weights / np.sqrt(np.where(squares > 0, squares, 1))[documents]
        return cls(places.offsets, documents, weights, units, squares, rarity)

    @cached_property
    def of_unit_length(self) -> Self:
        return replace(self, weights=self.units)

    def row(self, concept: int) -> Scored:
        start, end = self.offsets[concept : concept + 2].tolist()
        return Scored(self.documents[start:end], self.weights[start:end])

    def products(self, concepts: Indexes, weights: Scores) -> Scored:
        """The scalar product of a query with each document that has one of its concepts."""
        if len(concepts) == 1:
            row = self.row(concepts[0])
            return Scored(row.documents, row.scores * weights[0])
        if 0 < len(concepts) <= _SLICED:
            rows = [self.row(concept) for concept in concepts.tolist()]
            documents = np.concatenate([row.documents for row in rows])
            terms = np.concatenate([row.scores * w for row, w in zip(rows, weights, strict=True)])
        else:
            offsets, places = gather(self.offsets, concepts)
            documents = self.documents[places]
            terms = self.weights[places] * np.repeat(weights, np.diff(offsets))
        return Scored.summed(documents, terms, len(self.squares))

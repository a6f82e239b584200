"""Evidence beside the names: neighbours, definitions, third vocabularies and documents.

How much each is worth differs from one pair of thesauri to the next. So it is learnt from the pair
itself, by counting how often it holds for the sure matches and for their nearest rivals.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from scipy import sparse

from skoscope.indexing.alignment.sides import Pairs, Sides, matrix_of
from skoscope.indexing.keys import equal_ranges
from skoscope.indexing.likeness import concept_texts
from skoscope.indexing.likeness.tfidf import words_view
from skoscope.indexing.likeness.vectors import SparseVectors
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, pair_keys

_USUAL = {  # the shares of each level among right pairs, and among wrong ones
    "parents": ((0.25, 0.15, 0.6), (0.55, 0.2, 0.25)),
    "ancestors": ((0.1, 0.15, 0.3, 0.45), (0.35, 0.2, 0.25, 0.2)),
    "children": ((0.2, 0.15, 0.25, 0.4), (0.7, 0.17, 0.09, 0.04)),
    "siblings": ((0.2, 0.15, 0.25, 0.4), (0.5, 0.17, 0.15, 0.18)),
    "definitions": ((0.2, 0.3, 0.3, 0.2), (0.55, 0.3, 0.13, 0.02)),
    "third_vocabulary": ((0.08, 0.22, 0.7), (0.985, 0.013, 0.002)),
    "documents": ((0.08, 0.17, 0.3, 0.45), (0.75, 0.18, 0.062, 0.008)),
}
_STEPS = (0.02, 0.2, 0.5)  # between the levels of a likeness from 0 to 1
_USUAL_COUNTS_AS = 30  # pairs
_FEWEST_DOCUMENTS = 3
_MOST_SHARING = 10  # concepts that are mapped to one resource
UNKNOWN = -1

Levels = dict[str, Indexes]
"""For each kind of evidence and each pair, how strong it is: from 0, or UNKNOWN."""


def log_ratios(levels: Levels, right: Flags, wrong: Flags) -> dict[str, Scores]:
    """How much likelier each pair's level is among right pairs than among wrong ones."""
    found = {}
    for name, level in levels.items():
        shares = []
        for among, usual in zip((right, wrong), _USUAL[name], strict=True):
            counts = np.bincount(level[among & (level != UNKNOWN)], None, len(usual))
            counts = counts + _USUAL_COUNTS_AS * np.array(usual)
            shares.append(counts / counts.sum())
        found[name] = np.append(np.log(shares[0] / shares[1]), 0).astype(np.float32)[level]
    return found


def neighbour_levels(sides: Sides, pairs: Pairs, chances: Scores) -> Levels:
    """How far the neighbours of one concept are matched with those of the other."""
    count, likely = len(sides), chances > 0.2
    cells = chances[likely].astype(np.float32), (pairs.first[likely], pairs.second[likely])
    matches = sparse.csr_array(cells, shape=(count, count))
    matched = np.asarray(matches.sum(axis=0) + matches.sum(axis=1))
    up, related = matrix_of(sides.above, count), matrix_of(sides.related, count)
    twice = up @ up
    ancestors = up + 0.7 * twice + 0.5 * (twice @ up) + 0.35 * (twice @ twice)
    few = sparse.diags_array((sides.below.lengths <= 50).astype(np.float32))
    around = up @ few @ up.T + related
    around = around - sparse.diags_array(around.diagonal())

    def overlap(neighbours: Any, weighted: bool = True) -> Scores:
        """A cosine over the matched neighbours, or NaN where one of the two has none."""
        rows = neighbours.tocsr()
        if weighted:  # a concept that is everybody's neighbour says little
            having = np.bincount(rows.indices, None, count)
            rows = rows @ sparse.diags_array(np.log1p(count / 2 / (1 + having)).astype("f"))
        shared = SparseVectors(rows @ matches).paired(
            pairs.first, SparseVectors(rows), pairs.second
        )
        sizes = rows.power(2) @ matched
        known = np.where((rows != 0) @ matched >= 0.5, sizes, np.nan)
        return np.asarray(shared / np.sqrt(known[pairs.first] * known[pairs.second]))

    return {
        "parents": _levels(overlap(up, weighted=False), (0.02, 0.6)),
        "ancestors": _levels(overlap(ancestors), (0.02, 0.3, 0.7)),
        "children": _levels(overlap(up.T + 0.5 * twice.T, weighted=False)),
        "siblings": _levels(overlap(around, weighted=False)),
    }


def definition_levels(sides: Sides, pairs: Pairs, language: str) -> Indexes:
    texts: list[str] = []
    concepts: list[int] = []
    for start, side in sides:
        notes = concept_texts(side.thesaurus, None, "definitions")
        own = [*zip(notes.concepts.tolist(), notes.texts, strict=True), *side.facts.definitions]
        if not own:
            return np.full(len(pairs), UNKNOWN)
        concepts += [start + concept for concept, _ in own]
        texts += [text for _, text in own]
    groups = Rows.from_pairs(np.array(concepts), np.arange(len(texts)), len(sides))
    best = words_view(texts, language).vectors(texts).best(groups)
    known = (groups.lengths[pairs.first] > 0) & (groups.lengths[pairs.second] > 0)
    likeness = np.where(known, best.paired(pairs.first, best, pairs.second), np.nan)
    return _levels(likeness, (0.1, 0.25, 0.5))


class ThirdVocabularies:
    """The resources outside both thesauri to which both have an exact or a close match."""

    def __init__(self, sides: Sides) -> None:
        own = set(sides.uris)
        mapped: defaultdict[str, list[tuple[int, bool]]] = defaultdict(list)
        namespaces: dict[str, int] = {}
        keys = []
        for concept, relation, uri in sides.mappings:
            if relation in ("exactMatch", "closeMatch") and uri not in own:
                mapped[uri.replace("https://", "http://", 1)].append((concept, relation[0] == "e"))
                namespace = uri.partition("://")[2].rpartition("/")[0]
                keys.append((concept, namespaces.setdefault(namespace, len(namespaces))))
        self.shared: dict[tuple[int, int], tuple[int, str]] = {}
        """For each pair, the level and the resource's URI."""
        for uri, concepts in mapped.items():
            for (one, exact), (other, too) in product(concepts[:_MOST_SHARING], repeat=2):
                if one < sides.split <= other:
                    level = 1 + (exact and too), uri
                    self.shared[one, other] = max(level, self.shared.get((one, other), level))
        self.pairs = Pairs.listed(list(self.shared))
        rows = Rows.from_keys(Pairs.listed(keys).keys, len(sides))
        self._vocabularies = SparseVectors(matrix_of(rows, max(len(namespaces), 1)))

    def levels(self, pairs: Pairs) -> Indexes:
        """0 where both are mapped to one vocabulary, but to different resources of it."""
        both = self._vocabularies.paired(pairs.first, self._vocabularies, pairs.second)
        found = np.where(both > 0, 0, UNKNOWN)
        shared, places = equal_ranges(pairs.keys, self.pairs.keys)
        found[places] = np.array([level for level, _ in self.shared.values()], int)[shared]
        return found


@dataclass(frozen=True, eq=False)
class SharedDocuments:
    """Among the documents that have subjects from both thesauri."""

    counts: Indexes
    """How many have each concept."""
    vectors: SparseVectors

    @classmethod
    def of(cls, sides: Sides) -> "SharedDocuments":
        keys = [
            pair_keys(side.documents.owners + start, side.documents.values)
            for start, side in sides
            if side.documents is not None
        ]
        rows = Rows.from_keys(np.concatenate([np.zeros(0, np.int64), *keys]), len(sides))
        own, theirs = np.split(rows.values, [rows.offsets[sides.split]])
        rows = rows.where(np.isin(rows.values, np.intersect1d(own, theirs)))
        return cls(rows.lengths, SparseVectors(matrix_of(rows, rows.values.max(initial=0) + 1)))

    def candidates(self, split: int) -> Pairs:
        together = (self.vectors.matrix[:split] @ self.vectors.matrix[split:].T).tocoo()
        pairs = Pairs(together.row, together.col + split)
        return pairs.take(self._dice(pairs, together.data) >= _STEPS[1])

    def together(self, pairs: Pairs) -> Scores:
        return self.vectors.paired(pairs.first, self.vectors, pairs.second)

    def levels(self, pairs: Pairs) -> Indexes:
        return _levels(self._dice(pairs, self.together(pairs)))

    def _dice(self, pairs: Pairs, together: Scores) -> Scores:
        own, theirs = self.counts[pairs.first], self.counts[pairs.second]
        known = np.minimum(own, theirs) >= _FEWEST_DOCUMENTS
        return np.where(known, 2 * together / (own + theirs + 2), np.nan)


def _levels(likeness: Scores, steps: tuple[float, ...] = _STEPS) -> Indexes:
    return np.where(np.isnan(likeness), UNKNOWN, np.digitize(likeness, steps))

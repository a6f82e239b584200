"""The concepts' labels as bags of terms, to find those that a text has only in part."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from skoscope.indexing.learning.sparse import Sparse, products, strongest
from skoscope.indexing.learning.terms import TermReader, TermSpace, bag, joined
from skoscope.model.arrays import Indexes, Rows, Scores, offsets_of, pair_keys

_SHARES = (0.5, 0.0, 0.5, 0.0, 0.0)
_CONCEPTS_OF_A_TERM = 200


@dataclass(frozen=True, eq=False)
class Labels:
    space: TermSpace
    concepts_by_term: Sparse
    """The transposed vectors of all of each concept's labels together."""
    wordings: Rows
    """Each concept's distinct sets of stems."""
    wording_concepts: Indexes
    wordings_by_stem: Sparse
    """Each stem's share of the wording, by its rarity."""
    stems: Sparse
    """Each concept's, as a vector of length 1."""

    @classmethod
    def of(cls, texts: Mapping[str, list[str]], concepts: Indexes, count: int) -> Self:
        """From each language's labels, and in their order their concepts, which are of `count`."""
        firsts = offsets_of(np.array([len(own) for own in texts.values()]))
        read = [
            [(rows + first, terms, weights) for rows, terms, weights in TermReader(code).read(own)]
            for (code, own), first in zip(texts.items(), firsts, strict=False)
        ]
        stems, _, pieces = map(joined, zip(*read, strict=True))
        by_label = bag([stems], len(concepts))
        sums = np.bincount(by_label.owners, by_label.columns, len(concepts)).astype(np.int64)
        distinct = np.unique(pair_keys(concepts, sums % (1 << 31)), return_index=True)[1]
        counted, owners = np.isin(np.arange(len(concepts)), distinct), concepts[distinct]
        entries = []
        for labels, terms, weights in stems, pieces:
            kept = counted[labels]
            entries.append((concepts[labels[kept]], terms[kept], weights[kept]))
        by_concept = bag(entries, count)
        space = TermSpace.of([by_concept])
        vectors = space.vectors(space.numbered(by_concept), _SHARES)
        words = space.numbered(by_label.take(distinct))
        words = words.having(space.rarities[words.columns]).shares()
        pooled = Sparse.summing(owners[words.owners], words.columns, words.values, count).shares()
        return cls(
            space,
            vectors.transposed(len(space)).largest(_CONCEPTS_OF_A_TERM),
            Rows.from_pairs(owners, np.arange(len(owners)), count),
            np.append(owners, count - 1),  # never empty, as results are padded with wording 0
            words.transposed(len(space)),
            pooled.having(np.sqrt(pooled.values)),
        )

    def vectors(self, numbered: Sparse) -> Sparse:
        return self.space.vectors(numbered, _SHARES)

    def overlap(self, concepts: Indexes, weights: Scores) -> Scores:
        """How much each concept's labels share with those of its row's others, by their weights."""
        stems, weights = self.stems.take(concepts.ravel()), weights.ravel()
        owners = stems.owners
        word = np.unique(
            pair_keys(owners // concepts.shape[1], stems.columns), return_inverse=True
        )[1]
        own = weights[owners] * stems.values
        others = (np.bincount(word, own)[word] - own).clip(0)
        shared = np.bincount(owners, others * stems.values, concepts.size)
        return shared.astype(np.float32).reshape(concepts.shape)

    def best_covered(self, words: Sparse, count: int) -> tuple[Indexes, Scores]:
        """The concepts of the labels that the words cover best. A concept may come repeatedly."""
        width = len(self.wording_concepts)
        wordings, shares = strongest(words, self.wordings_by_stem, width, count)
        return self.wording_concepts[wordings], shares

    def coverage(self, words: Sparse, concepts: Indexes) -> Scores:
        """How much the words cover of each concept's best label, in any order and any place."""
        theirs = self.wordings.take(concepts.ravel())
        wanted = Rows(theirs.offsets[:: concepts.shape[1]].copy(), theirs.values)
        shares = products(words, self.wordings_by_stem, len(self.wording_concepts), wanted)
        best = np.maximum.reduceat(np.append(shares, np.float32(0)), theirs.offsets[:-1])
        return np.where(theirs.lengths > 0, best, 0).reshape(concepts.shape)

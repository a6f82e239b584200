"""What the model keeps of its training documents: their vectors, their subjects and some counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from skoscope.indexing.learning.sparse import Sparse, find, strongest
from skoscope.indexing.learning.terms import TermSpace, kinds
from skoscope.indexing.learning.text_batch import TextBatch
from skoscope.model.arrays import Flags, Indexes, Scores

FEWEST_DOCUMENTS = np.array([1, 2, 2, 1, 1])  # for each kind of term, as are the shares
SHARES = (0.35, 0.08, 0.25, 0.17, 0.15)
_DOCUMENTS_OF_A_TERM = 400
_COMPANIONS = 300


@dataclass(frozen=True, eq=False)
class Memory:
    space: TermSpace
    documents_by_term: Sparse
    """Only those in which the term weighs most, so a search costs the same in any collection."""
    subjects: Sparse
    companions: Sparse
    """How many documents have both of two concepts."""
    counts: Scores
    """How many documents have each concept as a subject, as a mention, and as both."""
    labels: Indexes
    """The sorted hashes of the labels that matched."""
    label_counts: Scores
    """How many documents have each label and how many also have its concept; then zeros."""

    @classmethod
    def of(
        cls, space: TermSpace, readings: Sequence[TextBatch], subjects: Sparse, concepts: int
    ) -> Self:
        """The readings' terms are numbered."""
        vectors = Sparse.stacked([space.vectors(batch.terms, SHARES) for batch in readings])
        mentions = Sparse.stacked([batch.mentions for batch in readings])
        right = mentions.among(subjects)
        matched = np.concatenate([batch.labels for batch in readings])
        labels = np.unique(matched)
        return cls(
            space,
            vectors.transposed(len(space)).largest(_DOCUMENTS_OF_A_TERM),
            subjects,
            _companions(subjects, concepts),
            _counts(subjects, mentions, right, concepts),
            labels,
            _label_counts(labels, matched, right),
        )

    def space_with(self, terms: Sparse) -> TermSpace:
        """The space as it would be with more documents, which have these terms."""
        old, documents = self.space, len(self.subjects)
        theirs, counts = np.unique(terms.columns, return_counts=True)
        places, frequencies = find(old.terms, theirs), documents / np.expm1(old.rarities)
        frequencies[places[places >= 0]] += counts[places >= 0]
        new = (places < 0) & (counts >= FEWEST_DOCUMENTS[kinds(theirs)])
        gaps = np.searchsorted(old.terms, theirs[new])
        frequencies = np.insert(frequencies, gaps, counts[new])
        rarities = np.log1p((documents + len(terms)) / frequencies).astype(np.float32)
        return TermSpace(np.insert(old.terms, gaps, theirs[new]), rarities)

    def extended(
        self, space: TermSpace, vectors: Sparse, mentions: Sparse, matched: Indexes, added: Sparse
    ) -> Self:
        """With more documents: their vectors in a wider space, mentions, labels and subjects."""
        concepts, right = self.counts.shape[1], mentions.among(added)
        subjects, labels = Sparse.stacked([self.subjects, added]), np.union1d(self.labels, matched)
        label_counts = _label_counts(labels, matched, right)
        label_counts[:, np.searchsorted(labels, self.labels)] += self.label_counts[:, :-1]
        old = self.documents_by_term.spread(find(space.terms, self.space.terms), len(space))
        new = vectors.transposed(len(space)).largest(_DOCUMENTS_OF_A_TERM)
        return type(self)(
            space,
            old.beside(new, len(self.subjects)),
            subjects,
            _companions(subjects, concepts),
            self.counts + _counts(added, mentions, right, concepts),
            labels,
            label_counts,
        )

    def renumbered(self, numbers: Indexes, concepts: int) -> Self:
        """For a revision in which concept c is `numbers[c]`. Merged concepts pool their counts."""
        kept, pairs = numbers >= 0, self.companions.renumbered(numbers)
        rows = numbers[pairs.owners]
        apart = (rows >= 0) & (rows != pairs.columns)
        return replace(
            self,
            subjects=self.subjects.renumbered(numbers),
            companions=Sparse.summing(
                rows[apart], pairs.columns[apart], pairs.values[apart], concepts
            ),
            counts=np.array(
                [np.bincount(numbers[kept], c[kept], concepts) for c in self.counts], "f"
            ),
        )


def _counts(subjects: Sparse, mentions: Sparse, right: Flags, concepts: int) -> Scores:
    counted = subjects.columns, mentions.columns, mentions.columns[right]
    return np.array([np.bincount(found, minlength=concepts) for found in counted], "f")


def _label_counts(labels: Indexes, matched: Indexes, right: Flags) -> Scores:
    label = np.searchsorted(labels, matched)
    return np.array([np.bincount(x, minlength=len(labels) + 1) for x in (label, label[right])], "f")


def _companions(subjects: Sparse, concepts: int) -> Sparse:
    used = np.unique(subjects.columns)
    documents = subjects.transposed(concepts).take(used)
    pairs = Sparse.of_table(*strongest(documents, subjects, concepts, _COMPANIONS))
    pairs = pairs.where(pairs.columns != used[pairs.owners])
    return pairs.spread(used, concepts)

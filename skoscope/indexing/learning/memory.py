"""What the model keeps of its training documents: their vectors, their subjects and some counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from skoscope.indexing.learning.sparse import Sparse, strongest
from skoscope.indexing.learning.terms import TermSpace
from skoscope.indexing.learning.text_batch import TextBatch
from skoscope.model.arrays import Indexes, Scores

_FEWEST_DOCUMENTS = np.array([1, 2, 2, 1, 1])  # for each kind of term, as are the shares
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
    def of(cls, readings: Sequence[TextBatch], subjects: Sparse, concepts: int) -> Self:
        space = TermSpace.of([batch.terms for batch in readings], _FEWEST_DOCUMENTS)
        vectors = Sparse.stacked([space.vectors(space.numbered(r.terms), SHARES) for r in readings])
        mentions = Sparse.stacked([batch.mentions for batch in readings])
        right = mentions.among(subjects)
        counted = subjects.columns, mentions.columns, mentions.columns[right]
        labels, label = np.unique(np.concatenate([r.labels for r in readings]), return_inverse=True)
        return cls(
            space,
            vectors.transposed(len(space)).largest(_DOCUMENTS_OF_A_TERM),
            subjects,
            _companions(subjects, concepts),
            np.array([np.bincount(found, minlength=concepts) for found in counted], "f"),
            labels,
            np.array(
                [np.bincount(x, minlength=len(labels) + 1) for x in (label, label[right])], "f"
            ),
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


def _companions(subjects: Sparse, concepts: int) -> Sparse:
    used = np.unique(subjects.columns)
    documents = subjects.transposed(concepts).take(used)
    pairs = Sparse.of_table(*strongest(documents, subjects, concepts, _COMPANIONS))
    pairs = pairs.where(pairs.columns != used[pairs.owners])
    return replace(pairs, offsets=pairs.offsets[np.searchsorted(used, np.arange(concepts + 1))])

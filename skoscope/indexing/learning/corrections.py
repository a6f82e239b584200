"""Corrected documents, and how they change a trained model without training it again.

They join the model's memory. The classifiers stay as they are, and their errors on the corrected
documents are carried over to similar texts. The judges get a linear adjustment. The result does not
depend on the corrections' order.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from skoscope.indexing.learning.adjustment import Judgement, Lessons
from skoscope.indexing.learning.inquiry import Inquiry
from skoscope.indexing.learning.memory import SHARES, Memory
from skoscope.indexing.learning.sparse import Sparse, products_at, regression, strongest
from skoscope.indexing.learning.terms import Kind, kinds
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, offsets_of

_NEIGHBOURS = 100
_PENALTY = 1.0
_UNLIKE = 0.5
"""Below this similarity, a decision about one document does not overrule the model on another."""


@dataclass(frozen=True)
class Correction:
    """All that has been decided about one document. Without any concept it is withdrawn."""

    key: str
    """Names the document. A later correction with the same key replaces this one."""
    text: str
    subjects: tuple[int, ...]
    """The concepts that were accepted or added."""
    rejected: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class CorrectedDocuments:
    """Every matrix has a row for each key."""

    keys: tuple[str, ...]
    terms: Sparse
    mentions: Sparse
    labels: Sparse
    """The columns are the hashes of the mentions' labels."""
    subjects: Sparse
    rejected: Sparse
    errors: tuple[Sparse, ...]
    """For each of the trained classifiers, what its scores lack."""
    lessons: Lessons

    @classmethod
    def of(
        cls,
        corrections: Sequence[Correction],
        inquiry: Inquiry,
        concepts: Indexes,
        classified: Sequence[Scores],
        judgement: Judgement,
    ) -> Self:
        """From what the trained model says of the shortlisted `concepts`."""
        batch, allowed = inquiry.batch, inquiry.profiles.allowed
        subjects = _matrix([each.subjects for each in corrections], allowed)
        rejected = _matrix([each.rejected for each in corrections], allowed)
        rejected = rejected.where(~rejected.among(subjects))
        # Without any subject, a concept that was not rejected may still be right.
        decided = (subjects.lengths > 0)[:, None] | (rejected.at(concepts) > 0)
        finalists = np.take_along_axis(concepts, judgement.places, 1)
        used = (subjects.lengths > 0)[:, None] & allowed[finalists]
        return cls(
            tuple(each.key for each in corrections),
            batch.terms,
            batch.mentions,
            Sparse(batch.mentions.offsets, batch.labels, batch.mentions.values),
            subjects,
            rejected,
            tuple(
                subjects.plus(Sparse.of_table(concepts, -scores.clip(0, 1) * decided))
                for scores in classified
            ),
            Lessons.of(judgement, subjects.at(finalists) > 0, used),
        )

    @classmethod
    def latest(cls, parts: Sequence[Self]) -> Self:
        """Each key's last row unless it is withdrawn, in the order of the keys."""
        last = {key: row for row, key in enumerate(k for part in parts for k in part.keys)}
        decided = np.concatenate([p.subjects.lengths + p.rejected.lengths for p in parts]).tolist()
        keys = tuple(sorted(key for key, row in last.items() if decided[row]))
        rows = np.array([last[key] for key in keys], np.int64)
        matrices = [[getattr(part, f.name) for part in parts] for f in fields(cls)[1:-2]]
        terms, mentions, labels, subjects, rejected, *errors = (
            Sparse.stacked(each).take(rows)
            for each in (*matrices, *zip(*(part.errors for part in parts), strict=True))
        )
        lessons = Lessons.chosen([part.lessons for part in parts], rows)
        return cls(keys, terms, mentions, labels, subjects, rejected, tuple(errors), lessons)


class Amendment:
    """What the corrected documents add to a model. Threads may share one."""

    def __init__(self, trained: Memory, documents: CorrectedDocuments) -> None:
        self.documents = documents
        rows = np.flatnonzero(documents.subjects.lengths)
        space = trained.space_with(documents.terms)
        self._vectors = space.vectors(space.numbered(documents.terms), SHARES)
        self._by_term = self._vectors.transposed(len(space))
        self._decisions = documents.subjects.plus(
            documents.rejected.having(-documents.rejected.values)
        )
        self._fingerprints = _fingerprints(documents.terms)
        self._weights = documents.lessons.weights(len(trained.subjects))
        self.memory = trained.extended(
            space,
            self._vectors.take(rows),
            documents.mentions.take(rows),
            documents.labels.take(rows).columns,
            documents.subjects.take(rows),
        )

    def logits(self, judgement: Judgement) -> Scores:
        """The judges' own, adjusted."""
        return judgement.logits + judgement.signals() @ self._weights

    def has(self, terms: Sparse) -> Flags:
        """For each text's terms, whether it is one of the corrected documents."""
        return np.isin(_fingerprints(terms), self._fingerprints)

    def influence(self, inquiry: Inquiry, concepts: Indexes) -> tuple[list[Scores], Scores]:
        """What to add to each classifier's scores, and the verdicts on the concepts.

        A verdict runs from -1 to 1, which mean that this very text had it rejected or accepted.
        """
        vectors, width = inquiry.vectors(SHARES), len(inquiry.profiles)
        found, similar = strongest(vectors, self._by_term, len(self._vectors), _NEIGHBOURS)
        weights = regression(self._vectors, len(self.memory.space), found, similar, _PENALTY)
        mixture = Sparse.of_table(found, weights)
        changes = [products_at(mixture, each, width, concepts) for each in self.documents.errors]

        squares = np.bincount(vectors.owners, vectors.values**2, len(vectors))
        near = ((similar / squares.clip(1e-6)[:, None] - _UNLIKE) / (1 - _UNLIKE)).clip(0, 1)
        says = near**6 / (near**6).sum(axis=1, keepdims=True).clip(1e-30) * near[:, :1] ** 2
        verdicts = products_at(Sparse.of_table(found, says), self._decisions, width, concepts)
        return changes, verdicts.clip(-1, 1)


def overruled(chances: Scores, verdicts: Scores) -> Scores:
    """The chances, moved towards 1 or 0 as far as the verdicts say."""
    moved: Scores = chances + np.abs(verdicts) * ((verdicts > 0) - chances)
    return moved


def _matrix(concepts: Sequence[tuple[int, ...]], allowed: Flags) -> Sparse:
    rows = [sorted(set(row)) for row in concepts]
    values = np.array([concept for row in rows for concept in row], np.int32)
    matrix = Sparse.of_rows(Rows(offsets_of(np.array(list(map(len, rows)), np.int64)), values))
    return matrix.where(allowed[values])


def _fingerprints(terms: Sparse) -> Indexes:
    """One number for each text's set of stems."""
    stems = terms.where(kinds(terms.columns) == Kind.STEM)
    spread = stems.columns.astype(np.int64)
    sums = np.append(0, np.cumsum(spread * (spread + 1_000_003) * spread))
    return np.diff(sums[stems.offsets])

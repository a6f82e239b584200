"""Which texts a model was trained on, judged by the vectors that it keeps of them.

Only words are compared, so a text is recognised under any id, in any corpus, after any edit of the
thesaurus, and with other spacing or capitals.
"""

from collections.abc import Sequence

import numpy as np

from skoscope.indexing.learning.memory import SHARES, Memory
from skoscope.indexing.learning.sparse import Sparse, find
from skoscope.indexing.learning.terms import Entries, Kind, kinds
from skoscope.model.arrays import Flags, Indexes, Scores, pair_keys

_TOLERANCE = 0.02
"""The squared distance at which two whole vectors of length 1 are still one text."""

_MOST_MISSED = 0.5
"""The share of a document's stems, by weight, that guessing may miss."""

_ROUNDING = 1e-9


class Recogniser:
    """Threads may share one.

    A text must have a training document's stems. Where the reader has to guess them, it is enough
    to have most of them and the pieces of the opening words, which no lemmatiser changes.
    """

    def __init__(self, memory: Memory, guessing: bool) -> None:
        # Every stem of the training documents is kept, but only those pieces that two of them have.
        self._stems = _Documents(memory, Kind.STEM, np.log(1 + len(memory.subjects)))
        self._pieces = _Documents(memory, Kind.PIECE, 0) if guessing else None

    def learnt(self, terms: Sequence[Entries], texts: int) -> Flags:
        """For each text, by its stems, pairs and pieces, whether it is a training document."""
        stems, _, pieces = terms
        vectors, learnt = self._stems.vectors(stems, texts), np.zeros(texts, np.bool_)
        learnt[self._stems.equal(vectors)[0]] = True
        if self._pieces:
            rows, documents = self._pieces.equal(self._pieces.vectors(pieces, texts))
            missed = self._stems.share_missed(vectors, rows, documents)
            learnt[rows[missed <= _MOST_MISSED]] = True
        return learnt


class _Documents:
    """The training documents' vectors for one kind of term."""

    def __init__(self, memory: Memory, kind: Kind, rarity_of_unknown: float) -> None:
        self._space, self._rarity_of_unknown = memory.space, rarity_of_unknown
        by_term, count = memory.documents_by_term, len(memory.subjects)
        terms = by_term.where(kinds(self._space.terms)[by_term.owners] == kind)
        self._vectors = kept = terms.having(terms.values / SHARES[kind] ** 0.5).transposed(count)
        # Of a common term only some documents are kept. The less there is of a vector, the more
        # exactly it must agree.
        self._whole = np.bincount(kept.owners, kept.values**2, count)
        self._tolerances = _TOLERANCE * self._whole**4 + _ROUNDING
        by_rarity = np.lexsort((-self._space.rarities[kept.columns], kept.owners))
        rarest = by_rarity[kept.offsets[:-1][kept.lengths > 0]]
        self._by_rarest_term = Sparse.summing(
            kept.columns[rarest], kept.owners[rarest], kept.values[rarest], len(self._space)
        )

    def vectors(self, entries: Entries, texts: int) -> Sparse:
        """Terms that no training document has count towards the length, and are then left out."""
        terms = Sparse.summing(*entries, texts)
        places = find(self._space.terms, terms.columns).astype(np.int32)
        rarities = np.where(places >= 0, self._space.rarities[places], self._rarity_of_unknown)
        weights = np.log1p(terms.values) * rarities
        weights /= np.sqrt(np.bincount(terms.owners, weights**2))[terms.owners].clip(_ROUNDING)
        return Sparse(terms.offsets, places, weights.astype(np.float32)).where(places >= 0)

    def equal(self, vectors: Sparse) -> tuple[Indexes, Indexes]:
        """The pairs of a row and a training document that have the same vector."""
        candidates = self._by_rarest_term.take(vectors.columns)
        gaps = candidates.values - vectors.values[candidates.owners]
        close = gaps**2 <= self._tolerances[candidates.columns]
        rows, documents = vectors.owners[candidates.owners[close]], candidates.columns[close]
        theirs, ours = self._side_by_side(vectors, rows, documents)
        distances = np.bincount(theirs.owners, (theirs.values - ours) ** 2, len(documents))
        equal = distances <= self._tolerances[documents]
        return rows[equal], documents[equal]

    def share_missed(self, vectors: Sparse, rows: Indexes, documents: Indexes) -> Scores:
        """How much of each document's squared length lies in terms that its row does not have."""
        theirs, ours = self._side_by_side(vectors, rows, documents)
        missed = np.bincount(theirs.owners, theirs.values**2 * (ours == 0), len(documents))
        shares: Scores = missed / self._whole[documents].clip(_ROUNDING)
        return shares

    def _side_by_side(
        self, vectors: Sparse, rows: Indexes, documents: Indexes
    ) -> tuple[Sparse, Scores]:
        """The documents' vectors, and the rows' values in the same places."""
        theirs = self._vectors.take(documents)
        places = find(
            pair_keys(vectors.owners, vectors.columns),
            pair_keys(rows[theirs.owners], theirs.columns),
        )
        return theirs, np.append(vectors.values, 0)[places]

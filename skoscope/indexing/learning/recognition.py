"""Which texts a model was trained on, judged by the vectors that it keeps of them.

Only stems are compared, so a text is recognised under any id, in any corpus, after any edit of the
thesaurus, and with other spacing or capitals.
"""

from collections.abc import Sequence

import numpy as np

from skoscope.indexing.learning.memory import SHARES, Memory
from skoscope.indexing.learning.sparse import Sparse, find
from skoscope.indexing.learning.terms import Kind, TermReader, kinds
from skoscope.model.arrays import Flags, pair_keys

_TOLERANCE = 0.02
"""The squared distance at which two whole vectors of length 1 are still one text."""

_ROUNDING = 1e-9


class Recogniser:
    """Threads may share one."""

    def __init__(self, memory: Memory, reader: TermReader) -> None:
        self._reader, self._space = reader, memory.space
        by_term, count = memory.documents_by_term, len(memory.subjects)
        stems = by_term.where(kinds(self._space.terms)[by_term.owners] == Kind.STEM)
        self._documents = kept = stems.having(stems.values / SHARES[Kind.STEM] ** 0.5).transposed(
            count
        )
        # Of a common stem only some documents are kept. The less there is of a vector, the more
        # exactly it must agree.
        whole = np.bincount(kept.owners, kept.values**2, count)
        self._tolerances = _TOLERANCE * whole**4 + _ROUNDING
        by_rarity = np.lexsort((-self._space.rarities[kept.columns], kept.owners))
        rarest = by_rarity[kept.offsets[:-1][kept.lengths > 0]]
        self._by_rarest_stem = Sparse.summing(
            kept.columns[rarest], kept.owners[rarest], kept.values[rarest], len(self._space)
        )
        self._rarity_of_unknown = np.log(1 + count)

    def learnt(self, texts: Sequence[str]) -> Flags:
        """For each text, whether it is one of the training documents."""
        vectors = self._vectors(texts)
        candidates = self._by_rarest_stem.take(vectors.columns)
        gaps = candidates.values - vectors.values[candidates.owners]
        close = gaps**2 <= self._tolerances[candidates.columns]
        rows, documents = vectors.owners[candidates.owners[close]], candidates.columns[close]

        theirs = self._documents.take(documents)
        places = find(
            pair_keys(vectors.owners, vectors.columns),
            pair_keys(rows[theirs.owners], theirs.columns),
        )
        ours = np.append(vectors.values, 0)[places]
        distances = np.bincount(theirs.owners, (theirs.values - ours) ** 2, len(documents))
        learnt = np.zeros(len(texts), np.bool_)
        learnt[rows[distances <= self._tolerances[documents]]] = True
        return learnt

    def _vectors(self, texts: Sequence[str]) -> Sparse:
        """Stems that no training document has count towards the length, and are then left out."""
        stems = Sparse.summing(*self._reader.read(texts)[0], len(texts))
        places = find(self._space.terms, stems.columns).astype(np.int32)
        rarities = np.where(places >= 0, self._space.rarities[places], self._rarity_of_unknown)
        weights = np.log1p(stems.values) * rarities
        weights /= np.sqrt(np.bincount(stems.owners, weights**2))[stems.owners]
        return Sparse(stems.offsets, places, weights.astype(np.float32)).where(places >= 0)

"""Each document's F1@5, and what it would be if one concept's weight changed."""

import numpy as np

from skoscope.indexing.keys import ranges
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, majors, pair_keys

CUTOFF = 5
_NOTHING = 1e-6  # what rounding leaves of a weight that was taken away
_LAST_KEY = np.iinfo(np.int64).max


class Scoreboard:
    """A key stands for a document and a concept, as `pair_keys` makes it."""

    def __init__(self, subjects: Rows, keys: Indexes, weights: Scores) -> None:
        self._subjects = np.append(np.sort(subjects.keys), _LAST_KEY)
        self._wanted = subjects.lengths
        self._keys: Indexes = np.array([_LAST_KEY])
        self._weights: Scores = np.zeros(1)
        self._ranks = np.zeros(1, np.int64)
        self._found = np.zeros(len(subjects), np.int64)
        # The best concepts, and the one that waits behind them.
        self._best = np.zeros((len(subjects), CUTOFF + 1))
        self._right = np.zeros((len(subjects), CUTOFF + 1), np.int64)
        self._hits = np.zeros(len(subjects), np.int64)
        self.add(*summed(keys, weights))

    def __len__(self) -> int:
        return len(self._wanted)

    def is_subject(self, keys: Indexes) -> Flags:
        return np.asarray(self._subjects[np.searchsorted(self._subjects, keys)] == keys)

    def gains(self, keys: Indexes, changes: Scores) -> Scores:
        """What each change of a weight, by itself, would add to its document's F1."""
        documents, at = majors(keys), np.searchsorted(self._keys, keys)
        before = self._weights[at] * (self._keys[at] == keys)
        after, was_found = before + changes, before > _NOTHING
        was_shown = was_found & (self._ranks[at] < CUTOFF)
        rival = documents, CUTOFF - 1 + was_shown
        shown = after > np.maximum(self._best[rival], _NOTHING)
        swap = (shown.astype(np.int64) - was_shown) * (self.is_subject(keys) - self._right[rival])
        hits, found, wanted = self._hits[documents], self._found[documents], self._wanted[documents]
        now_found = found + (after > _NOTHING) - was_found
        return _f1(hits + swap, now_found, wanted) - _f1(hits, found, wanted)

    def add(self, keys: Indexes, changes: Scores) -> None:
        """Change weights for good. The keys are distinct and rising."""
        at = np.searchsorted(self._keys, keys)
        new = self._keys[at] != keys
        self._weights[at[~new]] += changes[~new]
        self._keys = np.insert(self._keys, at[new], keys[new])
        self._weights = np.insert(self._weights, at[new], changes[new])
        self._ranks = np.insert(self._ranks, at[new], 0)
        self._rank(np.unique(majors(keys)))

    def _rank(self, documents: Indexes) -> None:
        starts, ends = (
            np.searchsorted(self._keys, pair_keys(edge, np.zeros_like(edge)))
            for edge in (documents, documents + 1)
        )
        owner, rows = ranges(starts, ends)
        ranks = rows - starts[owner]
        rows = rows[np.lexsort((-self._weights[rows], owner))]
        self._ranks[rows] = ranks
        found = self._weights[rows] > _NOTHING
        self._found[documents] = np.bincount(owner[found], minlength=len(documents))
        best = found & (ranks <= CUTOFF)
        places = documents[owner[best]], ranks[best]
        self._best[documents] = self._right[documents] = 0
        self._best[places] = self._weights[rows[best]]
        self._right[places] = self.is_subject(self._keys[rows[best]])
        self._hits[documents] = self._right[documents, :CUTOFF].sum(axis=1)


def summed(keys: Indexes, weights: Scores) -> tuple[Indexes, Scores]:
    distinct, each = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(each, weights, len(distinct)).astype(np.float64)


def _f1(hits: Indexes, found: Indexes, wanted: Indexes) -> Scores:
    return np.asarray(2 * hits / np.maximum(np.minimum(found, CUTOFF) + wanted, 1))

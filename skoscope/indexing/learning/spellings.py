"""Texts and preferred labels as runs of letters, in a spelling that related languages share.

So "catalysis" has most of "Katalyse", and a compound has its parts, without any dictionary.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from skoscope.indexing.learning.sparse import Sparse, dots, find, strongest
from skoscope.indexing.learning.terms import Entries, prominence, title_ends
from skoscope.model.arrays import Indexes, Scores, offsets_of, owners

# Stored models hold the hashes of runs, so the way to them must never change.
_RUN = 4
_MARKS = re.compile("[\u0300-\u036f\xad]")
_SAME = (("ph", "f"), ("th", "t"), ("c", "k"), ("z", "k"), ("q", "k"), ("y", "i"))
_NO_LETTER = re.compile(r"[\s!-/:-@\[-`{-~\u2010-\u201f]")
_SPACE = ord(" ")

_CHARACTERS = 1_500
_LABELS_OF_A_RUN = 40
_EDGE = 3  # runs


def runs(texts: Sequence[str]) -> Entries:
    """The runs within the words at the start of each text. One may begin with a space."""
    plain = [_plain(text[:_CHARACTERS]) for text in texts]
    bounds = offsets_of(np.fromiter(map(len, plain), np.int64, len(plain)))
    letters = np.frombuffer("".join(plain).encode("utf-32-le", "surrogatepass"), np.uint32)
    places = np.flatnonzero(np.append(letters[1:] != letters[:-1], True)[: len(letters)])
    letters = np.append(letters[places], np.full(_RUN, _SPACE, np.uint32))
    hashed, whole = letters[:-_RUN].copy(), np.ones(len(places), np.bool_)
    for step in range(1, _RUN):
        following = letters[step : step - _RUN]
        hashed = hashed * np.uint32(1_000_003) + following
        whole &= following != _SPACE
    places = places[whole]
    rows = owners(bounds)[places]
    weights = prominence(places - bounds[rows], title_ends(texts)[rows])
    return rows, (hashed[whole] & 0x7FFFFFFF).astype(np.int32), weights


def _plain(text: str) -> str:
    text = _MARKS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    for letters, same in _SAME:
        text = text.replace(letters, same)
    return " " + _NO_LETTER.sub(" ", text)


@dataclass(frozen=True, eq=False)
class Spellings:
    runs: Indexes
    """Sorted hashes."""
    labels: Sparse
    """Each run's share of the label, by its rarity. The last label is empty."""
    starts: Sparse
    """The same for the first runs of each label alone."""
    ends: Sparse
    by_concept: Indexes
    """For each language and concept, its label."""
    concepts: Indexes
    """Each label's."""
    by_run: Sparse
    """The labels that each run does most for. A short label counts less."""

    @classmethod
    def of(cls, texts: list[str], languages: Indexes, concepts: Indexes, count: int) -> Self:
        """From each label's text, the number of its language, and its concept, one of `count`."""
        rows, hashed, weights = runs(texts)
        found = Sparse.summing(rows, hashed, weights, len(texts) + 1)
        hashes, numbers, counts = np.unique(found.columns, return_inverse=True, return_counts=True)
        labels = Sparse(found.offsets, numbers.astype(np.int32), found.values)
        labels = labels.having(np.log(1 + len(texts) / counts)[numbers]).shares()
        bounds, places = offsets_of(np.bincount(rows, minlength=len(labels))), np.arange(len(rows))
        in_order = Sparse(bounds, find(hashes, hashed).astype(np.int32), np.ones(len(rows), "f"))
        by_concept = np.full((languages.max(initial=0) + 1, count), len(texts), np.int32)
        by_concept[languages, concepts] = np.arange(len(texts))
        sizes = labels.lengths[labels.owners]
        by_run = labels.having(labels.values * sizes / (sizes + 2)).transposed(len(hashes))
        return cls(
            hashes,
            labels,
            in_order.where(places < bounds[rows] + _EDGE).shares(),
            in_order.where(places >= bounds[rows + 1] - _EDGE - 1).shares(),
            by_concept,
            np.append(concepts, count - 1),
            by_run.largest(_LABELS_OF_A_RUN),
        )

    def read(self, texts: Sequence[str]) -> Sparse:
        """The prominence in each text of the runs that labels have too."""
        found = Sparse.summing(*runs(texts), len(texts))
        places = find(self.runs, found.columns).astype(np.int32)
        return Sparse(found.offsets, places, found.values).where(places >= 0)

    def best_covered(self, found: Sparse, count: int) -> tuple[Indexes, Scores]:
        """The concepts of the labels that some runs cover best. A concept may come repeatedly."""
        labels, shares = strongest(found, self.by_run, len(self.labels), count)
        return self.concepts[labels], shares

    def coverage(self, found: Sparse, concepts: Indexes) -> Scores:
        """How much the runs cover of each concept's best label."""
        best: Scores = self._covered(self.labels, found, concepts).max(axis=0)
        return best

    def edge_coverage(self, found: Sparse, concepts: Indexes) -> tuple[Scores, Scores]:
        """The same for the label's worse covered edge, and for its end, a compound's head."""
        starts, ends = (self._covered(edge, found, concepts) for edge in (self.starts, self.ends))
        return np.minimum(starts, ends).max(axis=0), ends.max(axis=0)

    def sizes(self, concepts: Indexes) -> Indexes:
        """How many runs each concept's longest label has."""
        labels = self.by_concept[:, concepts]
        most: Indexes = (self.labels.offsets[labels + 1] - self.labels.offsets[labels]).max(axis=0)
        return most

    def of_concepts(self, concepts: Sparse) -> Sparse:
        """The runs of each row's concepts, which add up the concepts' values."""
        labels = self.by_concept[:, concepts.columns].T.ravel()
        theirs = self.labels.take(labels)
        entries = theirs.owners // len(self.by_concept)
        rows, values = concepts.owners[entries], concepts.values[entries]
        return Sparse.summing(rows, theirs.columns, values, len(concepts))

    def _covered(self, parts: Sparse, found: Sparse, concepts: Indexes) -> Scores:
        width = len(self.runs)
        return np.array([dots(found, parts, width, own[concepts]) for own in self.by_concept])

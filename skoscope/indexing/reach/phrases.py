"""The phrases that one indexer looks for, or passes over, and another does not."""

from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.indexing.keys import hashed, row_sums
from skoscope.indexing.label_indexer import LabelIndexer
from skoscope.indexing.morphology import stop_words
from skoscope.indexing.patterns import RETIRED
from skoscope.indexing.wordings import NO_LABEL
from skoscope.model.arrays import Indexes, owners
from skoscope.model.orthography import comparable

_MOST_COMPARED = 5_000


class Phrase(NamedTuple):
    words: frozenset[str]
    """Its spellings and lemmas."""
    needed: tuple[tuple[str, ...], ...]
    """For each word that a text must have, its spelling, lemma and stem. Any of them will do."""


class Repertoire:
    """An indexer's patterns as hashes, which do not depend on how words or concepts are numbered.

    They are comparable within one process.
    """

    def __init__(self, indexer: LabelIndexer) -> None:
        index = indexer.index
        self._patterns = patterns = index.patterns
        self._words = list(index.words)
        self._stop = {comparable(word, indexer.language) for word in stop_words(indexer.language)}
        words, uris = _hashes(self._words), _hashes(index.uris.to_pylist())
        place = np.arange(len(patterns.lemmas)) - patterns.offsets[owners(patterns.offsets)]
        manner = (place * 4 + patterns.gaps) * 2 + patterns.acronyms
        forms = (words[each] for each in (patterns.lemmas, patterns.spellings, patterns.stems))
        traits = (patterns.kinds * 4 + patterns.variants) * 4 + patterns.active * 2
        self._each = _mixed(
            row_sums(patterns.offsets, _mixed(manner, *forms)),
            traits + (patterns.bags != 0),
            words[patterns.qualifiers],
            patterns.initials,
            uris[patterns.concepts],
        )
        # Of two labels that match alike the first counts, so their order is compared too.
        live = np.flatnonzero(patterns.concepts != RETIRED)
        labels, concepts = patterns.labels[live], patterns.concepts[live]
        rank = np.where(labels == NO_LABEL, 0, labels - index.first_labels[concepts])
        self._by_concept = np.zeros(len(uris), np.uint64)
        np.add.at(self._by_concept, concepts, _mixed(self._each[live], rank))

    def differences(self, other: "Repertoire") -> list[Phrase] | None:
        """None where they differ in too many, or in how all of them are matched."""
        ours, theirs = self._unlike(other), other._unlike(self)
        if self._patterns.in_capitals != other._patterns.in_capitals:
            return None
        if self._patterns.marks_names != other._patterns.marks_names:
            return None
        if max(len(ours), len(theirs)) > _MOST_COMPARED:
            return None
        matcher = SequenceMatcher(None, self._each[ours].tolist(), other._each[theirs].tolist())
        return [
            phrase
            for verdict, start, end, first, last in matcher.get_opcodes()
            if verdict != "equal"
            for phrase in (
                *map(self._phrase, ours[start:end]),
                *map(other._phrase, theirs[first:last]),
            )
        ]

    def _unlike(self, other: "Repertoire") -> Indexes:
        """The patterns of the concepts that differ, in the order of the labels."""
        patterns = self._patterns
        shared = pc.is_in(self._by_concept, pa.array(other._by_concept))
        differs = np.append(~np.asarray(shared), False)
        rows = np.flatnonzero(differs[patterns.concepts])
        return rows[np.lexsort((patterns.labels[rows], patterns.concepts[rows]))]

    def _phrase(self, pattern: int) -> Phrase:
        patterns = self._patterns
        own = slice(*patterns.offsets[pattern : pattern + 2])
        numbers = zip(
            patterns.spellings[own], patterns.lemmas[own], patterns.stems[own], strict=True
        )
        words = [tuple(self._words[number] for number in word) for word in numbers]
        content = [word for word in words if word[0] not in self._stop]
        needed = content if patterns.bags[pattern] else words
        return Phrase(frozenset(form for word in words for form in word[:2]), tuple(needed))


def _hashes(texts: list[str]) -> Indexes:
    return np.fromiter(map(hash, texts), np.int64, len(texts)).view(np.uint64)


def _mixed(*columns: Indexes) -> Indexes:
    mixed = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        mixed *= np.uint64(0x9E3779B97F4A7C15)
        mixed += column.astype(np.uint64, copy=False)
    return hashed(mixed)

"""What the order of words says: a label's head, a definition's genus, and the concepts they name.

No rule says where a language puts the head. Both ends of a label are cues, and the thesaurus's
links show which one counts.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any
from zlib import crc32

import numpy as np
from scipy import sparse

from skoscope.indexing.likeness import ConceptTexts
from skoscope.indexing.morphology import snowball_stemmer
from skoscope.indexing.stop_lists import listed_words
from skoscope.model.arrays import offsets_of
from skoscope.model.texts import folded_list

Stems = tuple[str, ...]

_WORD = re.compile(
    r"[\u2e80-\u9fff]|[^\s\x21-\x2f\x3a-\x40\x5b-\x60\x7b-\xbf\u2000-\u206f\u2e80-\u9fff]+"
)
_QUALIFIER = re.compile(r"\s\([^()]*\)\s*$")
_CUE_COLUMNS = 1 << 18
_LONGEST_NAME = 5  # words
_WORDS_READ = 40
_GENUS_WORDS = 7
_SHORTEST_PART = 4  # letters of a compound
_MOST_NAMESAKES = 8


@dataclass(frozen=True)
class Phrase:
    label: Stems
    """In natural order: "Muscle, Smooth" has "muscle" last."""
    definition: Stems
    """Without the label, if it begins by repeating that."""


class Mention(IntEnum):
    """What is known of a concept that a phrase names."""

    SHARE = 0  # of the label's letters
    ENDS = 1
    BEGINS = 2
    INSIDE = 3
    EARLY = 4  # in the definition, as are the rest
    ORDER = 5
    LENGTH = 6
    CLOSES = 7  # a stop word follows, as one does after a genus


class PhraseReader:
    def __init__(self, labels: ConceptTexts, language: str) -> None:
        self._language, self._count = language, len(labels.groups)
        self._stop_words = {word for words in self._stems(listed_words(language)) for word in words}
        self._named: dict[Stems, dict[int, bool]] = {}
        """By its sorted stems, the concepts that have a label, and whether it is their first."""
        first = set(labels.groups.offsets.tolist())
        stems = self._stems([_natural(text) for text in labels.texts])
        for row, (name, concept) in enumerate(zip(stems, labels.concepts.tolist(), strict=True)):
            if not self._stop_words.issuperset(name):
                self._named.setdefault(tuple(sorted(name)), {}).setdefault(concept, row in first)

    def read(self, labels: Sequence[str], definitions: Sequence[str]) -> list[Phrase]:
        phrases = []
        for label, words in zip(
            self._stems([_natural(text) for text in labels]), self._stems(definitions), strict=True
        ):
            repeated = set(words[: len(label)]) == set(label)
            phrases.append(
                Phrase(label[:_WORDS_READ], words[len(label) * repeated :][:_WORDS_READ])
            )
        return phrases

    def _stems(self, texts: Sequence[str]) -> list[Stems]:
        split = [_WORD.findall(text) for text in folded_list(texts)]
        words = list({word for words in split for word in words})
        stemmer = snowball_stemmer(self._language)
        stems = dict(zip(words, stemmer.stemWords(words) if stemmer else words, strict=True))
        return [tuple(map(stems.__getitem__, words)) for words in split]

    def cues(self, phrases: Sequence[Phrase]) -> list[Any]:
        """For each kind of cue, a sparse matrix with a row for each phrase."""
        matrices = []
        for rows in zip(*map(self._cues, phrases), strict=True):
            columns = [crc32(cue.encode()) % _CUE_COLUMNS for row in rows for cue in row]
            weights = np.array([weight for row in rows for weight in row.values()], np.float32)
            parts = weights, np.array(columns, np.int32), offsets_of(np.array([*map(len, rows)]))
            matrices.append(sparse.csr_array(parts, shape=(len(rows), _CUE_COLUMNS)))
        return matrices

    def _cues(self, phrase: Phrase) -> list[dict[str, float]]:
        """All words, the last, the first, their affixes, and the definition's genus."""
        label = phrase.label
        last = {" ".join(label[-n:]): 1.0 for n in (1, 2) if label}
        first = {" ".join(label[:n]): 1.0 for n in (1, 2) if label}
        affixes: dict[str, float] = {}
        for n in (3, 4, 5, 7) if label else ():
            affixes |= {"-" + label[-1][-n:]: 1.0, label[0][:n] + "-": 1.0}
        words = [word for word in phrase.definition if word not in self._stop_words]
        genus: dict[str, float] = {}
        for place, word in enumerate(words[:_GENUS_WORDS]):
            genus.setdefault(word, 0.85**place)
            genus.setdefault(" ".join(words[place : place + 2]), 0.85**place)
        return [dict.fromkeys(label, 1.0), last, first, affixes, genus]

    def mentions(self, phrases: Sequence[Phrase]) -> list[Any]:
        """For each kind of `Mention`, a sparse matrix of phrases by concepts."""
        found: dict[tuple[int, int], list[float]] = {}
        for number, phrase in enumerate(phrases):
            for concept, kind, value in (*self._in_label(phrase), *self._in_definition(phrase)):
                row = found.setdefault((number, concept), [0.0] * len(Mention))
                row[kind] = max(row[kind], value)
        pairs = tuple(np.array(list(found), np.int32).reshape(-1, 2).T)
        values = np.array(list(found.values()), np.float32).reshape(-1, len(Mention))
        shape = len(phrases), self._count
        return [sparse.csr_array((column, pairs), shape=shape) for column in values.T]

    def _in_label(self, phrase: Phrase) -> Iterator[tuple[int, Mention, float]]:
        """Runs of its words, itself without one word, and the ends of a compound."""
        label = phrase.label
        parts = [(label[a:b], a == 0, b == len(label)) for a, b in _runs(len(label))]
        parts += [(label[:n] + label[n + 1 :], False, True) for n in range(1, len(label) - 1)]
        for cut in range(_SHORTEST_PART, len(label[-1]) - 1 if label else 0):
            parts.append(((label[-1][-cut:],), False, True))
        for cut in range(_SHORTEST_PART, len(label[0]) - 1 if label else 0):
            parts.append(((label[0][:cut],), True, False))
        letters = sum(map(len, label))
        for part, begins, ends in parts:
            for concept, weight in self._concepts(part):
                yield concept, Mention.SHARE, sum(map(len, part)) / letters
                place = Mention.BEGINS if begins else Mention.INSIDE
                yield concept, Mention.ENDS if ends else place, weight

    def _in_definition(self, phrase: Phrase) -> Iterator[tuple[int, Mention, float]]:
        words, order, reached = phrase.definition, 0, 0
        for start, end in _runs(len(words)):
            if named := self._concepts(words[start:end]):
                order, reached = order + (start >= reached), max(reached, end)
                closes = end == len(words) or words[end] in self._stop_words
                for concept, weight in named:
                    yield concept, Mention.EARLY, weight / (1 + start / 6)
                    yield concept, Mention.ORDER, 1 / order
                    yield concept, Mention.LENGTH, (end - start) / 3
                    yield concept, Mention.CLOSES, closes / (1 + start / 6)

    def _concepts(self, words: Stems) -> list[tuple[int, float]]:
        """A synonym counts less than a preferred label."""
        named = self._named.get(tuple(sorted(words)))
        if not named or len(named) > _MOST_NAMESAKES:
            return []
        return [(concept, 1.0 if first else 0.6) for concept, first in named.items()]


def _runs(count: int) -> Iterator[tuple[int, int]]:
    for start in range(count):
        for end in range(min(start + _LONGEST_NAME, count), start, -1):
            yield start, end


def _natural(label: str) -> str:
    return " ".join(reversed(re.split(r",\s", _QUALIFIER.sub("", label))))

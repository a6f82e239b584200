"""How much of two names agrees, word by word."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel, Prefix

from skoscope.indexing.alignment.names import Names
from skoscope.indexing.alignment.sides import Pairs, greatest
from skoscope.indexing.alignment.substitutions import Substitutions
from skoscope.indexing.alignment.words import Words
from skoscope.model.arrays import Flags, Indexes, Rows, Scores, majors, minors, pair_keys

Features = dict[str, Scores]

_RESPELT = 0.8  # the least share of letters in common
_ROOT, _ENDING = 4, 3  # letters
_BEGINNING = 2  # letters that must be the same, since a prefix often turns the meaning round
_IMPLIED = 0.6  # what a word counts that the other concept has only in its surroundings
_MOST_WORDS = 12  # that are compared each with each


@dataclass(frozen=True, eq=False)
class NameComparer:
    names: Names
    words: Words
    substitutions: Substitutions
    surroundings: Indexes
    """Sorted keys of a concept and a stem that is in its names or in those above it."""

    @cached_property
    def _rarity(self) -> Scores:
        return self.words.rarity(len(self.names))

    @cached_property
    def _on_both_sides(self) -> Flags:
        rows, count = self.words.rows, len(self.words.stems)
        halves = np.split(rows.values, rows.offsets[[self.names.split, len(self.names)]])[:2]
        return np.asarray(np.prod([np.bincount(h, None, count) > 0 for h in halves], axis=0), bool)

    @cached_property
    def _stems(self) -> tuple[Any, Indexes, Indexes]:
        """The stems, their lengths, and their letters as bits."""
        stems = self.words.stems
        bits = [sum({1 << ord(letter) % 62 for letter in stem}) for stem in stems]
        return np.array(stems, object), np.array(list(map(len, stems)), int), np.array(bits, int)

    def features(self, pairs: Pairs) -> Features:
        parts = [self._features(block) for block in pairs.blocks()]
        return {name: np.concatenate([p[name] for p in parts], dtype="f") for name in parts[0]}

    def surround(self, concepts: Indexes, stems: Indexes) -> Flags:
        return _among(pair_keys(concepts, stems), self.surroundings)

    def _features(self, pairs: Pairs) -> Features:
        count, words = len(pairs), self.words
        own, theirs = words.rows.take(pairs.first), words.rows.take(pairs.second)
        rests = (
            own.where(~_among(own.keys, theirs.keys)),
            theirs.where(~_among(theirs.keys, own.keys)),
        )
        alike, contrast = self._alike(*rests)

        def summed(rows: Rows, shares: Scores | float = 1) -> Scores:
            return np.asarray(np.bincount(rows.owners, self._rarity[rows.values] * shares, count))

        total = np.maximum(summed(own) + summed(theirs), 1e-6)
        unequal, unlike, unexplained, known, numbered = ([] for _ in range(5))
        for rest, credit, other in zip(rests, alike, (pairs.second, pairs.first), strict=True):
            implied = self.surround(self.names.concepts[other][rest.owners], rest.values)
            spared = np.maximum(self.substitutions.omissible[rest.values], _IMPLIED * implied)
            left = 1 - np.maximum(credit, spared)
            unequal.append(summed(rest))
            unlike.append(summed(rest, 1 - credit))
            unexplained.append(summed(rest, left))
            known.append(np.bincount(rest.owners, left * self._on_both_sides[rest.values], count))
            numbered.append(np.bincount(rest.owners, words.numbers[rest.values], count) > 0)
        filled = (own.lengths > 0) & (theirs.lengths > 0)
        same_text = filled & (words.spellings[pairs.first] == words.spellings[pairs.second])
        same_forms = same_text | (filled & (words.forms[pairs.first] == words.forms[pairs.second]))
        same_words = same_forms | (filled & (rests[0].lengths + rests[1].lengths == 0))
        differ = ~same_words

        def agreeing(missing: list[Scores]) -> Scores:
            return np.where(same_words, 1, filled * (1 - (missing[0] + missing[1]) / total))

        return {
            "same_text": same_text,
            "same_forms": same_forms,
            "same_words": same_words,
            "equal_words": agreeing(unequal),
            "alike_words": agreeing(unlike),
            "explained_words": agreeing(unexplained),
            "unexplained": differ * np.log1p(unexplained[0] + unexplained[1]),
            "known_words_differ": differ * np.minimum(known[0] + known[1], 2),
            "one_within_other": differ
            & filled
            & ((rests[0].lengths == 0) | (rests[1].lengths == 0)),
            "contrasting_words": differ * contrast,
            "numbers_differ": differ & (numbered[0] | numbered[1]),
        }

    def _alike(self, own: Rows, theirs: Rows) -> tuple[list[Scores], Scores]:
        """How well each word is matched by one of the other name, and the worst contrasts."""
        short = (own.lengths <= _MOST_WORDS) & (theirs.lengths <= _MOST_WORDS)
        one = np.flatnonzero(short[own.owners])
        crossed = Rows(theirs.offsets, np.arange(len(theirs.values))).take(own.owners[one])
        one, other = one[crossed.owners], crossed.values
        keys, places = np.unique(pair_keys(own.values[one], theirs.values[other]), False, True)
        stems = Pairs(majors(keys), minors(keys))
        contrast = self.substitutions.contrast(keys)
        alike = np.maximum(self.substitutions.likeness(keys), self._respelt(stems) * (1 - contrast))
        alike *= ~(self.words.numbers[stems.first] & self.words.numbers[stems.second])
        credit = [
            greatest(at, alike[places], len(rows.values))
            for at, rows in ((one, own), (other, theirs))
        ]
        return credit, greatest(own.owners[one], contrast[places], len(own))

    def _respelt(self, pairs: Pairs) -> Scores:
        """For stems with nearly the same letters, or with the same root."""
        stems, lengths, bits = self._stems
        found = np.zeros(len(pairs), np.float32)
        near = np.bitwise_count(bits[pairs.first] ^ bits[pairs.second]) <= 2 * _ENDING - 1
        near &= np.minimum(lengths[pairs.first], lengths[pairs.second]) >= _ROOT
        pairs = pairs.take(near)
        texts = stems[pairs.first].tolist(), stems[pairs.second].tolist()
        common = process.cpdist(*texts, scorer=Indel.normalized_similarity)
        root = process.cpdist(*texts, scorer=Prefix.similarity).astype(int)
        longer = np.maximum(lengths[pairs.first], lengths[pairs.second])
        related = (common >= _RESPELT) & (root >= _BEGINNING)
        related |= (root >= _ROOT) & (longer - root <= _ENDING)
        found[near] = common * related
        return found


def _among(keys: Indexes, rising: Indexes) -> Flags:
    if not len(rising):
        return np.zeros(len(keys), bool)
    return np.asarray(rising.take(np.searchsorted(rising, keys), mode="clip") == keys)

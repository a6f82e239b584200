"""The labels that share words with a phrase."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

import numpy as np

from skoscope.indexing.morphology import Morphology
from skoscope.indexing.terminology.label_words import NONE, LabelWords, significant
from skoscope.model.arrays import Rows, pair_keys

_SHARED_LETTERS = 5
_SHORTEST_PART = 4  # letters, of a compound


@dataclass(frozen=True)
class Kin:
    """Concepts, by what one of their labels is to the phrase. The examples are for "food price"."""

    heads: frozenset[int]
    """Its main word, perhaps with more of its words: "Prices"."""
    modifiers: frozenset[int]
    """Only other words of it: "Food"."""
    cousins: frozenset[int]
    """Its main word, with a word that it lacks: "Oil prices"."""
    longer: frozenset[int]
    """All its words, and one more: "Food price index"."""
    derived: frozenset[int]
    """A form of each of its words: "Food pricing"."""


class Kinship:
    def __init__(self, words: LabelWords) -> None:
        self._words = words
        tokens = words.tokens.take(significant(words.tokens))
        self._lemmas = Rows.from_keys(pair_keys(tokens.documents, tokens.lemmas), len(words.texts))
        openings = [word[:_SHARED_LETTERS] for word in words.vocabulary]
        self._openings = np.unique(openings, return_inverse=True)[1]
        keys = pair_keys(self._openings[tokens.lemmas], tokens.documents)
        self._by_opening = Rows.from_keys(keys, len(openings))
        self._heads = np.append(words.tokens.lemmas, NONE)[words.heads]

    def of(self, phrase: int) -> Kin:
        words = self._words
        tokens = words.corpus.phrases.tokens.take(words.phrase_tokens[phrase])
        lemmas, stop = tokens.lemmas.tolist(), np.flatnonzero(~significant(tokens)).tolist()
        head = lemmas[0] if words.head_first else lemmas[min(stop, default=0) - 1]
        own = {lemma for place, lemma in enumerate(lemmas) if place not in stop}
        labels = np.unique(self._by_opening.take(self._openings[lemmas]).values).tolist()
        heads, modifiers, cousins, longer, derived = (set[int]() for _ in range(5))
        for label in labels:
            theirs, concept = set(self._lemmas[label].tolist()), int(words.concepts[label])
            if theirs < own:
                (heads if head in theirs else modifiers).add(concept)
            elif own < theirs and len(theirs) == len(own) + 1:
                longer.add(concept)
            elif len(theirs) == len(own) and self._are_akin(own, theirs):
                derived.add(concept)
            if self._heads[label] == head and theirs - own:
                cousins.add(concept)
        heads |= self._ending(words.vocabulary[head]) if len(own) == 1 else set()
        return Kin(*map(frozenset, (heads, modifiers - heads, cousins - heads, longer, derived)))

    def _are_akin(self, ours: set[int], theirs: set[int]) -> bool:
        spelt = self._words.vocabulary
        return all(any(akin(spelt[a], spelt[b]) for b in theirs) for a in ours)

    def _ending(self, compound: str) -> set[int]:
        """The concepts with a label that is the last part of a compound."""
        cuts = range(_SHORTEST_PART, len(compound) - _SHORTEST_PART + 1)
        return {self._parts[compound[cut:]] for cut in cuts if compound[cut:] in self._parts}

    @cached_property
    def _parts(self) -> dict[str, int]:
        words = self._words
        if not Morphology(words.corpus.language).forms_compounds:
            return {}
        single = np.flatnonzero(self._lemmas.lengths == 1)
        lemmas = self._lemmas.take(single).values.tolist()
        concepts = words.concepts[single].tolist()
        return {words.vocabulary[n]: concept for n, concept in zip(lemmas, concepts, strict=True)}


def akin(first: str, second: str) -> bool:
    """Whether two words begin alike.

    >>> akin("microscope", "microscopy"), akin("microscope", "microbe")
    (True, False)
    """
    shared = max(_SHARED_LETTERS, ceil(0.6 * max(len(first), len(second))))
    return first[:shared] == second[:shared]

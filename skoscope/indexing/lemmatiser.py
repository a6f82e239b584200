"""A word's lemma: from simplemma's dictionary, or worked out so that no part of the word is lost.

simplemma's own last resort cuts up to five letters off a word that it does not know, and so takes
the Finnish kirjareppu for kirja. It is left out here.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from skoscope.indexing.compounds import COMPOUNDING, LONGEST_WORD, Splitter
from skoscope.indexing.dictionaries import OneDictionary, dictionary, tables
from skoscope.indexing.english import DEGREES, INFLECTIONS
from skoscope.indexing.noun_table import CAPITALISED_NOUNS, NounTable
from skoscope.indexing.word_set import Letters, WordSet
from skoscope.model.arrays import Flags, run_starts

if TYPE_CHECKING:
    from simplemma.strategies import DictionaryLookupStrategy, LemmatizationStrategy

# The longest ending that a word may lose to the stemmer. Longer ones tend to make another word.
_ENDINGS = {
    **dict.fromkeys(["et", "fi", "hu", "tr"], 12),
    **dict.fromkeys(["cs", "el", "hbs", "hy", "lt", "pl", "ru"], 3),
    **dict.fromkeys(["da", "es", "nb", "nn", "sv"], 2),
}
_WITHOUT_STEMMER = frozenset({"bg", "lv", "sk", "uk"})
_LONGEST_GUESSED_ENDING = 2
_SHORTEST_GUESSED_STEM = 7
_SHORTEST_STEM = 5
_SHORTEST_HEAD = 3
_SHORTEST_LONE_HEAD = 6  # after a start that is no word


class Lemmatiser:
    """Takes spellings, and gives lemmas in lower case. That of an unknown word may be a stem."""

    def __init__(
        self, code: str, stop_words: Iterable[str], stems: Callable[[list[str]], list[str]]
    ) -> None:
        self._code = code
        self._stop_words = stop_words
        self._stems = stems

    @cached_property
    def _lemmas(self) -> Mapping[str, str]:
        return dictionary(self._code)

    @cached_property
    def splitter(self) -> Splitter:
        return Splitter(self._code, WordSet(tables(self._code)["forms"]), self._stop_words)

    @cached_property
    def _nouns(self) -> NounTable:
        return NounTable(tables(self._code))

    @cached_property
    def _headwords(self) -> WordSet:
        return WordSet(tables(self._code)["headwords"])

    @cached_property
    def _dictionary(self) -> "DictionaryLookupStrategy":
        from simplemma.strategies import DictionaryLookupStrategy

        return DictionaryLookupStrategy(OneDictionary(self._lemmas))

    @cached_property
    def _rules(self) -> list["LemmatizationStrategy"]:
        from simplemma import strategies

        if self._code in COMPOUNDING:  # a prefix is found as a compound's first part
            return [strategies.RulesStrategy()]
        return [
            strategies.CliticDecompositionStrategy(self._dictionary),
            strategies.RulesStrategy(),
            strategies.PrefixDecompositionStrategy(dictionary_lookup=self._dictionary),
            strategies.MorphemeDecompositionStrategy(self._dictionary),
        ]

    def entry(self, spelling: str) -> str | None:
        """The lemma as the dictionary has it, for the word in lower case or else with a capital."""
        if spelling.isascii() or self._code in COMPOUNDING:  # spares importing simplemma
            return self._lemmas.get(spelling) or self._lemmas.get(spelling.capitalize())
        return self._dictionary.get_lemma(spelling, self._code)

    def lemmas(self, spellings: list[str]) -> list[str]:
        if not self._lemmas:
            return spellings
        if self._code == "en":
            return [self._english(word).lower() for word in spellings]
        lemmas = self._listed(spellings)
        unknown = [word for word, lemma in zip(spellings, lemmas, strict=True) if not lemma]
        if not unknown:
            return lemmas
        guesses = iter(self._guessed(unknown))
        return [lemma or next(guesses) for lemma in lemmas]

    def _english(self, spelling: str) -> str:
        if spelling.endswith(DEGREES):
            return spelling
        if lemma := self.entry(spelling):
            return lemma
        return self._by_rule(spelling) if spelling.endswith(INFLECTIONS) else spelling

    def _listed(self, spellings: list[str]) -> list[str]:
        """Empty for a word that the dictionary lacks.

        Where a lemma is in turn a form of another, its forms follow it, or it would not match them.
        """
        if self._code in CAPITALISED_NOUNS:
            return self._nouns.lemmas(spellings)
        lemmas = self._looked_up(spellings)
        others = list(set(lemmas).difference(spellings, [""]))
        further = dict(zip([*spellings, *others], lemmas + self._looked_up(others), strict=True))
        return [further.get(lemma) or lemma for lemma in lemmas]

    def _looked_up(self, spellings: list[str]) -> list[str]:
        lemmas = [(self.entry(word) or "").lower() for word in spellings]
        # The dictionary has one lemma for a form. A word with forms of its own that is not that
        # lemma with an ending only looks like its form: the Finnish tee (tea) and tehdä (do).
        headwords = self._headwords.has(Letters(spellings).whole())
        for row in np.flatnonzero(headwords).tolist():
            word, lemma = spellings[row], lemmas[row]
            if len(word) <= len(lemma) or not word.startswith(lemma[:-1]):
                lemmas[row] = word
        return lemmas

    def _guessed(self, spellings: list[str]) -> list[str]:
        """A compound is inflected as its head is. Other words go by rules, then lose an ending."""
        sure, likely = self._by_head(spellings) if self._code in COMPOUNDING else ({}, {})
        rest = [word for word in spellings if word not in sure]
        ruled = list(map(self._by_rule, rest))
        ruled = [likely.get(w, w) if r == w else r for w, r in zip(rest, ruled, strict=True)]
        sure.update(zip(rest, self._without_endings(ruled), strict=True))
        return list(map(sure.__getitem__, spellings))

    def _by_head(self, spellings: list[str]) -> tuple[dict[str, str], dict[str, str]]:
        """The lemmas of the words that are two words, and of those that only end in a word."""
        words = list(map(str.casefold, spellings))
        rows, cuts, known = self.splitter.cuts(words, _SHORTEST_HEAD)
        long = np.fromiter(map(len, words), np.int64)[rows] - cuts >= _SHORTEST_LONE_HEAD

        def lemmatised(chosen: Flags) -> dict[str, str]:
            first = np.flatnonzero(chosen)[run_starts(rows[chosen])]
            places = list(zip(rows[first].tolist(), cuts[first].tolist(), strict=True))
            heads = list({words[row][cut:] for row, cut in places})
            lemmas = dict(zip(heads, self._listed(heads), strict=True))
            return {
                spellings[row]: words[row][:cut] + (lemmas[head := words[row][cut:]] or head)
                for row, cut in places
            }

        return lemmatised(known), lemmatised(long & ~np.isin(rows, rows[known], kind="table"))

    def _by_rule(self, spelling: str) -> str:
        if len(spelling) <= LONGEST_WORD and spelling.isalpha():
            word = spelling.capitalize() if self._code in CAPITALISED_NOUNS else spelling
            for rule in self._rules:
                if lemma := rule.get_lemma(word, self._code):
                    return lemma.lower()
        return spelling

    def _without_endings(self, words: list[str]) -> list[str]:
        if self._code in _WITHOUT_STEMMER:
            return list(map(self._shortened, words))
        if self._code not in _ENDINGS:
            return words
        return list(map(self._stemmed, words, self._stems(words)))

    def _stemmed(self, word: str, stem: str) -> str:
        """The lemma of a shorter form with the same stem, or else the stem."""
        ending = len(word) - len(stem)
        if len(stem) < _SHORTEST_STEM or not 0 < ending <= _ENDINGS[self._code]:
            return word
        if len(word) > LONGEST_WORD or not word.isalpha() or self.entry(word):
            return word
        for end in range(len(word) - 1, len(stem) - 1, -1):
            if (lemma := self.entry(word[:end])) and self._stems([word[:end]]) == [stem]:
                return lemma.lower()
        return stem

    def _shortened(self, word: str) -> str:
        for end in range(len(word) - 1, len(word) - 1 - _LONGEST_GUESSED_ENDING, -1):
            if end >= _SHORTEST_GUESSED_STEM and (lemma := self.entry(word[:end])):
                return word if self.entry(word) else lemma.lower()
        return word

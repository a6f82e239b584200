"""What we know of a language's words: stop words, lemmas and compounds."""

import threading
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from skoscope.indexing.compounds import COMPOUNDING, LONGEST_WORD
from skoscope.indexing.dictionaries import dictionary_code
from skoscope.indexing.english import PLACES, americanised, nouns_behind
from skoscope.indexing.lemmatiser import Lemmatiser
from skoscope.indexing.spelling import Speller
from skoscope.indexing.stop_lists import listed_words
from skoscope.model.arrays import Indexes
from skoscope.model.orthography import elided_words

_SHORTEST_HEAD = 4
_FUNCTION_WORDS = 400  # a longer list of stop words also holds nouns and verbs
_STEMMER_CODES = {"nb": "no", "nn": "no", "bs": "sr", "hr": "sr"}
_ROOT = 3  # letters
# The dictionary leads "better" and "best" to these words for "good", which also mean "goods".
_GOOD = {"de": "gut", "nl": "goed"}
# The stop words that may stand between a label's words: those that link, and those that coordinate.
_JOINERS = {
    "de": ("der des dem den die das von vom für im in am an auf zur zum", "und oder"),
    "en": ("of for in on to the a an", "and or"),
    "es": ("de del en para el la los las", "y e o"),
    "fi": ("", "ja tai sekä"),
    "fr": ("de du des d en pour le la les l", "et ou"),
    "it": ("di del della dei delle in per il la", "e ed o"),
    "nl": ("van voor in de het", "en of"),
    "pt": ("de do da dos das em para", "e ou"),
    "sv": ("av för i på", "och eller"),
}


@cache
def stop_words(language: str) -> frozenset[str]:
    """The language's function words, or none if there is no list for it."""
    listed = listed_words(language)
    mixed = len(listed) > _FUNCTION_WORDS
    words = [word for word in listed if not (mixed and len(word) > 3)]
    return frozenset(words + elided_words(language))


def joining_words(language: str) -> list[str]:
    """The articles, prepositions and conjunctions that may stand between a label's words."""
    return " ".join(_JOINERS.get(language, ())).split()


def snowball_stemmer(language: str) -> Any:
    """A new one, or None for a language that Snowball lacks."""
    import Stemmer  # type: ignore[import-not-found]

    try:
        return Stemmer.Stemmer(_STEMMER_CODES.get(language, language), 0)
    except (KeyError, UnicodeError):
        return None


class Morphology:
    """Takes spellings. In a language that simplemma lacks, every word is its own lemma."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.speller = Speller(language, self.knows)
        self._code = dictionary_code(language)
        self._english = language == "en"
        self._stemming = threading.Lock()  # a stemmer serves one thread at a time
        self._stemmer = snowball_stemmer(language)
        self.stop_words = stop_words(language)
        self._common_words = frozenset(listed_words(language)) - self.stop_words
        self.links, self.conjunctions = (set(w.split()) for w in _JOINERS.get(language, ("", "")))
        self.links.update(elided_words(language, links_only=True))
        self.places = PLACES if self._english else {}
        self.forms_compounds = self._code in COMPOUNDING
        self._lemmatiser = Lemmatiser(self._code, self.stop_words, self.stems)

    def knows(self, spelling: str) -> bool:
        """True for an ordinary word of the language, which an acronym is not."""
        if spelling in self.stop_words:
            return True
        lemma = self._lemmatiser.entry(spelling)
        return lemma is not None and not lemma.isupper()

    def lemmas(self, spellings: list[str]) -> list[str]:
        """The case-folded lemmas. Nothing is led to a stop word, or away from one.

        Nor is a very common word led to a lemma with another root: it is a pronoun or an auxiliary.
        """
        stop, common, good = self.stop_words, self._common_words, _GOOD.get(self.language)
        lemmas = [
            word
            if len(word) <= 2
            or word in stop
            or lemma in stop
            or (word in common and word[:_ROOT] != lemma[:_ROOT])
            or (lemma == good and word[0] != lemma[0])
            else lemma
            for word, lemma in zip(spellings, self._lemmatiser.lemmas(spellings), strict=True)
        ]
        lemmas = self.speller.keys(lemmas)
        return americanised(lemmas) if self._english else lemmas

    def stems(self, lemmas: list[str]) -> list[str]:
        """Snowball's stems, which related words share: too loose to match a word by itself."""
        if self._stemmer is None:
            return lemmas
        with self._stemming:
            return list(self._stemmer.stemWords([lemma[:LONGEST_WORD] for lemma in lemmas]))

    def bases(self, lemmas: list[str]) -> Iterable[tuple[int, list[str]]]:
        """Where derived words are, and the nouns that each may stand for."""
        return nouns_behind(lemmas) if self._english else self.speller.nouns_within(lemmas)

    def heads(self, lemmas: list[str]) -> tuple[Indexes, list[str]]:
        """Where compounds are, and the lemmas that they may end in, for each the longest first.

        It is the lemma that is split, so an inflection is never taken for a part.
        """
        if not self.forms_compounds:
            return np.zeros(0, np.int64), []
        rows, cuts, known = self._lemmatiser.splitter.cuts(lemmas, _SHORTEST_HEAD)
        rows, cuts = rows[known], cuts[known]
        ends = [lemmas[row][cut:] for row, cut in zip(rows.tolist(), cuts.tolist(), strict=True)]
        distinct = list(set(ends))
        heads = dict(zip(distinct, self.lemmas(distinct), strict=True))
        return rows, list(map(heads.__getitem__, ends))

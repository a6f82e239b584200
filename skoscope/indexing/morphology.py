"""What we know of a language's words: stop words, lemmas and compounds."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING

from skoscope.indexing.dictionaries import OneDictionary, dictionary, dictionary_code
from skoscope.indexing.english import INFLECTIONS, PLACES, americanised, nouns_behind
from skoscope.indexing.spelling import Speller
from skoscope.model.orthography import elided_words

if TYPE_CHECKING:
    from simplemma.strategies import DefaultStrategy, DictionaryLookupStrategy

_COMPOUNDING = frozenset({"da", "de", "et", "fi", "hu", "is", "lb", "nb", "nl", "nn", "sv"})
_CAPITALISED_NOUNS = frozenset({"de", "lb"})
# A modifier's ending in a compound, and on its own: Arbeit-s-markt, or ihmi-s-kunta from ihminen.
_LINKS = (("", ""), ("s", ""), ("e", ""), ("es", ""), ("n", ""), ("en", ""), ("s", "nen"))
_SHORTEST_MODIFIER = 3
_SHORTEST_HEAD = 4
_LONGEST_WORD = 64
_FUNCTION_WORDS = 400  # a longer list of stop words also holds nouns and verbs
_STOP_LIST_CODES = {"nb": "no", "nn": "no"}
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
    import stopwords  # type: ignore[import-untyped]

    listed = stopwords.safe_get_stopwords(_STOP_LIST_CODES.get(language, language))
    mixed = len(listed) > _FUNCTION_WORDS
    words = [word.lower() for word in listed if word and not (mixed and len(word) > 3)]
    return frozenset(words + elided_words(language))


class Morphology:
    """Takes spellings. In a language that simplemma lacks, every word is its own lemma."""

    def __init__(self, language: str) -> None:
        import Stemmer  # type: ignore[import-not-found]

        self.language = language
        self.speller = Speller(language, self.knows)
        self._code = dictionary_code(language)
        self._english = language == "en"
        self._stemming = threading.Lock()  # a stemmer serves one thread at a time
        try:
            self._stemmer = Stemmer.Stemmer(_STOP_LIST_CODES.get(language, language), 0)
        except (KeyError, UnicodeError):
            self._stemmer = None
        self.stop_words = stop_words(language)
        self.links, self.conjunctions = (set(w.split()) for w in _JOINERS.get(language, ("", "")))
        self.links.update(elided_words(language, links_only=True))
        self.places = PLACES if self._english else {}
        self.forms_compounds = self._code in _COMPOUNDING

    @cached_property
    def _lemmas(self) -> Mapping[str, str]:
        return dictionary(self._code)

    @cached_property
    def _dictionary(self) -> "DictionaryLookupStrategy":
        from simplemma.strategies import DictionaryLookupStrategy

        return DictionaryLookupStrategy(OneDictionary(self._lemmas))

    @cached_property
    def _lemmatiser(self) -> "DefaultStrategy":
        from simplemma.strategies import DefaultStrategy

        return DefaultStrategy(dictionary_factory=OneDictionary(self._lemmas))

    def knows(self, spelling: str) -> bool:
        """True for an ordinary word of the language, which an acronym is not."""
        if spelling in self.stop_words:
            return True
        if self._english and spelling.isascii():  # the same, without importing the lemmatiser
            lemma = self._lemmas.get(spelling) or self._lemmas.get(spelling.capitalize())
        else:
            lemma = self._dictionary.get_lemma(spelling, self._code)
        return lemma is not None and not lemma.isupper()

    def lemmas(self, spellings: list[str]) -> list[str]:
        """The case-folded lemmas. Nothing is led to a stop word, or away from one."""
        stop = self.stop_words
        look_up = self._look_up_english if self._english else self._look_up
        lemmas = [
            word
            if len(word) <= 2 or word in stop or (lemma := look_up(word).lower()) in stop
            else lemma
            for word in spellings
        ]
        lemmas = self.speller.keys(lemmas)
        return americanised(lemmas) if self._english else lemmas

    def stems(self, lemmas: list[str]) -> list[str]:
        """Snowball's stems, which related words share: too loose to match a word by itself."""
        if self._stemmer is None:
            return lemmas
        with self._stemming:
            return list(self._stemmer.stemWords([lemma[:_LONGEST_WORD] for lemma in lemmas]))

    def bases(self, lemmas: list[str]) -> Iterable[tuple[int, list[str]]]:
        """Where English adjectives and verbs are, and the nouns that each may stand for."""
        return nouns_behind(lemmas) if self._english else ()

    def heads(self, spelling: str) -> Iterator[str]:
        """The lemmas that a compound may end in, the longest first."""
        if len(spelling) > _LONGEST_WORD:
            return
        for cut in range(_SHORTEST_MODIFIER, len(spelling) - _SHORTEST_HEAD + 1):
            if self._is_modifier(spelling[:cut]) and spelling[cut:] not in self.stop_words:
                yield from self.lemmas([spelling[cut:]])

    def _look_up_english(self, spelling: str) -> str:
        """The lemmatiser's own first step, without the cost of the others, settles most words."""
        if lemma := self._lemmas.get(spelling):
            return lemma
        if spelling.endswith(INFLECTIONS):
            return self._look_up(spelling)
        return self._lemmas.get(spelling.capitalize()) or spelling

    def _look_up(self, spelling: str) -> str:
        if not self._lemmas or len(spelling) > _LONGEST_WORD:
            return spelling
        if self._code not in _CAPITALISED_NOUNS:
            return self._lemmatiser.get_lemma(spelling, self._code) or spelling
        if "ss" in spelling:  # capitals, and the Swiss, have no ß
            sharp = "ß".join(spelling.rsplit("ss", 1))
            spelling = sharp if self.knows(sharp) else spelling
        # Labels are nouns, so that reading comes first. It leaves an adjective's ending on.
        noun = (self._lemmatiser.get_lemma(spelling.capitalize(), self._code) or spelling).lower()
        shorter = (self._dictionary.get_lemma(noun, self._code) or noun).lower()
        return shorter if noun.startswith(shorter) else noun

    def _is_modifier(self, start: str) -> bool:
        stems = (start.removesuffix(link) + end for link, end in _LINKS if start.endswith(link))
        return any(
            len(stem) >= _SHORTEST_MODIFIER and stem not in self.stop_words and self.knows(stem)
            for stem in stems
        )

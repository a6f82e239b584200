"""Telling the texts that are clearly not in an expected language, and what they are in instead."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import pairwise

from skoscope.indexing.dictionaries import dictionary, dictionary_code
from skoscope.indexing.morphology import Morphology, stop_words
from skoscope.indexing.spelling import spelling_of
from skoscope.indexing.tokens import FORM_ENCODING, tokenise

UNDETERMINED = "und"

_WIDESPREAD = "en de fr es it pt nl sv da nb fi pl cs hu ro tr id ca ru uk bg el ar fa hi"
_CHARACTERS = 1_000
_SHORTEST_WORD = 2
_ORDINARY = 0.8
"""A text with this share of known words is in the expected language, and loads no dictionary."""

_MOST, _MANY = 0.6, 0.4
"""Shares of a text's words, which another language knows or the expected one lacks."""

_SURE_LEAD = 3
"""So many more distinct stop words settle the language."""

_DICTIONARIES = 3
"""So many of the likely languages are judged by their dictionaries, which are slow to load."""

_FEWEST_WORDS = 4
"""Fewer may be a name, such as Banco de Chile."""


class LanguageCheck:
    """Threads may share one."""

    def __init__(self, expected: str) -> None:
        self._expected = expected
        self._knowledge: dict[str, Callable[[str], bool]] = {}

    def languages(
        self, texts: Sequence[str], likely: Sequence[str], prepare: Callable[[str], None]
    ) -> list[str]:
        """Each text's language: the expected one, unless another has more of its words.

        `likely` are the thesaurus's languages. `prepare` is called before a language's dictionary
        is first used.
        """
        tokens = tokenise([text[:_CHARACTERS] for text in texts])
        spellings = [spelling_of(form.decode(FORM_ENCODING)) for form in tokens.distinct_forms]
        forms, offsets = tokens.forms.tolist(), tokens.offsets.tolist()
        languages = []
        for start, end in pairwise(offsets):
            words = [spellings[form] for form in forms[start:end] if spellings[form].isalpha()]
            languages.append(self._language(words, likely, prepare))
        return languages

    def telling_words(self, language: str) -> list[str]:
        """The language's stop words that are no words of the expected one."""
        knows = self._knows(self._expected)
        return sorted(w for w in stop_words(language) if len(w) > _SHORTEST_WORD and not knows(w))

    def _language(
        self, words: list[str], likely: Sequence[str], prepare: Callable[[str], None]
    ) -> str:
        knows = self._knows(self._expected)
        strange = [word for word in words if not knows(word)]
        if len(strange) <= (1 - _ORDINARY) * len(words):
            return self._expected
        leader, lead = self._by_stop_words(words, likely)
        if lead >= _SURE_LEAD:
            return leader
        others = [code for code in likely if code != self._expected][:_DICTIONARIES]
        for code in others:
            if code not in self._knowledge:
                prepare(code)
        if known := self._by_dictionary(words, strange, others):
            return known
        if lead > _stops(set(words), self._expected) and len(strange) >= _MANY * len(words):
            return leader if lead > 1 else UNDETERMINED
        return UNDETERMINED if self._is_unreadable(words, strange) else self._expected

    def _by_dictionary(self, words: list[str], strange: list[str], others: list[str]) -> str | None:
        def score(code: str) -> int:
            """A stop word counts twice, as a dictionary also holds names and borrowed words."""
            return sum(map(self._knows(code), words)) + _stops(words, code)

        best = max([self._expected, *others], key=score)
        most = sum(map(self._knows(best), words)) > _MOST * len(words)
        telling = _stops(words, best) > _stops(words, self._expected)
        clear = most and (telling or len(strange) >= _MANY * len(words))
        return best if clear and best != self._expected else None

    def _by_stop_words(self, words: list[str], likely: Sequence[str]) -> tuple[str, int]:
        """The language with the most distinct ones, and its lead over the expected language."""
        # Without a list of its own, the expected language would lose to any chance likeness.
        if len(words) < _FEWEST_WORDS or not _scripts(self._expected):
            return self._expected, 0
        count = partial(_stops, set(words))
        leader = max([self._expected, *likely, *_WIDESPREAD.split()], key=count)
        return leader, count(leader) - count(self._expected)

    def _is_unreadable(self, words: list[str], strange: list[str]) -> bool:
        """In another script, or a whole sentence of mostly unknown words."""
        if not (own := _scripts(self._expected)):
            return False
        if len(words) >= 2 * _FEWEST_WORDS and len(strange) >= _MOST * len(words):
            return True
        other = sum(len(word) for word in strange if _script(word) not in own)
        return 2 * other > sum(map(len, words))

    def _knows(self, language: str) -> Callable[[str], bool]:
        if language not in self._knowledge:
            self._knowledge[language] = lru_cache(100_000)(Morphology(language).knows)
        return self._knowledge[language]


def _stops(words: Iterable[str], language: str) -> int:
    return sum(map(stop_words(language).__contains__, words))


@cache
def _scripts(language: str) -> frozenset[str]:
    """There are none for a language without a dictionary, as all its words seem strange."""
    words = stop_words(language) if dictionary(dictionary_code(language)) else ()
    return frozenset(map(_script, words))


def _script(word: str) -> str:
    return unicodedata.name(word[0], "").partition(" ")[0]

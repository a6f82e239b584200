"""From a token as it is written to its spelling: the word as a dictionary or a label has it."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations, islice, product

from skoscope.model.korean import nouns_in
from skoscope.model.orthography import APOSTROPHES, comparable, optional_letters, standard

_ACCENTS = {
    "ca": "aà eèé ií oòó uú",
    "el": "αά εέ ηή ιίΐϊ οό υύΰϋ ωώ ϊΐι ϋΰυ",
    "es": "aá eé ií oó uúü",
    "fr": "eéèêë aâà cç iîï oô uûù",
    "gl": "aá eé ií oó uúü",
    "it": "aà eèé iì oò uù",
    "nl": "eëé iï",
    "oc": "aàá eèé ií oòó uú",
    "pt": "aãáâ cç eéê ií oõóô uú",
    "ro": "aăâ iî sș tț",
    **dict.fromkeys(("az", "tr"), "ıi"),  # the I of a foreign word, or of a foreign keyboard
}
"""A letter, and those that it may stand for when it is written as a capital."""

_MOST_CHANGES = 4
_MOST_READINGS = 1_000
_LONGEST_WORD = 32
_SHORTEST_WORD = 3  # in capitals, a shorter one is more likely an acronym
# In Persian the non-joiner is part of the spelling, and so of the dictionary's words.
_WITHIN_WORD = re.compile(r"[-‐.\s\xad\u200d\u2060]|(?<![\u0600-\u06ff])\u200c")
_ACRONYM_PLURAL = re.compile(r"[A-Z]{2,}s")
_COMPOUNDS = {
    "ja": (re.compile("[ァ-ヺー]{7,32}"), 3, 4),
    "ko": (re.compile("[가-힣]{4,32}"), 2, 2),
}
"""A word that may be a compound, and the least lengths of its first and its last part."""

Knows = Callable[[str], bool]


def spelling_of(form: str, language: str = "") -> str:
    """A token in small standard letters, without the breaks within it."""
    if not (form.isascii() and form.isalnum()):
        form = form if form.isalpha() else _WITHIN_WORD.sub("", form)
    elif form.islower():
        return form
    elif "I" not in form and form[-1] != "s":  # most of the others, at half the cost
        return form.lower()
    plural = form[-1:] == "s" and _ACRONYM_PLURAL.fullmatch(form)
    return standard(form[:-1] if plural else form, language) or form


def in_capitals(form: str) -> bool:
    """True where most letters are capitals: UK, mRNA and A, but not Be or the elided L'."""
    if form[-1:] in APOSTROPHES:
        return False
    return form.isupper() or sum(map(str.isupper, form)) > sum(map(str.islower, form))


class Speller:
    """One language's spellings. `knows` says whether its dictionary has one."""

    def __init__(self, language: str, knows: Knows) -> None:
        self._language, self._knows = language, knows
        self._accents = {each[0]: each[1:] for each in _ACCENTS.get(language, "").split()}
        self._optional: dict[str, str] = {}
        for letter, plain in optional_letters(language).items():
            self._optional[plain] = self._optional.get(plain, "") + letter
        self._particles = language == "ko"
        self._one_reading = not (self._accents or self._optional or self._particles)

    def spellings(self, forms: Iterable[str], in_labels: Knows | None = None) -> list[str]:
        """Where a form has several readings, the one that labels have comes first."""
        if self._one_reading:
            return [spelling_of(form, self._language) for form in forms]
        return [self._chosen(form, in_labels) for form in forms]

    def keys(self, spellings: Iterable[str]) -> list[str]:
        """The form in which spellings, and lemmas in small letters, are compared."""
        language = self._language
        return [word if word.isascii() else comparable(word, language) for word in spellings]

    def key(self, spelling: str) -> str:
        return comparable(spelling, self._language)

    def alternatives(self, form: str) -> list[str]:
        """The words that a form may be, if it is for the labels to choose. Otherwise none."""
        spelling = self._in_full(spelling_of(form, self._language))
        if not (others := list(self._others(form, spelling))):
            return []
        return [spelling, *(others if self._particles else filter(self._knows, others))]

    def nouns_within(self, words: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
        """Where Korean and katakana words are that may stand for a shorter noun, and those nouns.

        They are the word without its particles, and the last parts of a compound.
        """
        if self._language not in _COMPOUNDS:
            return
        compound, first, last = _COMPOUNDS[self._language]
        for row, word in enumerate(words):
            nouns = nouns_in(word) if self._particles else []
            for whole in filter(compound.fullmatch, [word, *nouns]):
                nouns += [whole[cut:] for cut in range(first, len(whole) - last + 1)]
            if nouns:
                yield row, nouns

    def _chosen(self, form: str, in_labels: Knows | None) -> str:
        spelling = self._in_full(spelling_of(form, self._language))
        if in_labels and in_labels(self.key(spelling)):
            return spelling
        if not (others := list(self._others(form, spelling))):
            return spelling
        known = self._knows(spelling)
        # A capital at the start of a known word is no reason to doubt it, but a heading is.
        if in_labels and (not known or form.isupper() or self._particles):
            for other in others:
                if in_labels(self.key(other)):
                    return other
        if known or self._particles:
            return spelling
        return next(filter(self._knows, others), spelling)

    def _others(self, form: str, spelling: str) -> Iterable[str]:
        if self._particles:
            return nouns_in(spelling)
        if not self._accents or not form[:1].isupper():
            return ()
        if not form.isupper():
            return [letter + spelling[1:] for letter in self._accents.get(spelling[0], "")]
        return _respelt(spelling, self._accents) if len(spelling) >= _SHORTEST_WORD else ()

    def _in_full(self, spelling: str) -> str:
        """With the optional letters as the dictionary has them, whichever were typed."""
        if not self._optional:
            return spelling
        plain = spelling
        for letter, typed in optional_letters(self._language).items():
            plain = plain.replace(letter, typed)
        for typed, letter in self._optional.items():
            if len(typed) > 1 and typed in plain and self._knows(plain.replace(typed, letter)):
                return plain.replace(typed, letter)
        if self._knows(spelling):
            return spelling
        if self._knows(plain):
            return plain
        return next(filter(self._knows, _respelt(plain, self._optional, 2)), spelling)


def _respelt(word: str, letters: Mapping[str, str], most: int = _MOST_CHANGES) -> Iterator[str]:
    """The word with some of its letters replaced, the fewest first."""
    places = [at for at, each in enumerate(word) if each in letters and len(word) <= _LONGEST_WORD]

    def every() -> Iterator[str]:
        for count in range(1, most + 1):
            for chosen in combinations(places, count):
                changed = list(word)
                for replacements in product(*(letters[word[at]] for at in chosen)):
                    for at, letter in zip(chosen, replacements, strict=True):
                        changed[at] = letter
                    yield "".join(changed)

    return islice(every(), _MOST_READINGS)

"""A noun's singular and plural, as far as the dictionary and the texts vouch for them."""

from collections import Counter
from collections.abc import Container

from skoscope.indexing.dictionaries import dictionary_code
from skoscope.indexing.lemmatiser import Lemmatiser
from skoscope.indexing.morphology import Morphology

_PLURAL_ENDINGS = {
    "en": ("s", "ae", "i", "a", "men", "children", "mice", "teeth", "feet"),
    **dict.fromkeys(["ca", "es", "gl", "pt"], ("s",)),
    **dict.fromkeys(["da", "nb", "nn", "no"], ("er", "ar")),
    "et": ("d",),
    "fi": ("t",),
    "fr": ("s", "x"),
    "it": ("i", "e"),
    "nl": ("en", "s"),
    "sv": ("ar", "er", "or"),
}
_PARTICIPLES = {"fi": ("va", "vä", "vat", "vät")}
_WITHOUT_CASES = frozenset({"ca", "en", "es", "fr", "gl", "it", "nl", "pt"})
_SHORTEST_HEAD = 4
_LONE_HEAD = 7  # letters that make a compound even after a start that is no word


class Inflection:
    """Takes and gives small letters."""

    def __init__(self, language: str) -> None:
        self.morphology = Morphology(language)
        self.has_cases = language not in _WITHOUT_CASES
        self._endings = _PLURAL_ENDINGS.get(language, ())
        self._code = dictionary_code(language)
        self._lemmatiser = Lemmatiser(self._code, self.morphology.stop_words, self.morphology.stems)
        self._lemmas: dict[str, str] = {}

    def lemmas(self, words: list[str]) -> list[str]:
        if new := [word for word in words if word not in self._lemmas]:
            self._lemmas.update(zip(new, self._lemmatiser.lemmas(new), strict=True))
        return [self._lemmas[word] for word in words]

    def is_plural(self, word: str, lemma: str) -> bool:
        return word != lemma and word.endswith(self._endings)

    def regular_plural(self, word: str) -> str:
        return word + "".join(self._endings[:1])

    def is_nominative(self, word: str, attested: Container[str]) -> bool:
        """As far as the dictionary tells, or else a shorter word with the same stem."""
        (lemma,), stems = self.lemmas([word]), self.morphology.stems
        if word.endswith(self._endings) or (word == lemma and self.morphology.knows(word)):
            return True
        if word != lemma:
            return not self._is_word(word)
        return not (word[:-1] in attested and stems([word]) == stems([word[:-1]]))

    def is_participle(self, word: str) -> bool:
        """One that hangs on the words before it, as the Finnish "liittyvä" (related to)."""
        return word.endswith(_PARTICIPLES.get(self._code, ()))

    def is_adjective(self, stem: str) -> bool:
        """A German one, without its ending."""
        declined = all(self.morphology.knows(stem + ending) for ending in ("em", "es"))
        return declined or stem.endswith(("isch", "lich", "ig", "iert"))

    def singular(self, word: str, attested: Counter[str]) -> str:
        (lemma,) = self.lemmas([word])
        if not self.has_cases and not self.is_plural(word, lemma):
            return word  # "banking" is no form of "bank"
        if lemma in attested or self._is_word(lemma):
            return lemma
        return min(attested, key=len)

    def plural(self, singular: str, attested: Counter[str]) -> str | None:
        """One that the texts have, or else one that is made from the stem of their forms."""
        forms = [word for word, _ in attested.most_common()]
        if self.has_cases:
            stems = (w[:end] for w in forms for end in range(len(w), len(singular) - 2, -1))
            made = (stem + ending for stem in stems for ending in self._endings)
            possible = sorted(
                {*made, *(singular + end for end in self._endings)}, key=lambda w: (len(w), w)
            )
            forms += [*filter(self.morphology.knows, possible), *filter(self._is_word, possible)]
        forms = [word for word in forms if self.is_plural(word, singular)]
        lemmas = self.lemmas(forms)
        return next((w for w, lemma in zip(forms, lemmas, strict=True) if lemma == singular), None)

    def _is_word(self, word: str) -> bool:
        """In the dictionary, or a compound of two words that are."""
        knows = self.morphology.knows
        cuts = range(_SHORTEST_HEAD - 1, len(word) - _SHORTEST_HEAD + 1)
        return knows(word) or (
            self.morphology.forms_compounds
            and any(
                knows(word[cut:])
                and (len(word) - cut >= _LONE_HEAD or knows(word[:cut]) or knows(word[: cut - 1]))
                for cut in cuts
            )
        )

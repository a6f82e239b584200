"""The languages of a model: which ones a corpus has, and in which of them a text is read."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from skoscope.indexing.foreign import UNDETERMINED, LanguageCheck
from skoscope.indexing.morphology import Morphology, stop_words
from skoscope.indexing.spelling import spelling_of
from skoscope.indexing.tokens import FORM_ENCODING, tokenise
from skoscope.model.arrays import Indexes, owners

_CHARACTERS = 700
_SURE_LEAD = 3
"""So many more stop words settle a text's language, without a look at the dictionaries."""

_FEWEST_DOCUMENTS, _SMALLEST_SHARE = 5, 0.01


def corpus_languages(
    texts: Sequence[str],
    assumed: Sequence[str],
    likely: Sequence[str],
    prepare: Callable[[str], None],
) -> list[str]:
    """The languages that enough of the texts are in, the commonest first.

    A text is in the language `assumed` for it, unless it is clearly in another. `likely` and
    `prepare` are as for `LanguageCheck`.
    """
    fewest = max(_FEWEST_DOCUMENTS, _SMALLEST_SHARE * len(texts))
    claims = Counter(assumed)
    usual = claims.most_common(1)[0][0]
    expected = [code if claims[code] >= fewest else usual for code in assumed]
    found = Counter[str]()
    for code in dict.fromkeys(expected):
        prepare(code)
        own = [text for text, each in zip(texts, expected, strict=True) if each == code]
        detected = LanguageCheck(code).languages(own, likely, prepare)
        found.update(code if each == UNDETERMINED else each for each in detected)
    ranked = found.most_common()
    return [ranked[0][0], *(code for code, count in ranked[1:] if count >= fewest)]


def contradicts(text: str, stated: str, languages: Sequence[str]) -> bool:
    """Whether the text's stop words clearly belong to one of these, not to the stated language."""
    words = set(text[:_CHARACTERS].lower().split())
    most = max(len(words & stop_words(code)) for code in languages)
    return most >= 2 * len(words & stop_words(stated)) + _SURE_LEAD


class LanguageChoice:
    """Chooses by the text alone, as a record may state a wrong language. Threads may share one."""

    def __init__(self, languages: Sequence[str]) -> None:
        self._languages = languages

    def __call__(self, texts: Sequence[str]) -> Indexes:
        """For each text, the number of the language with most of its words, or else 0."""
        if len(self._languages) == 1:
            return np.zeros(len(texts), np.int64)
        tokens = tokenise([text[:_CHARACTERS] for text in texts])
        rows, forms = owners(tokens.offsets), tokens.forms
        words = [form.decode(FORM_ENCODING).lower() for form in tokens.distinct_forms]

        def counts(flags: list[bool]) -> Indexes:
            return np.bincount(rows[np.array(flags, np.bool_)[forms]], minlength=len(texts))

        lists = map(stop_words, self._languages)
        points = np.array([counts(list(map(stops.__contains__, words))) for stops in lists])
        second, first = np.sort(points, axis=0)[-2:]
        unsure = first - second < _SURE_LEAD
        asked = {n: spelling_of(words[n]) for n in np.unique(forms[unsure[rows]]).tolist()}
        for number, morphology in enumerate(self._morphologies):
            known = [n in asked and morphology.knows(asked[n]) for n in range(len(words))]
            points[number] += counts(known) * unsure
        chosen: Indexes = points.argmax(axis=0)
        return chosen

    @cached_property
    def _morphologies(self) -> list[Morphology]:
        return [Morphology(code) for code in self._languages]

"""The lemmas of texts, as numbers, for counting which words occur together."""

from collections.abc import Sequence

import numpy as np

from skoscope.indexing.morphology import Morphology
from skoscope.indexing.spelling import spelling_of
from skoscope.indexing.tokens import FORM_ENCODING, tokenise
from skoscope.model.arrays import Indexes, Rows


class LemmaReader:
    """Numbers lemmas as they turn up. Stop words, numbers and lone Latin letters are left out."""

    def __init__(self, language: str) -> None:
        self._morphology = Morphology(language)
        self._forms: dict[bytes, int] = {}
        self.lemmas: dict[str, int] = {}

    def read(self, texts: Sequence[str]) -> Rows:
        language, knows = self._morphology.language, self._morphology.knows
        tokens = tokenise(texts, lambda a, b: knows(spelling_of(a + b, language)), language)
        found = self._numbers(tokens.distinct_forms)[tokens.forms]
        return Rows.from_keys(Rows(tokens.offsets, found).keys[found >= 0], len(texts))

    def _numbers(self, forms: list[bytes]) -> Indexes:
        new = [form for form in forms if form not in self._forms]
        words = self._morphology.speller.spellings(form.decode(FORM_ENCODING) for form in new)
        for form, word, lemma in zip(new, words, self._morphology.lemmas(words), strict=True):
            slight = not lemma or word.isdigit() or (word.isascii() and len(word) < 2)
            ignored = slight or word in self._morphology.stop_words
            self._forms[form] = -1 if ignored else self.lemmas.setdefault(lemma, len(self.lemmas))
        return np.fromiter(map(self._forms.__getitem__, forms), np.int32, len(forms))

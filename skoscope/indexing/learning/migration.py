"""Keeps a stored model working when words are read differently than at its training.

A model knows words by the hashes of their stems, which change with the lemmatiser and the stemmer.
The model itself stays as it is: each word of a text is translated to the hash that the model knows.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from skoscope.indexing.dictionaries import OneDictionary, dictionary, dictionary_code
from skoscope.indexing.learning.sparse import find
from skoscope.indexing.learning.terms import STOP, TermReader, TermSpace, hashes, lower_case
from skoscope.indexing.morphology import Morphology
from skoscope.indexing.tokens import Tokens, tokenise
from skoscope.model.arrays import Indexes

Sample = Mapping[str, int]
"""Some short texts, each with the hash of its last stem at the time of training, or else 0."""

_SAMPLED_WORDS = 300
_SHORTEST_PREFIX = 3
_NEARLY_ALL = 0.95
_LONG_STOP_LIST = 400
_KATAKANA = "[ァ-ヺー-ヿㇰ-ㇿｦ-ﾟ]"
_WITHIN_KATAKANA = re.compile(f"(?<={_KATAKANA})(?={_KATAKANA})")


@dataclass(frozen=True, eq=False)
class WordList:
    """Words as they are written, each with the hash of its stem or `STOP`."""

    text: NDArray[np.uint8]
    """One word to a line, in alphabetical order."""
    stems: Indexes

    @classmethod
    def of(cls, stems: Mapping[str, int]) -> Self:
        words = sorted(stems)
        text = "".join(f"{word}\n" for word in words).encode()
        return cls(np.frombuffer(text, np.uint8), np.array([stems[w] for w in words], np.int32))

    @property
    def words(self) -> list[str]:
        return self.text.tobytes().decode().split("\n")[:-1]

    def sample(self) -> dict[str, int]:
        step = len(self.stems) // _SAMPLED_WORDS + 1
        return dict(zip(self.words[::step], self.stems[::step].clip(0).tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class Changes:
    """How the words of a model's training documents are read today, where that differs."""

    today: Indexes
    """Sorted hashes of stems."""
    stored: Indexes
    """For each of them, the hash that most of its words had at the training."""
    exceptions: WordList
    """The words that had another."""

    @classmethod
    def since(cls, trained: WordList, language: str) -> Self:
        words, then = trained.words, trained.stems.tolist()
        now = TermReader(language).stems(words).tolist()
        usual = {STOP: STOP}
        for (stem, stored), _ in Counter(zip(now, then, strict=True)).most_common():
            usual.setdefault(stem, stored)
        changed = sorted(stem for stem, stored in usual.items() if stem != stored)
        read = zip(words, now, then, strict=True)
        return cls(
            np.array(changed, np.int32),
            np.array([usual[stem] for stem in changed], np.int32),
            WordList.of({word: stored for word, stem, stored in read if usual[stem] != stored}),
        )

    def __bool__(self) -> bool:
        return bool(len(self.today) or len(self.exceptions.stems))


class ExactTranslation:
    """A training word gets the hash that it had. Any other follows those that share its stem."""

    def __init__(self, changes: Changes) -> None:
        words, stems = changes.exceptions.words, changes.exceptions.stems.tolist()
        self._by_word = dict(zip(words, stems, strict=True))
        self._by_stem = dict(zip(changes.today.tolist(), changes.stored.tolist(), strict=True))

    def __call__(self, words: list[str], stems: Indexes) -> Indexes:
        read = zip(words, stems.tolist(), strict=True)
        return np.array([self._by_word.get(w, self._by_stem.get(s, s)) for w, s in read], np.int32)


class PlainReader(TermReader):
    """Splits texts as a model without a word list knows them.

    An apostrophe ends a word in every language, and each katakana is a word.
    """

    def _tokens(self, texts: list[str]) -> Tokens:
        if not re.search(_KATAKANA, "".join(texts)):
            return tokenise(texts)
        tokens = tokenise([_WITHIN_KATAKANA.sub(" ", text) for text in texts])
        added = np.zeros_like(tokens.starts)
        for row, text in enumerate(texts):
            if cuts := [cut.start() + n for n, cut in enumerate(_WITHIN_KATAKANA.finditer(text))]:
                own = slice(*tokens.offsets[row : row + 2])
                added[own] = np.searchsorted(cuts, tokens.starts[own])
        return replace(tokens, starts=tokens.starts - added, ends=tokens.ends - added)


class GuessedTranslation:
    """For a model without a word list: a word gets the first of its possible stems that is known.

    The ways to a stem are tried in the order of their success on the model's sample. If none of
    them explains nearly all of it, the word's beginnings are tried too, the longest first.
    """

    def __init__(self, space: TermSpace, sample: Sample, language: str) -> None:
        from simplemma.strategies import DefaultStrategy

        self._terms, self._morphology = space.terms, Morphology(language)
        self._code = dictionary_code(language)
        self._lemmas = dictionary(self._code)
        self._lemmatiser = DefaultStrategy(dictionary_factory=OneDictionary(self._lemmas))
        self._stop_words = _unmended_stop_words(language)
        ways = _todays, self._of_lemmas, self._of_nouns, self._of_spellings, self._unstemmed
        success = {way: agreement(PlainReader(language, way), sample, space) for way in ways}
        self._ways = sorted(ways, key=success.__getitem__, reverse=True)
        if max(success.values()) < _NEARLY_ALL:
            self._ways.append(self._of_beginnings)

    def __call__(self, words: list[str], stems: Indexes) -> Indexes:
        translated = np.full(len(words), STOP, np.int32)
        unknown = np.flatnonzero([lower_case(word) not in self._stop_words for word in words])
        for number, way in enumerate(self._ways):
            guesses = way([words[n] for n in unknown.tolist()], stems[unknown])
            known = find(self._terms, guesses) >= 0
            taken = known | (number == 0)  # an unknown word keeps the likeliest guess
            translated[unknown[taken]] = guesses[taken]
            unknown = unknown[~known]
        return translated

    def _of_lemmas(self, words: list[str], stems: Indexes) -> Indexes:
        return self._stemmed(map(self._lemma, map(lower_case, words)))

    def _of_nouns(self, words: list[str], stems: Indexes) -> Indexes:
        return self._stemmed(self._lemma(lower_case(word).capitalize()) for word in words)

    def _of_spellings(self, words: list[str], stems: Indexes) -> Indexes:
        return self._stemmed(map(lower_case, words))

    def _unstemmed(self, words: list[str], stems: Indexes) -> Indexes:
        return hashes(self._lemma(lower_case(word)).casefold() for word in words)

    def _of_beginnings(self, words: list[str], stems: Indexes) -> Indexes:
        return np.array([self._known_beginning(lower_case(word)) for word in words], np.int32)

    def _stemmed(self, lemmas: Iterable[str]) -> Indexes:
        return hashes(self._morphology.stems([lemma.casefold() for lemma in lemmas]))

    def _lemma(self, word: str) -> str:
        """As simplemma gives it, without Skoscope's corrections."""
        looked_up = self._lemmas and len(word) > 2
        return (self._lemmatiser.get_lemma(word, self._code) or word) if looked_up else word

    def _known_beginning(self, word: str) -> int:
        beginnings = hashes(word[:end] for end in range(len(word), _SHORTEST_PREFIX - 1, -1))
        return int(next(iter(beginnings[find(self._terms, beginnings) >= 0]), STOP))


def _unmended_stop_words(language: str) -> set[str]:
    """Those that a model without a word list never learnt. Of a long list, it is the short ones."""
    import stopwords  # type: ignore[import-untyped]

    listed = stopwords.safe_get_stopwords("no" if language in ("nb", "nn") else language)
    return {word.lower() for word in listed if len(listed) <= _LONG_STOP_LIST or len(word) <= 3}


def _todays(words: list[str], stems: Indexes) -> Indexes:
    return stems


def agreement(reader: TermReader, sample: Sample, space: TermSpace) -> float:
    """Of the sample's stems that the model knows, the share that the reader arrives at."""
    stored = np.array(list(sample.values()), np.int32)
    known = find(space.terms, stored) >= 0
    if not known.any():
        return 1.0
    rows, stems, _ = reader.read(list(sample))[0]
    arrived = np.zeros(len(sample), np.bool_)
    arrived[rows[stems == stored[rows]]] = True
    return float(arrived[known].mean())

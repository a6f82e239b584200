"""TF-IDF vectors of a text's stems or letter trigrams. They need no download."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from skoscope.indexing.compounds import LONGEST_WORD
from skoscope.indexing.likeness.vectors import SparseVectors
from skoscope.indexing.morphology import snowball_stemmer
from skoscope.model.arrays import offsets_of
from skoscope.model.language_tags import language_code
from skoscope.model.progress import Progress, silent
from skoscope.model.texts import folded_list

Features = Callable[[list[str]], list[list[str]]]
"""From words to the features of each."""

_SPARE_COLUMNS = 1 << 18  # shared, by a hash, among the features that the first texts lacked


class TfIdf:
    """A feature weighs 1 + ln(count), times 1 + ln((1 + texts) / (1 + texts that have it))."""

    def __init__(self, name: str, features: Features, texts: Sequence[str]) -> None:
        self.name, self._features = name, features
        words, listed = self._read(texts)
        self._columns = {each: n for n, each in enumerate(dict.fromkeys(chain(*listed)))}
        counts = self._counts(words, listed)
        having = np.bincount(counts.indices, minlength=counts.shape[1])
        self._rarity = (1 + np.log((1 + len(texts)) / (1 + having))).astype(np.float32)

    def vectors(self, texts: Sequence[str], progress: Progress = silent) -> SparseVectors:
        counts = self._counts(*self._read(texts))
        counts.data = (1 + np.log(counts.data)) * self._rarity[counts.indices]
        return SparseVectors.unit(counts)

    def _read(self, texts: Sequence[str]) -> tuple[Any, list[list[str]]]:
        """How often each text has each word, and the features of the words."""
        plain = pa.array(folded_list(texts), pa.large_string())
        spaced = pc.replace_substring_regex(plain, r"[^\pL\pN\pM ]+", " ")
        split = pc.ascii_split_whitespace(pc.replace_substring_regex(spaced, r"\p{Han}+", r" \0 "))
        coded = split.flatten().dictionary_encode()
        words = [word[:LONGEST_WORD] for word in coded.dictionary.to_pylist()]
        counts = _ones(split.offsets.to_numpy(), coded.indices.to_numpy(), len(words))
        return counts, self._features(words)

    def _counts(self, words: Any, listed: list[list[str]]) -> Any:
        known = self._columns
        columns = [
            known[each] if each in known else len(known) + crc32(each.encode()) % _SPARE_COLUMNS
            for each in chain(*listed)
        ]
        offsets = offsets_of(np.fromiter(map(len, listed), np.int64, len(listed)))
        return words @ _ones(offsets, columns, len(known) + _SPARE_COLUMNS)


def words_view(texts: Sequence[str], language: str) -> TfIdf:
    """Snowball's stems, where it knows the language. Each Chinese character counts as a word."""

    def stems(words: list[str]) -> list[list[str]]:
        stemmer = snowball_stemmer(language_code(language))
        return [
            list(word) if not word or "\u2e80" <= word[0] <= "\u9fff" else [word]
            for word in (stemmer.stemWords(words) if stemmer else words)
        ]

    return TfIdf("words", stems, texts)


def letters_view(texts: Sequence[str]) -> TfIdf:
    """Each three letters in a row, where a word's beginning and end count as letters."""
    return TfIdf("letters", _trigrams, texts)


def _trigrams(words: list[str]) -> list[list[str]]:
    padded = (f" {word} " for word in words)
    return [[word[at : at + 3] for at in range(len(word) - 2)] for word in padded]


def _ones(offsets: Any, columns: Any, width: int) -> Any:
    parts = np.ones(len(columns), np.float32), np.array(columns, np.int32), offsets.astype(np.int32)
    return sparse.csr_array(parts, shape=(len(offsets) - 1, width))

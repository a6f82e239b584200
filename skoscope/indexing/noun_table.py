"""The dictionary of a language that capitalises its nouns, for looking up many words at once."""

from collections.abc import Mapping
from itertools import compress
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from skoscope.indexing.word_set import Letters, WordSet, hashes_of
from skoscope.model.arrays import Indexes, run_starts

CAPITALISED_NOUNS = frozenset({"de", "lb"})


class NounTable:
    """Labels are nouns, so a word's reading as a noun comes first. All is in small letters."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        self._words, self._chosen = WordSet(arrays["noun_keys"]), arrays["noun_lemmas"]
        buffers = [None, pa.py_buffer(arrays["lemma_offsets"]), pa.py_buffer(arrays["lemma_text"])]
        self._lemmas = pa.Array.from_buffers(pa.string(), len(arrays["lemma_offsets"]) - 1, buffers)

    @classmethod
    def of(cls, words: list[str], listed: pa.Array) -> Self:
        """From a dictionary's words, and the lemma that is listed for each."""
        kept = [not word.isupper() for word in words]
        forms = list(compress(words, kept))
        listed = pa.concat_arrays([pa.array([""]), listed.filter(pa.array(kept, pa.bool_()))])
        encoded = pc.utf8_lower(listed).dictionary_encode()
        numbers, lemmas = encoded.indices.to_numpy()[1:], encoded.dictionary
        keys, small = hashes_of(map(str.lower, forms)), np.array(list(map(str.islower, forms)))
        order = np.lexsort((small, keys))
        chosen = order[run_starts(keys[order])]

        # Read as a noun, an adjective keeps its ending: das Soziale. Its own entry takes that off.
        ordinary = order[small[order]]
        texts: list[str] = lemmas.to_pylist()
        hashes = hashes_of(texts)
        places = WordSet(keys[ordinary]).places(hashes)
        further = np.append(numbers[ordinary], 0)[places].tolist()
        shorter = [
            other if other and text.startswith(texts[other]) else own
            for own, (text, other) in enumerate(zip(texts, further, strict=True))
        ]
        found = np.append(np.array(shorter)[numbers[chosen]], 0)  # the last is for unknown words
        # Where a lemma is in turn a form of another, its forms follow it.
        last = found[WordSet(keys[chosen]).places(hashes)][found]
        return cls(
            {
                "noun_keys": keys[chosen],
                "noun_lemmas": np.where(last > 0, last, found).astype(np.int32),
                "lemma_offsets": np.frombuffer(lemmas.buffers()[1], np.int32, len(lemmas) + 1),
                "lemma_text": np.frombuffer(lemmas.buffers()[2], np.uint8),
            }
        )

    def lemmas(self, spellings: list[str]) -> list[str]:
        """Empty for a word that the dictionary lacks."""
        numbers = self._numbers(spellings)
        # Capitals, and the Swiss, have no ß.
        if rows := [row for row, word in enumerate(spellings) if "ss" in word]:
            sharp = self._numbers(["ß".join(spellings[row].rsplit("ss", 1)) for row in rows])
            numbers[rows] = np.where(sharp > 0, sharp, numbers[rows])
        return list(self._lemmas.take(numbers).to_pylist())

    def _numbers(self, spellings: list[str]) -> Indexes:
        return self._chosen.take(self._words.places(Letters(spellings).whole()))

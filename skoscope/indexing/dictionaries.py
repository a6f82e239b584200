"""The lemmatiser's dictionaries, which a process shares, and a form of them that opens at once."""

import threading
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self
from unicodedata import unidata_version
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from skoscope.indexing.compounds import COMPOUNDING
from skoscope.indexing.noun_table import CAPITALISED_NOUNS, NounTable
from skoscope.indexing.word_set import WordSet
from skoscope.model.arrays import minors, offsets_of, pair_keys

_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}
_WORDS_PER_BUCKET = 2
_SHARE_OF_FORMS = 0.2  # of those that a lemma has on average
_TABLES_KEPT = 8  # as many as simplemma keeps dictionaries

_loading = threading.Lock()
packed: dict[str, "PackedDictionary"] = {}
"""Those that the process has been given, by code. They spare it reading simplemma's."""
_tables: dict[str, tuple[Mapping[str, str], dict[str, NDArray[Any]]]] = {}


class PackedDictionary(Mapping[str, str]):
    """A hash table in one text: each entry is a null, a word, a tab and its lemma."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self.arrays = arrays
        self._text = arrays["text"].tobytes()
        self._starts = arrays["starts"].data
        self._buckets = len(self._starts) - 1

    @classmethod
    def of(cls, lemmas: Mapping[str, str], code: str = "en") -> Self:
        """With the `tables` of the language."""
        words, listed = _columns(lemmas)
        count = len(words) // _WORDS_PER_BUCKET + 1
        buckets = np.fromiter(map(crc32, map(str.encode, words)), np.int64, len(words)) % count
        rows = minors(np.sort(pair_keys(buckets, np.arange(len(words)))))
        entries = pc.binary_join_element_wise("\0", pa.array(words, pa.string()), "\t", listed, "")
        _, offsets, text = pa.concat_arrays([entries.take(rows), pa.array(["\0"])]).buffers()
        ends = np.frombuffer(offsets, np.int32, len(words) + 2)
        return cls(
            {
                **_tables_of(words, listed, code),
                "text": np.frombuffer(text, np.uint8, ends[-1]),
                "starts": ends[offsets_of(np.bincount(buckets, minlength=count))],
                "words": np.array(len(words)),
            }
        )

    def get(self, word: str, default: Any = None) -> Any:
        key, text = f"\0{word}\t".encode(), self._text
        bucket = crc32(key[1:-1]) % self._buckets
        at = text.find(key, self._starts[bucket], self._starts[bucket + 1])
        return default if at < 0 else text[at + len(key) : text.find(0, at + 1)].decode()

    def __getitem__(self, word: str) -> str:
        if (lemma := self.get(word)) is None:
            raise KeyError(word)
        return str(lemma)

    def __iter__(self) -> Iterator[str]:
        return (entry.partition("\t")[0] for entry in self._text.decode().split("\0")[1:-1])

    def __len__(self) -> int:
        return int(self.arrays["words"])


class OneDictionary:
    """Where simplemma's strategies get their words."""

    def __init__(self, lemmas: Mapping[str, str]) -> None:
        self._lemmas = lemmas

    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        return self._lemmas


def dictionary_code(language: str) -> str:
    return _CODES.get(language, language)


def dictionary(code: str) -> Mapping[str, str]:
    """Each word's lemma. It is empty for a language that simplemma lacks."""
    if code in packed:
        return packed[code]
    from simplemma.strategies.dictionaries import dictionary_factory

    if code not in dictionary_factory.SUPPORTED_LANGUAGES:
        return {}
    with _loading:  # let one thread read it
        return dictionary_factory.DEFAULT_DICTIONARY_FACTORY.get_dictionary(code)


def tables(code: str) -> Mapping[str, NDArray[Any]]:
    """What the language needs to ask its dictionary about many words at once."""
    lemmas = dictionary(code)
    if isinstance(lemmas, PackedDictionary):
        return lemmas.arrays
    with _loading:
        if code not in _tables or _tables[code][0] is not lemmas:
            _tables[code] = lemmas, _tables_of(*_columns(lemmas), code)
            for oldest in list(_tables)[:-_TABLES_KEPT]:
                del _tables[oldest]
        return _tables[code][1]


@cache
def packing_version() -> str:
    """Tells apart all that a packed dictionary depends on: simplemma, Unicode and this code."""
    modules = "compounds", "dictionaries", "noun_table", "word_set"
    code = b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in modules)
    return str(crc32(code + f"{version('simplemma')} {unidata_version}".encode()))


def _columns(lemmas: Mapping[str, str]) -> tuple[list[str], pa.Array]:
    """The words, and the lemma of each."""
    words = list(lemmas)
    return words, pa.array(map(lemmas.get, words), pa.string(), size=len(words))


def _tables_of(words: list[str], lemmas: pa.Array, code: str) -> dict[str, NDArray[Any]]:
    arrays = {"forms": WordSet.of(words).keys} if code in COMPOUNDING else {}
    if code in CAPITALISED_NOUNS:
        arrays.update(NounTable.of(words, lemmas).arrays)
    elif code != "en":
        arrays["headwords"] = WordSet.of(_headwords(lemmas)).keys
    return arrays


def _headwords(lemmas: pa.Array) -> Iterator[str]:
    """The lemmas that are inflected, without those that only a stray form leads to."""
    distinct, forms = lemmas.value_counts().flatten()
    fewest = _SHARE_OF_FORMS * len(lemmas) / max(len(forms), 1)
    return filter(str.islower, distinct.filter(forms.to_numpy() >= fewest).to_pylist())

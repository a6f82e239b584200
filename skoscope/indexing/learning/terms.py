"""Texts as weighted terms. A term is a hash, so it means the same in every revision."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Self
from zlib import crc32

import numpy as np

from skoscope.indexing.learning.sparse import Sparse, find
from skoscope.indexing.morphology import Morphology
from skoscope.indexing.tokens import FORM_ENCODING, Gap, Tokens, tokenise
from skoscope.model.arrays import Counts, Indexes, Rows, Scores, offsets_of, owners

_HASH_BITS = 28
_MASK = (1 << _HASH_BITS) - 1
_OPENING_WORDS = 30
_PIECE = 4
_TERMS_OF_A_TEXT = 1_500
_SHORTEST_TITLE, _LONGEST_TITLE = 15, 250
_TITLE_END = re.compile(r"\n\s*\n|[a-z)]{3}\.\s|。")
_CHARACTERS_READ = 500_000
_LONGEST_WORD = 40
_REMEMBERED_FORMS = 300_000
_UNSPOKEN = re.compile(r"[.\xad\u200d\u2060]|(?<![\u0600-\u06ff])\u200c")
_ACRONYM_PLURAL = re.compile(r"[A-Z]{2,}s")

STOP = -1
"""In place of a stop word's stem."""


class Kind(IntEnum):
    STEM = 0
    PAIR = 1
    """Two stems in a row."""
    PIECE = 2
    """Four characters of one of the opening words."""
    CONCEPT = 3
    """A concept whose label the text has."""
    BROADER = 4
    """A parent of such a concept."""


Entries = tuple[Indexes, Indexes, Scores]
"""Texts, terms and weights."""

Translation = Callable[[list[str], Indexes], Indexes]
"""From words as written and their stems' hashes to the hashes that a stored model has for them."""


def hashes(texts: Iterable[str]) -> Indexes:
    return np.array([crc32(text.encode("utf-8", "replace")) & _MASK for text in texts], np.int32)


def terms_of(kind: Kind, hashed: Indexes) -> Indexes:
    return (hashed & _MASK | kind << _HASH_BITS).astype(np.int32)


def kinds(terms: Indexes) -> Indexes:
    return terms >> _HASH_BITS


def title_ends(texts: Sequence[str]) -> Indexes:
    """Where each text's first sentence or paragraph ends, which is usually its title."""
    ends = (_TITLE_END.search(text, _SHORTEST_TITLE, _LONGEST_TITLE) for text in texts)
    return np.array([end.end() if end else _LONGEST_TITLE for end in ends], np.int64)


def prominence(starts: Indexes, titles: Indexes) -> Scores:
    """How often a word counts, by where it starts and where the title ends."""
    return 1 + 2.5 * (starts < titles) + 0.7 / (1 + (starts / 300) ** 2)


def joined(entries: Sequence[Entries]) -> Entries:
    rows, terms, weights = map(np.concatenate, zip(*entries, strict=True))
    return rows, terms, weights


def bag(entries: Sequence[Entries], texts: int) -> Sparse:
    return Sparse.summing(*joined(entries), texts)


class TermReader:
    """Threads may share one."""

    _most_forms: float = _REMEMBERED_FORMS

    def __init__(self, language: str, translation: Translation | None = None) -> None:
        self._morphology = Morphology(language)
        self._translation = translation
        self.translates = translation is not None
        self._stems: dict[bytes, int] = {}
        self._pieces: dict[bytes, bytes] = {}

    def read(self, texts: Sequence[str]) -> tuple[Entries, Entries, Entries]:
        """The stems, pairs and pieces."""
        tokens = self._tokens([text[:_CHARACTERS_READ] for text in texts])
        stems = self._stems_of(tokens.distinct_forms)[tokens.forms]
        kept = np.flatnonzero(stems != STOP)
        rows, stems = owners(tokens.offsets)[kept], stems[kept]
        positions = kept - tokens.offsets[rows]
        weights = prominence(tokens.starts[kept], title_ends(texts)[rows])

        clauses = np.cumsum(tokens.gaps > Gap.SPACE)[kept]
        first = np.flatnonzero(clauses[:-1] == clauses[1:])
        pairs = terms_of(Kind.PAIR, stems[first] * 1_000_003 + stems[first + 1])

        opening = np.flatnonzero(positions < _OPENING_WORDS)
        forms, numbers = np.unique(tokens.forms[kept[opening]], return_inverse=True)
        pieces = self._pieces_of([tokens.distinct_forms[f] for f in forms.tolist()]).take(numbers)
        word = opening[pieces.owners]
        return (
            (rows, terms_of(Kind.STEM, stems), weights),
            (rows[first], pairs, weights[first]),
            (rows[word], terms_of(Kind.PIECE, pieces.values), weights[word]),
        )

    def stems(self, words: list[str]) -> Indexes:
        """The hash of each written word's stem, or `STOP`."""
        spellings = [each[:_LONGEST_WORD] for each in self._morphology.speller.spellings(words)]
        stems = hashes(self._morphology.stems(self._morphology.lemmas(spellings)))
        stems[[word in self._morphology.stop_words for word in spellings]] = STOP
        return self._translation(words, stems) if self._translation else stems

    def _tokens(self, texts: list[str]) -> Tokens:
        return tokenise(texts, language=self._morphology.language)

    def _stems_of(self, forms: list[bytes]) -> Indexes:
        if len(known := self._stems) > self._most_forms:
            known = self._stems = {}
        new = [form for form in forms if form not in known]
        stems = self.stems([form.decode(FORM_ENCODING) for form in new])
        known.update(zip(new, stems.tolist(), strict=True))
        return np.fromiter(map(known.__getitem__, forms), np.int64, len(forms))

    def _pieces_of(self, forms: list[bytes]) -> Rows:
        if len(known := self._pieces) > _REMEMBERED_FORMS:
            known = self._pieces = {}
        for form in forms:
            if form not in known:
                word = f" {lower_case(form.decode(FORM_ENCODING))} "
                starts = range(max(len(word) - _PIECE, 0) + 1)
                known[form] = hashes(word[at : at + _PIECE] for at in starts).tobytes()
        packed = [known[form] for form in forms]
        sizes = np.fromiter(map(len, packed), np.int64, len(packed))
        return Rows(offsets_of(sizes // 4), np.frombuffer(b"".join(packed), np.int32))


class ListingReader(TermReader):
    """Forgets no word that it has read."""

    _most_forms = math.inf

    def words(self) -> dict[str, int]:
        """Each word as it is written, with its stem's hash."""
        return {form.decode(FORM_ENCODING): stem for form, stem in self._stems.items()}


def lower_case(word: str) -> str:
    """The spelling that pieces are cut from. Stored models hold these, so it must never change."""
    word = unicodedata.normalize("NFKC", _UNSPOKEN.sub("", word)).replace("İ", "i")
    return (word[:-1] if _ACRONYM_PLURAL.fullmatch(word) else word).lower()[:_LONGEST_WORD]


@dataclass(frozen=True, eq=False)
class TermSpace:
    """The terms of a collection, sorted, with their inverse document frequencies."""

    terms: Indexes
    rarities: Scores

    @classmethod
    def of(cls, bags: Sequence[Sparse], fewest: Counts | None = None) -> Self:
        """`fewest` says for each kind of term how many texts must have one."""
        terms, counts = np.unique(np.concatenate([b.columns for b in bags]), return_counts=True)
        if fewest is not None:
            common = counts >= fewest[kinds(terms)]
            terms, counts = terms[common], counts[common]
        return cls(terms, np.log(1 + sum(map(len, bags)) / counts).astype(np.float32))

    def __len__(self) -> int:
        return len(self.terms)

    def numbered(self, terms: Sparse) -> Sparse:
        """The known terms, by their place in the space."""
        places = find(self.terms, terms.columns).astype(np.int32)
        return Sparse(terms.offsets, places, terms.values).where(places >= 0)

    def vectors(self, numbered: Sparse, shares: Sequence[float]) -> Sparse:
        """Tf-idf vectors, in which each kind of term has its share of the squared length.

        A long text keeps only its heaviest terms.
        """
        kind = kinds(self.terms[numbered.columns])
        weights = np.log1p(numbered.values) * self.rarities[numbered.columns]
        part = numbered.owners * len(Kind) + kind
        weights = weights * np.sqrt(np.take(shares, kind) / np.bincount(part, weights**2)[part])
        return numbered.having(weights).where(weights > 0).largest(_TERMS_OF_A_TEXT)

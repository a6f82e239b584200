"""The documents in which each word occurs, in every form that a label could match."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from skoscope.indexing.morphology import Morphology
from skoscope.indexing.pieces import batches
from skoscope.indexing.reach.phrases import Phrase
from skoscope.indexing.spelling import spelling_of
from skoscope.indexing.tokens import FORM_ENCODING, tokenise
from skoscope.model.arrays import Flags, Indexes, Rows, majors, owners, pair_keys, run_starts
from skoscope.model.orthography import comparable
from skoscope.model.texts import folded_list

_HYPHEN = r"[-‐\xad][ \r]?\n"
_BROKEN = re.compile(_HYPHEN)
_BROKEN_TWICE = re.compile(rf"{_HYPHEN}[ \t]*\S{{0,200}}{_HYPHEN}")
_AT_A_BREAK, _ANY_WORD, _IN_DOUBT = "-", "*", "?"  # no word has these


@dataclass(frozen=True, eq=False)
class Concordance:
    """It depends on no thesaurus, so it serves every revision."""

    keys: dict[str, int]
    """Spellings, lemmas, stems, the heads of compounds and the nouns behind adjectives."""
    forms: Rows
    """The word forms that have each key."""
    documents: Rows
    """The documents that have each form."""

    @classmethod
    def build(cls, texts: Iterable[tuple[Indexes, Sequence[str]]], language: str) -> Self:
        """From batches of documents' numbers and their texts."""
        forms: dict[str, int] = {}
        pairs: list[Indexes] = [np.zeros(0, np.int64)]
        for rows, batch in texts:
            for distinct, each, documents in _occurrences(batch, language):
                numbers = np.array([forms.setdefault(f, len(forms)) for f in distinct], np.int64)
                found = np.sort(pair_keys(numbers[each], rows[documents]))
                pairs.append(found[run_starts(found)])
        joined = np.concatenate(pairs)
        keys: dict[str, int] = {}
        links = [(keys.setdefault(k, len(keys)), f) for f, k in _keys(list(forms), language)]
        key, form = np.array(links, np.int32).reshape(-1, 2).T
        having = Rows.from_pairs(majors(joined), joined.astype(np.int32), len(forms))
        return cls(keys, Rows.from_pairs(key, form, len(keys)), having)

    def reached(self, phrases: Sequence[Phrase], count: int) -> Flags:
        """The documents that may have one of the phrases, or that it may make read otherwise."""
        parts = {_AT_A_BREAK + word for phrase in phrases for word in phrase.words}
        words = [word for phrase in phrases for word in phrase.words]
        doubts = [_IN_DOUBT + word for word in folded_list(words)]
        reached = self._having([_ANY_WORD, *parts, *doubts], count)
        for needed in {phrase.needed for phrase in phrases}:
            having = np.ones(count, np.bool_)
            for keys in needed:
                having &= self._having(keys, count)
            reached |= having
        return reached

    def _having(self, keys: Iterable[str], count: int) -> Flags:
        known = np.array([self.keys[key] for key in keys if key in self.keys], np.int64)
        having = np.zeros(count, np.bool_)
        having[self.documents.take(np.unique(self.forms.take(known).values)).values] = True
        return having

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "keys": np.frombuffer("\0".join(self.keys).encode(), np.uint8),
            "form_offsets": self.forms.offsets,
            "forms": self.forms.values,
            "document_offsets": self.documents.offsets,
            "documents": self.documents.values,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        forms = Rows(arrays["form_offsets"], arrays["forms"])
        keys = zip(arrays["keys"].tobytes().decode().split("\0"), range(len(forms)), strict=False)
        return cls(dict(keys), forms, Rows(arrays["document_offsets"], arrays["documents"]))


def _occurrences(
    texts: Sequence[str], language: str
) -> Iterator[tuple[list[str], Indexes, Indexes]]:
    """Distinct forms, and each occurrence's form and text."""
    for batch in batches(texts):
        tokens = tokenise(batch.texts, language=language)
        forms = [form.decode(FORM_ENCODING) for form in tokens.distinct_forms]
        yield forms, tokens.forms, owners(tokens.offsets) + batch.first_document
        for row, text in enumerate(batch.texts, batch.first_document):
            if "\n" in text and _BROKEN.search(text):
                forms = _at_line_ends(text, language)
                yield forms, np.arange(len(forms)), np.full(len(forms), row)


def _at_line_ends(text: str, language: str) -> list[str]:
    """Whether a hyphen at a line's end joins two parts depends on the labels' words."""
    forms = [_ANY_WORD] if _BROKEN_TWICE.search(text) else []

    def rejoins(head: str, tail: str) -> bool:
        first, second = spelling_of(head, language), spelling_of(tail, language)
        parts = first, second, first + second
        forms.extend(_AT_A_BREAK + comparable(part, language) for part in parts)
        return True

    joined = tokenise([text], rejoins, language).distinct_forms
    return forms + [form.decode(FORM_ENCODING) for form in joined]


def _keys(forms: list[str], language: str) -> Iterator[tuple[int, str]]:
    """All that the lexicon may take each form for."""
    morphology = Morphology(language)
    yield from ((n, form) for n, form in enumerate(forms) if form[0] in (_AT_A_BREAK, _ANY_WORD))
    numbers, spellings = list(range(len(forms))), morphology.speller.spellings(forms)
    for number, form in enumerate(forms):
        alternatives = morphology.speller.alternatives(form)
        numbers += [number] * len(alternatives)
        spellings += alternatives
    doubts = folded_list(spellings[len(forms) :])
    yield from zip(numbers[len(forms) :], (_IN_DOUBT + word for word in doubts), strict=True)
    yield from ((numbers[row], key) for row, key in _spelling_keys(spellings, morphology))


def _spelling_keys(spellings: list[str], morphology: Morphology) -> Iterator[tuple[int, str]]:
    lemmas = morphology.lemmas(spellings)
    for keys in morphology.speller.keys(spellings), lemmas, morphology.stems(lemmas):
        yield from enumerate(keys)
    for number, nouns in morphology.bases(lemmas):
        yield from ((number, noun) for noun in nouns)
    rows, heads = morphology.heads(lemmas)
    yield from zip(rows.tolist(), heads, strict=True)
    for number, spelling in enumerate(spellings):
        if spelling in morphology.places:
            place = morphology.lemmas([morphology.places[spelling]])
            yield from ((number, key) for key in chain(place, morphology.stems(place)))

"""Finding the distinctive terms of texts, and which of their occurrences a label covers."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from skoscope.indexing.matching import Columns, Fidelity, Matches
from skoscope.indexing.morphology import Morphology
from skoscope.indexing.pieces import Batch, batches
from skoscope.indexing.scholarly_words import scholarly_words
from skoscope.indexing.spelling import spelling_of
from skoscope.indexing.tokens import FORM_ENCODING, Gap, tokenise
from skoscope.indexing.word_frequencies import word_frequencies
from skoscope.measures.coverage import PHRASE_FACTOR, rarity, recurrence
from skoscope.model.arrays import (
    Flags,
    Indexes,
    Scores,
    majors,
    minors,
    owners,
    pair_keys,
    run_starts,
)
from skoscope.model.terms import DistinctiveTerms

_FUNCTION_WORD = 1e-3
"""A word with this share of its language is part of no term, like a stop word."""

_SHORTEST_WORD = 3  # in a script that has capitals
_PARTIAL = (Fidelity.COMPOUND, Fidelity.SCATTERED)
"""These matches span more than the label says: "Markt" is no label for "Arbeitsmarkt"."""


@dataclass(frozen=True, eq=False)
class _Occurrences(Columns):
    texts: Indexes
    starts: Indexes
    ends: Indexes
    lemmas: Indexes
    """The `pair_keys` of the first word and the second, which is 0 for a word alone."""
    forms: Indexes
    """The same for the words as they are written."""
    rarities: Scores


def find_terms(
    texts: Sequence[str], languages: Sequence[str], rows: Indexes, corpus_size: int
) -> DistinctiveTerms:
    """Each text has a language, and a row in its corpus. The rows rise."""
    found = _occurrences(texts, languages)
    keys, terms = np.unique(found.lemmas, return_inverse=True)
    in_texts = np.sort(pair_keys(terms, found.texts))
    spread = np.bincount(majors(in_texts[run_starts(in_texts)]), minlength=len(keys))
    rarities = np.bincount(terms, found.rarities) / np.bincount(terms)
    weights = rarities * recurrence(spread, len(texts))
    kept = weights > 0
    found, terms = found.take(kept[terms]), (np.cumsum(kept) - 1)[terms[kept[terms]]]
    usual = found.take(_usual_wordings(terms, found.forms))
    places = zip(usual.texts.tolist(), usual.starts.tolist(), usual.ends.tolist(), strict=True)
    return DistinctiveTerms(
        wordings=[" ".join(texts[text][start:end].split()) for text, start, end in places],
        languages=[languages[text] for text in usual.texts.tolist()],
        words=1 + (minors(keys[kept]) > 0),
        weights=weights[kept],
        spread=spread[kept],
        measured=rows,
        corpus_size=corpus_size,
        terms=terms.astype(np.int32),
        documents=rows[found.texts].astype(np.int32),
        starts=found.starts,
        ends=found.ends,
    )


def covered_by(terms: DistinctiveTerms, matches: Matches) -> Flags:
    """Whether a single label's match spans each occurrence. Its documents are the corpus's rows."""
    whole = (matches.labels >= 0) & ~np.isin(matches.fidelity, _PARTIAL)
    documents = matches.documents[whole]
    starts = pair_keys(documents, matches.starts[whole])
    order = np.argsort(starts, kind="stable")
    reach = np.maximum.accumulate(np.append(-1, pair_keys(documents, matches.ends[whole])[order]))
    read = np.flatnonzero(np.isin(terms.documents, documents, kind="table"))
    begun = np.searchsorted(
        starts[order], pair_keys(terms.documents[read], terms.starts[read]), "right"
    )
    covered = np.zeros(len(terms.terms), np.bool_)
    covered[read] = reach[begun] >= pair_keys(terms.documents[read], terms.ends[read])
    return covered


def _occurrences(texts: Sequence[str], languages: Sequence[str]) -> _Occurrences:
    """Of every word and phrase that is not everyday language, in the order of the texts."""
    lemmas: dict[tuple[str, str], int] = {}

    def parts() -> Iterator[_Occurrences]:
        for language in dict.fromkeys(languages):
            own = np.flatnonzero([code == language for code in languages])
            reader = _Reader(language, lemmas)
            for batch in batches([texts[place] for place in own.tolist()]):
                part = reader.read(batch)
                yield replace(part, texts=own[part.texts])

    found = _Occurrences.joined(list(parts()))
    return found.take(np.argsort(pair_keys(found.texts, found.starts), kind="stable"))


def _usual_wordings(terms: Indexes, forms: Indexes) -> Indexes:
    """For each term, the first occurrence of its commonest wording."""
    wordings = np.unique(forms, return_inverse=True)[1]
    _, first, counts = np.unique(pair_keys(terms, wordings), return_index=True, return_counts=True)
    first = first[np.lexsort((first, -counts, terms[first]))]
    return np.asarray(first[run_starts(terms[first])])


class _Reader:
    """Reads one language, and analyses each form once."""

    def __init__(self, language: str, lemmas: dict[tuple[str, str], int]) -> None:
        self._language, self._morphology = language, Morphology(language)
        self._numbers = lemmas
        scholarly = self._morphology.speller.spellings(scholarly_words(language))
        self._scholarly = frozenset(self._morphology.lemmas(scholarly))
        self._forms: dict[bytes, int] = {}
        self._lemmas: Indexes = np.zeros(0, np.int64)
        """For each form, its lemma's number, or 0 if it is part of no term."""
        self._rarities: Scores = np.zeros(0)

    def read(self, batch: Batch) -> _Occurrences:
        language, knows = self._language, self._morphology.knows
        tokens = tokenise(batch.texts, lambda a, b: knows(spelling_of(a + b, language)), language)
        forms = self._numbered(tokens.distinct_forms)[tokens.forms]
        lemmas, rarities = self._lemmas[forms], self._rarities[forms]
        content, rare = lemmas > 0, rarities > 0
        joined = content[:-1] & content[1:] & (tokens.gaps[1:] == Gap.SPACE)
        words = np.flatnonzero(content & rare)
        phrases = np.flatnonzero(joined & (rare[:-1] | rare[1:]))
        first, last = np.append(words, phrases), np.append(words, phrases + 1)
        phrase = first != last
        return _Occurrences(
            owners(tokens.offsets)[first] + batch.first_document,
            (tokens.starts[first] + batch.start).astype(np.int32),
            (tokens.ends[last] + batch.start).astype(np.int32),
            pair_keys(lemmas[first], lemmas[last] * phrase),
            pair_keys(forms[first], forms[last]),
            np.where(phrase, PHRASE_FACTOR * (rarities[first] + rarities[last]), rarities[first]),
        )

    def _numbered(self, forms: list[bytes]) -> Indexes:
        known = self._forms
        new = [form for form in forms if form not in known]
        known.update(zip(new, range(len(known), len(known) + len(new)), strict=True))
        self._analyse(self._morphology.speller.spellings(f.decode(FORM_ENCODING) for f in new))
        return np.fromiter(map(known.__getitem__, forms), np.int64, len(forms))

    def _analyse(self, spellings: list[str]) -> None:
        """A form is as common as its lemma, unless it is commoner itself.

        The stock words of scholarly writing weigh nothing, like everyday ones.
        """
        language, numbers, stop = self._language, self._numbers, self._morphology.stop_words
        words = [word for word in dict.fromkeys(spellings) if word not in stop and _is_word(word)]
        lemmas = self._morphology.lemmas(words)
        common = np.maximum(word_frequencies(words, language), word_frequencies(lemmas, language))
        numbered = [numbers.setdefault((language, lemma), len(numbers) + 1) for lemma in lemmas]
        places = {word: place for place, word in enumerate(words)}
        chosen = [places.get(spelling, -1) for spelling in spellings]
        content = np.append(np.array(numbered, np.int64) * (common < _FUNCTION_WORD), 0)
        self._lemmas = np.append(self._lemmas, content[chosen])
        rarities = rarity(common) * [lemma not in self._scholarly for lemma in lemmas]
        self._rarities = np.append(self._rarities, np.append(rarities, 0)[chosen])


def _is_word(spelling: str) -> bool:
    """Not a number, nor the one or two letters of an initial, a unit or a formula."""
    if not spelling[:1].isalpha():
        return False
    return len(spelling) >= _SHORTEST_WORD or unicodedata.category(spelling[0]) == "Lo"

"""Topic coverage: the share of a corpus's distinctive wording that a thesaurus has labels for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from skoscope.indexing.word_frequencies import has_frequencies
from skoscope.measures.coverage import Share, coverage_share
from skoscope.model.arrays import Flags, Indexes
from skoscope.model.fit import WELL_MATCHED
from skoscope.model.terms import DistinctiveTerms
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import AnnotationSet
from skoscope.service.corpora.slices import Where, in_slice
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.indexing.languages import has_labels, stated_languages, usual_language
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry

__all__ = [
    "Reading",
    "Share",
    "caveats",
    "coverage_share",
    "covered",
    "distinctive_terms",
    "in_words",
    "reading_of",
    "terms_in",
]

MAX_BATCHES = 20
"""A larger corpus is measured on a sample of this size. A batch has about a million characters."""

_NOTABLE = 0.05  # of the weight


class Reading(NamedTuple):
    """Which language each document is read in."""

    language: str
    for_all: bool
    """Whether the language is for all documents, or only for those that state none."""


class _Documents(NamedTuple):
    rows: Indexes
    texts: list[str]
    languages: list[str]


def reading_of(session: Session, revision: Revision, automatic: AnnotationSet) -> Reading:
    """As indexing by labels reads the set's corpus, however the set itself was made."""
    details = automatic.stored.details if automatic.stored else {}
    if told := details.get("options", {}).get("language") or automatic.corpus.details["language"]:
        return Reading(told, True)
    usual = automatic.origin.by_labels and details.get("usual_language")
    return Reading(usual or usual_language(session, [revision], automatic.corpus), False)


@derived
def distinctive_terms(session: Session, corpus: CorpusEntry, reading: Reading) -> DistinctiveTerms:
    from skoscope.indexing.terms import find_terms

    parts = list(_measured(session, corpus, reading))
    languages = [code for part in parts for code in part.languages]
    texts = [text for part in parts for text in part.texts]
    return find_terms(texts, languages, np.concatenate([p.rows for p in parts]), corpus.documents)


@derived
def covered(session: Session, revision: Revision, corpus: CorpusEntry, reading: Reading) -> Flags:
    """For each occurrence of a distinctive term, whether the thesaurus has a label for it."""
    from skoscope.indexing.terms import covered_by

    terms = distinctive_terms(session, corpus, reading)
    flags = np.zeros(len(terms.terms), np.bool_)
    for rows, texts, languages in _measured(session, corpus, reading):
        for language in set(languages):
            if has_labels(revision, language):
                own = np.flatnonzero([code == language for code in languages])
                found = label_indexer(session, revision, language).match([texts[n] for n in own])
                flags |= covered_by(terms, replace(found, documents=rows[own][found.documents]))
    return flags


def terms_in(
    session: Session, revision: Revision, corpus: CorpusEntry, reading: Reading, where: Where
) -> tuple[DistinctiveTerms, Flags]:
    """The terms of a slice or of the whole corpus, and which occurrences are covered."""
    terms = distinctive_terms(session, corpus, reading)
    flags = covered(session, revision, corpus, reading)
    if not where:
        return terms, flags
    chosen = in_slice(session, corpus, where)
    return terms.within(chosen), flags[chosen[terms.documents]]


def in_words(share: Share) -> tuple[str, str]:
    """What the figure says, and what to compare it with."""
    sure = (
        "There are too few documents with such wording to say how sure that is."
        if (share.low, share.high) == (0, 1)
        else f"Other documents of this kind would give {share.low:.0%} to {share.high:.0%}."
    )
    low, high = WELL_MATCHED
    return (
        f"Topic coverage is {share.value:.0%}: the thesaurus has a label for that share of the "
        f"specialist words and phrases in these documents. {sure}",
        f"A thesaurus that was made for the documents' field usually reaches {low:.0%} to "
        f"{high:.0%}. Names and stock phrases count too, so long texts score lower than titles.",
    )


def caveats(
    revision: Revision | None, terms: DistinctiveTerms, documents: int | None = None
) -> Iterator[str]:
    """What a reader must know to judge the figure. `documents` is the size of a slice."""
    if not len(terms.terms):
        yield "No specialist word or phrase recurs in the documents, so there is nothing to cover."
        return
    if len(terms.measured) < (documents or terms.corpus_size):
        sample = counted(len(terms.measured), "document")
        yield f"Topic coverage was measured on a random sample of {sample}."
    codes, owners = np.unique(terms.languages, return_inverse=True)
    shares = np.bincount(owners, terms.by_term()) / terms.by_term().sum()
    notable = {str(c): share for c, share in zip(codes, shares, strict=True) if share >= _NOTABLE}
    if unread := [code for code in notable if revision and not has_labels(revision, code)]:
        yield (
            f"{sum(map(notable.__getitem__, unread)):.0%} of the specialist wording is not covered "
            f"because the thesaurus has no labels in its language ({listed(unread)})."
        )
    if unlisted := [c for c in notable if c not in unread and not has_frequencies(c)]:
        yield (
            f"There is no list of everyday words for the documents' language ({listed(unlisted)}), "
            "so these count as specialist words too. That favours a general thesaurus."
        )


def _measured(session: Session, corpus: CorpusEntry, reading: Reading) -> Iterator[_Documents]:
    """The documents that are measured, batch by batch. They are the same each time."""
    batches = session.catalogue.numbered(corpus.file)
    lengths, first = batches.lengths, 0
    count = min(corpus.documents, -(-corpus.documents * MAX_BATCHES // len(lengths)))
    sample = np.sort(np.random.default_rng(0).choice(corpus.documents, count, replace=False))
    for number, length in enumerate(lengths):
        rows = sample[slice(*np.searchsorted(sample, [first, first + length]))]
        if len(rows):
            columns = ["text"] if reading.for_all else ["text", "metadata"]
            batch = batches.read(number, columns).take(rows - first)
            stated = [""] * len(rows) if reading.for_all else stated_languages(batch["metadata"])
            languages = [code or reading.language for code in stated]
            yield _Documents(rows, batch["text"].to_pylist(), languages)
        first += length

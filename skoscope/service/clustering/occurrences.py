"""Which documents have which terms: lemmas of their texts, or the concepts of a set."""

from dataclasses import dataclass, replace
from typing import NotRequired, Self, TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.formats.languages import named_language
from skoscope.model.arrays import Flags, Indexes, Rows, offsets_of
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotation_sets import find_set, read_set
from skoscope.service.corpora.documents import document_ids, find_corpus
from skoscope.service.corpora.slices import Where, conditions_of, in_slice
from skoscope.service.indexing.languages import usual_language
from skoscope.service.session import Session
from skoscope.storage.catalogue import CorpusEntry

MIN_DOCUMENTS = 2


class Reading(TypedDict):
    min_documents: NotRequired[int]
    """Rarer terms are left out."""
    where: NotRequired[Where]
    language: NotRequired[str | None]
    thesaurus: NotRequired[str | None]
    paired_with: NotRequired[str | None]
    """A corpus of translations, under the same document ids."""
    paired_language: NotRequired[str | None]


@dataclass(frozen=True, eq=False)
class Occurrences:
    source: str
    terms: pa.Array
    labels: pa.Array | None
    """For concepts, whose terms are URIs."""
    documents: Rows
    second_side: int = 0
    """Where the translations' terms start, if there are any."""

    def frequent(self, least: int) -> Self:
        """With only the terms of at least so many documents, each side's in order."""
        kept = np.flatnonzero(self.frequencies >= least)
        if not len(kept):
            raise InputError(
                f"No term occurs in {counted(least, 'document')} or more of {self.source}. "
                "Lower --min-documents, or add documents."
            )
        kept = kept[pc.sort_indices(self.terms.take(kept)).to_numpy()]
        numbers = np.full(len(self.terms), -1, np.int32)
        numbers[kept] = np.arange(len(kept))
        return replace(
            self,
            terms=self.terms.take(kept),
            labels=None if self.labels is None else self.labels.take(kept),
            documents=self.documents_as(numbers),
        )

    def documents_as(self, numbers: Indexes) -> Rows:
        """The documents with their terms renumbered. A term that becomes -1 is left out."""
        values = numbers[self.documents.values]
        kept = values >= 0
        return Rows(offsets_of(kept.view(np.int8))[self.documents.offsets], values[kept])

    @property
    def frequencies(self) -> Indexes:
        return np.bincount(self.documents.values, minlength=len(self.terms))


def read_occurrences(session: Session, source: str, reading: Reading) -> Occurrences:
    """The words of `CORPUS`, or the concepts of `CORPUS/SET`."""
    if unknown := sorted(reading.keys() - Reading.__annotations__.keys()):
        raise InputError(f"There is no option {listed(unknown, last='or')}.")
    least, where = reading.get("min_documents", MIN_DOCUMENTS), reading.get("where", ())
    if least < 1:
        raise InputError(f"--min-documents is {least}. It must be 1 or more.")
    corpus = find_corpus(session, source.partition("/")[0])
    chosen = in_slice(session, corpus, where)
    if reading.get("paired_with") and "/" in source:
        raise InputError(f"--paired-with links words. Name the corpus {corpus.name}, not a set.")
    if translations := reading.get("paired_with"):
        found = _paired(session, corpus, chosen, find_corpus(session, translations), reading)
    elif "/" in source:
        found = _concepts(session, source, chosen, reading).frequent(least)
    else:
        language = _language(session, corpus, reading.get("language"))
        found = _words(session, corpus, np.flatnonzero(chosen), language).frequent(least)
    return replace(found, source=", ".join([found.source, *conditions_of(where)]))


def _concepts(session: Session, name: str, chosen: Flags, reading: Reading) -> Occurrences:
    stored = find_set(session, name, reading.get("thesaurus"))
    revision = session.revision(reading.get("thesaurus") or stored.thesaurus)
    documents = read_set(session, revision, stored).concepts.take(np.flatnonzero(chosen))
    labels = revision.thesaurus.captions(reading.get("language") or stored.language)
    return Occurrences(stored.name, revision.thesaurus.uris, labels, documents)


def _words(session: Session, corpus: CorpusEntry, chosen: Indexes, language: str) -> Occurrences:
    from skoscope.service.clustering.lemmas import read_lemmas

    terms, documents = read_lemmas(session, corpus, language)
    return Occurrences(f"{corpus.name} ({language})", terms, None, documents.take(chosen))


def _language(session: Session, corpus: CorpusEntry, given: str | None) -> str:
    if code := named_language(given or corpus.details.get("language") or ""):
        return code
    revisions = [session.revision(name) for name in session.record.thesauri()]
    return usual_language(session, revisions, corpus)


def _paired(
    session: Session, corpus: CorpusEntry, chosen: Flags, other: CorpusEntry, reading: Reading
) -> Occurrences:
    """Each pair as one document. Terms end in their language, as in `hand@en` and `hand@de`."""
    partners = pc.index_in(document_ids(session, corpus), document_ids(session, other))
    partners = partners.fill_null(-1).to_numpy()
    if not len(paired := np.flatnonzero(chosen & (partners >= 0))):
        raise InputError(
            f'No document of "{corpus.name}" has its id in "{other.name}". '
            "Give each translation the id of its original."
        )
    language = _language(session, corpus, reading.get("language"))
    other_language = _language(session, other, reading.get("paired_language"))
    if language == other_language:
        raise InputError(
            f'"{corpus.name}" and "{other.name}" are both read in the language "{language}". '
            "Name their languages with --language and --paired-language."
        )
    least = reading.get("min_documents", MIN_DOCUMENTS)
    first = _words(session, corpus, paired, language).frequent(least)
    second = _words(session, other, partners[paired], other_language).frequent(least)
    sides = (first, language), (second, other_language)
    terms = [pc.binary_join_element_wise(side.terms, code, "@") for side, code in sides]
    documents = Rows.from_pairs(
        np.concatenate([first.documents.owners, second.documents.owners]),
        np.concatenate([first.documents.values, second.documents.values + len(first.terms)]),
        len(paired),
    )
    source = f"{first.source} with {second.source}"
    return Occurrences(source, pa.concat_arrays(terms), None, documents, len(first.terms))

"""Which documents have which terms, and the links between terms that occur together.

The terms are the lemmas of a corpus's texts, or the concepts of a set.
"""

from dataclasses import dataclass, replace
from typing import NotRequired, Self, TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.indexing.lemmas import LemmaReader
from skoscope.loaders.formats.languages import named_language
from skoscope.measures.clustering import METHODS
from skoscope.measures.cooccurrence import COEFFICIENTS, Links, associate
from skoscope.model.arrays import Flags, Indexes, Rows, offsets_of
from skoscope.model.messages import with_options
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import find_set, read_covered
from skoscope.service.corpora.corpora import document_ids, find_corpus
from skoscope.service.corpora.slices import Where, conditions_of, in_slice
from skoscope.service.indexing.languages import usual_language
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry

MIN_DOCUMENTS = 2


class TermOptions(TypedDict):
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
                + with_options("Lower {min_documents}, or add documents.")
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


def read_occurrences(session: Session, source: str, options: TermOptions) -> Occurrences:
    """The words of `CORPUS`, or the concepts of `CORPUS/SET`."""
    if unknown := sorted(options.keys() - TermOptions.__annotations__.keys()):
        raise InputError(f"There is no option {listed(unknown, last='or')}.")
    least, where = options.get("min_documents", MIN_DOCUMENTS), options.get("where", ())
    if least < 1:
        raise InputError(with_options("{min_documents} is ") + f"{least}. It must be 1 or more.")
    corpus = find_corpus(session, source.partition("/")[0])
    chosen = in_slice(session, corpus, where)
    if options.get("paired_with") and "/" in source:
        raise InputError(
            with_options("{paired_with} links words. Name the corpus ")
            + f"{corpus.name}, not a set."
        )
    if translations := options.get("paired_with"):
        found = _paired(session, corpus, chosen, find_corpus(session, translations), options)
    elif "/" in source:
        found = _concepts(session, source, chosen, options).frequent(least)
    else:
        language = _language(session, corpus, options.get("language"))
        found = _words(session, corpus, np.flatnonzero(chosen), language).frequent(least)
    return replace(found, source=", ".join([found.source, *conditions_of(where)]))


def require_choices(method: str, measure: str, *thresholds: float) -> None:
    for kind, name, known in ("method", method, METHODS), ("measure", measure, COEFFICIENTS):
        if name not in known:
            raise InputError(
                f'There is no {kind} "{name}". Choose {listed(list(known), last="or")}.'
            )
    for threshold in thresholds:
        if not 0 < threshold <= 1:
            raise InputError(f"The threshold {threshold:g} must be above 0 and at most 1.")


def links_of(session: Session, found: Occurrences, measure: str, threshold: float) -> Links:
    session.progress("Comparing the terms", 0, None)
    return associate(found.documents, len(found.terms), measure, threshold, found.second_side)


def strongest_first(links: Links, found: Occurrences) -> Links:
    """Among equally similar pairs, those that more documents bear out come first."""
    frequencies = found.frequencies
    support = frequencies[links.first] + frequencies[links.second]
    return links.take(np.lexsort((links.second, links.first, -support, -links.similarities)))


def _concepts(session: Session, name: str, chosen: Flags, options: TermOptions) -> Occurrences:
    stored = find_set(session, name, options.get("thesaurus"))
    revision = session.revision(options.get("thesaurus") or stored.thesaurus)
    documents = read_covered(session, revision, stored, chosen)[1].concepts
    labels = revision.thesaurus.captions(options.get("language") or stored.language)
    return Occurrences(stored.name, revision.thesaurus.uris, labels, documents)


def _words(session: Session, corpus: CorpusEntry, chosen: Indexes, language: str) -> Occurrences:
    terms, documents = _read_lemmas(session, corpus, language)
    return Occurrences(f"{corpus.name} ({language})", terms, None, documents.take(chosen))


def _language(session: Session, corpus: CorpusEntry, given: str | None) -> str:
    if code := named_language(given or corpus.details.get("language") or ""):
        return code
    revisions = [session.revision(name) for name in session.record.thesauri()]
    return usual_language(session, revisions, corpus)


def _paired(
    session: Session, corpus: CorpusEntry, chosen: Flags, other: CorpusEntry, options: TermOptions
) -> Occurrences:
    """Each pair as one document. Terms end in their language, as in `hand@en` and `hand@de`."""
    partners = pc.index_in(document_ids(session, corpus), document_ids(session, other))
    partners = partners.fill_null(-1).to_numpy()
    if not len(paired := np.flatnonzero(chosen & (partners >= 0))):
        raise InputError(
            f'No document of "{corpus.name}" has its id in "{other.name}". '
            "Give each translation the id of its original."
        )
    language = _language(session, corpus, options.get("language"))
    other_language = _language(session, other, options.get("paired_language"))
    if language == other_language:
        raise InputError(
            f'"{corpus.name}" and "{other.name}" are both read in the language "{language}". '
            + with_options("Name their languages with {language} and {paired_language}.")
        )
    least = options.get("min_documents", MIN_DOCUMENTS)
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


def _read_lemmas(session: Session, corpus: CorpusEntry, language: str) -> tuple[pa.Array, Rows]:
    """The lemmas, and a row of their numbers for each document."""
    reader, lengths, values, done = LemmaReader(language), [], [], 0
    for table in session.catalogue.batches(corpus.file, ["text"]):
        session.progress("Reading the words", done, corpus.documents)
        documents = reader.read(table["text"].to_pylist())
        lengths.append(documents.lengths)
        values.append(documents.values)
        done += len(table)
    documents = Rows(offsets_of(np.concatenate(lengths)), np.concatenate(values))
    return pa.array(list(reader.lemmas), pa.string()), documents

"""The documents that a search covers, numbered one corpus after another, with their indexes.

Each index is built when a search first needs it. It is named after the files and the revision that
it was made from, so a new annotation set or an edit leads to a new one.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from skoscope.loaders.formats.languages import named_language
from skoscope.model.annotations import Annotations, Spans
from skoscope.model.arrays import Rows, offsets_of
from skoscope.retrieval.postings import Postings, Scored
from skoscope.service.corpora.annotations import AnnotationSet, find_set, read_batches
from skoscope.service.indexing.languages import usual_language
from skoscope.service.search.options import WORDS, SearchOptions
from skoscope.service.search.scope import search_scope
from skoscope.service.state.cache import Owner, Results, derived, memory_mapped
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.cache import Parts
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.mapped import Recipe, mapped_folder, mapped_parts, watch
from skoscope.storage.tables import DOCUMENTS

if TYPE_CHECKING:
    from skoscope.retrieval.words import WordIndex

_SHOWN = ["id", "text", "metadata"]


def collection_for(session: Session, options: SearchOptions) -> "Collection":
    given = options.corpora
    names = [given] if isinstance(given, str) else list(dict.fromkeys(given or ()))
    asked = tuple(names), options.match == WORDS, options.thesaurus
    thesaurus, sets = _scope(session, *asked, options=options, version=session.database.state())
    return Collection(session, session.revision(thesaurus), sets)


@derived
def _scope(
    session: Session,
    names: tuple[str, ...],
    by_words: bool,
    thesaurus: str | None,
    *,
    options: SearchOptions,
    version: object,
) -> tuple[str, list[AnnotationSet]]:
    revision, sets = search_scope(session, names, options)
    return revision.name, sets


@memory_mapped
def _shared_results(revision: Revision, files: tuple[str, ...], *, version: int) -> Results:
    return Results()


class Collection(Owner):
    """One is made for each search. What is derived from it stays with the revision for the next."""

    def __init__(self, session: Session, revision: Revision, sets: Sequence[AnnotationSet]) -> None:
        files = tuple([each.file for each in sets])
        super().__init__(_shared_results(revision, files, version=watch.era()))
        self.session = session
        self.revision = revision
        self.sets = sets
        self.firsts = list(accumulate([each.corpus.documents for each in sets], initial=0))

    def __len__(self) -> int:
        return self.firsts[-1]

    @property
    def covered(self) -> int:
        """The number of documents whose concepts are known."""
        return sum(each.documents for each in self.sets)

    def of_corpus(self, name: str) -> "Collection":
        """Another corpus, at the same revision."""
        found = find_set(self.session, name, self.revision.name)
        return Collection(self.session, self.revision, [found])

    def place(self, document: int) -> tuple[int, int]:
        """The number of the document's corpus, and its row there."""
        part = bisect_right(self.firsts, document) - 1
        return part, document - self.firsts[part]

    @property
    @derived
    def languages(self) -> list[str]:
        """Each corpus's."""
        return [
            named_language(each.language or each.corpus.details["language"] or "")
            or usual_language(self.session, [self.revision], each.corpus)
            for each in self.sets
        ]

    @property
    @memory_mapped
    def tables(self) -> list[pa.Table]:
        """Each corpus's ids, texts and metadata."""
        return [self._table_of(each.corpus) for each in self.sets]

    @property
    @derived
    def ids(self) -> pa.Array:
        return pa.concat_tables(self.tables)["id"].combine_chunks()

    def _table_of(self, corpus: CorpusEntry) -> pa.Table:
        def make() -> Parts:
            schema = pa.schema(map(DOCUMENTS.field, _SHOWN))
            batches = (b for table in self._read(corpus, _SHOWN) for b in table.to_batches())
            return {"documents": pa.RecordBatchReader.from_batches(schema, batches)}

        recipe = Recipe("documents", [corpus.file])
        return mapped_parts(self.session.database, recipe, make)["documents"]

    @property
    @memory_mapped
    def annotations(self) -> Annotations:
        parts = self._mapped("annotations", self._joined_sets)
        spans = Spans(parts["span_offsets"], parts["starts"], parts["ends"])
        rows = Rows(parts["offsets"], parts["concepts"])
        return Annotations(rows, parts["scores"], parts["occurrences"], spans)

    @memory_mapped
    def postings(self, tf: str, idf: str) -> Postings:
        def make() -> Parts:
            concepts, uncovered = len(self.revision.hierarchy), len(self) - self.covered
            return vars(Postings.build(self.annotations, concepts, tf, idf, uncovered))

        return Postings(**self._mapped(f"postings {tf} {idf}", make))

    @derived
    def word(self, word: str) -> Scored:
        """The documents that have a word, each with its BM25 score."""
        from skoscope.retrieval.words import rarity

        found = [index.frequencies(word) for index in self._word_indexes]
        rows = [each.documents + first for each, first in zip(found, self.firsts, strict=False)]
        scores = np.concatenate([each.scores for each in found])
        return Scored(np.concatenate(rows), scores * rarity(len(scores), len(self)))

    def having(self, word: str) -> int:
        """The number of documents that have a word."""
        return sum(index.having(word) for index in self._word_indexes)

    @property
    @memory_mapped
    def _word_indexes(self) -> list["WordIndex"]:
        from skoscope.retrieval.words import WordIndex, write_words

        def opened(corpus: CorpusEntry, language: str) -> WordIndex:
            texts = (t for table in self._read(corpus, ["text"]) for t in table[0].to_pylist())
            recipe = Recipe(f"words {language}", [corpus.file])
            folder = mapped_folder(
                self.session.database, recipe, lambda to: write_words(to, texts, language)
            )
            return WordIndex(folder, language)

        return [opened(s.corpus, code) for s, code in zip(self.sets, self.languages, strict=True)]

    def _read(self, corpus: CorpusEntry, columns: list[str]) -> Iterator[pa.Table]:
        done = 0
        for table in self.session.catalogue.batches(corpus.file, columns):
            self.session.progress("Building the search index", done, corpus.documents)
            done += len(table)
            yield table

    def _mapped(self, name: str, make: Callable[[], Parts]) -> Parts:
        files, revision = [each.file for each in self.sets], self.revision
        recipe = Recipe(f"{name} {revision.name}", files, revision.entry.token)
        return mapped_parts(self.session.database, recipe, make)

    def _joined_sets(self) -> Parts:
        self.session.progress("Building the search index", 0, None)
        found = [
            batch
            for each in self.sets
            for batch in read_batches(self.session, self.revision, each, spans=True)
        ]
        none = np.zeros(0, np.int32)
        spans = [b.spans or Spans(np.zeros(len(b.scores) + 1, int), none, none) for b in found]
        return {
            "offsets": offsets_of(np.concatenate([batch.concepts.lengths for batch in found])),
            "concepts": np.concatenate([batch.concepts.values for batch in found]),
            "scores": np.concatenate([batch.scores for batch in found]),
            "occurrences": np.concatenate([batch.occurrences for batch in found]),
            "span_offsets": offsets_of(np.concatenate([np.diff(each.offsets) for each in spans])),
            "starts": np.concatenate([each.starts for each in spans]),
            "ends": np.concatenate([each.ends for each in spans]),
        }

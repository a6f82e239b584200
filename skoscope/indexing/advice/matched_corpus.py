"""A corpus, matched once for all kinds of advice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from skoscope.indexing.advice.phrases import FEWEST_DOCUMENTS, Phrases
from skoscope.indexing.homonyms import Disambiguator
from skoscope.indexing.label_indexer import LabelIndexer
from skoscope.indexing.matching import Columns, Matches
from skoscope.indexing.ranking import weigh
from skoscope.model.arrays import Counts, Indexes, Rows, Scores, pair_keys
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.thesaurus import Thesaurus, rows_of

_FOUND_PER_SUBJECT = 10


@dataclass(frozen=True, eq=False)
class Places(Columns):
    """Where the evidence stands."""

    documents: Indexes
    starts: Indexes
    ends: Indexes

    @property
    def keys(self) -> Indexes:
        return pair_keys(self.documents, self.starts)


@dataclass(frozen=True, eq=False)
class Pairs(Columns):
    """Phrases and concepts that share documents."""

    phrases: Indexes
    concepts: Indexes
    shared: Counts


@dataclass(frozen=True, eq=False)
class MatchedCorpus:
    thesaurus: Thesaurus
    hierarchy: Hierarchy
    language: str
    matches: Matches
    phrases: Phrases

    @classmethod
    def of(cls, thesaurus: Thesaurus, indexer: LabelIndexer, texts: Sequence[str]) -> Self:
        matches = Disambiguator(indexer.hierarchy).resolve(indexer.match(texts))
        phrases = Phrases.of(texts, indexer.language, matches)
        return cls(thesaurus, indexer.hierarchy, indexer.language, matches, phrases)

    @property
    def texts(self) -> Sequence[str]:
        return self.phrases.texts

    @cached_property
    def keys(self) -> Indexes:
        """Each match's document and concept."""
        return pair_keys(self.matches.documents, self.matches.concepts)

    @cached_property
    def weights(self) -> Scores:
        return weigh(self.matches, self.hierarchy).weights

    @cached_property
    def found(self) -> Rows:
        """Each document's distinct concepts."""
        return self.concepts_of(self.matches)

    def subjects_tell(self, subjects: Rows) -> bool:
        """In long documents most concepts that are rightly found are no subjects either."""
        assigned = len(subjects.values)
        return assigned > 0 and len(self.found.values) <= _FOUND_PER_SUBJECT * assigned

    def concepts_of(self, matches: Matches) -> Rows:
        keys = pair_keys(matches.documents, matches.concepts)
        once = matches.take(np.unique(keys, return_index=True)[1])
        return Rows.from_pairs(once.documents, once.concepts, len(self.texts))

    @cached_property
    def by_concept(self) -> Rows:
        """Each concept's rows among the matches."""
        concepts = self.matches.concepts
        return Rows.from_pairs(concepts, np.arange(len(concepts)), len(self.hierarchy))

    def labels(self, concept: int) -> list[str]:
        rows = rows_of(self.thesaurus.labels, concept).to_pylist()
        return [row["text"] for row in rows if row["language"] in (self.language, "")]

    def places_of_matches(self, rows: Indexes) -> Places:
        return Places(self.matches.documents, self.matches.starts, self.matches.ends).take(rows)

    def places_of_phrase(self, phrase: int) -> Places:
        each = self.phrases.occurrences
        return Places(each.documents, each.starts, each.ends).take(self.phrases.rows(phrase))

    def pairs(self, concepts: Rows) -> Pairs:
        """From some concepts for each document."""
        phrases = _matrix(self.phrases.documents, len(self.texts))
        shared = (phrases @ _matrix(concepts, len(self.hierarchy))).tocoo()
        return Pairs(shared.row, shared.col, shared.data).take(shared.data >= FEWEST_DOCUMENTS)


def _matrix(rows: Rows, columns: int) -> csr_array:
    ones = np.ones(len(rows.values), np.int32)
    return csr_array((ones, rows.values, rows.offsets), shape=(len(rows), columns))

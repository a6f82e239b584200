"""Where a concept's neighbours in the thesaurus occur, as matches and as manual subjects."""

from functools import cached_property

import numpy as np

from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.model.arrays import Flags, Indexes, Rows
from skoscope.model.thesaurus import rows_of

_WINDOW = 10  # matches on either side
_FEWEST_NEAR = 4  # matches; a title has too few to show what it is not about
_FIELD = 0.02  # the greatest share of the thesaurus that a concept's field takes up


class Company:
    """`by_subject` has each concept's documents, and `firsts` each document's first match."""

    def __init__(
        self, corpus: MatchedCorpus, concept: int, by_subject: Rows, firsts: Indexes
    ) -> None:
        self.concept, self._corpus = concept, corpus
        self._by_subject, self._firsts = by_subject, firsts
        hierarchy = corpus.hierarchy
        parents = hierarchy.parents[concept]
        parents = parents[parents < hierarchy.concepts]
        related = rows_of(corpus.thesaurus.related, concept)["target"].to_numpy()
        close = np.concatenate([parents, hierarchy.descendants[concept], related])
        self.confirming = self.with_subject(np.append(close, concept))
        """The documents with the concept as a subject, or a broader, narrower or related one."""
        near = np.setdiff1d(np.append(close, hierarchy.children.take(parents).values), concept)
        self._near = np.sort(corpus.by_concept.take(near).values)
        above = hierarchy.subsumers[concept]
        above = above[hierarchy.hyponyms[above] <= _FIELD * hierarchy.concepts]
        field = np.append(near, hierarchy.descendants.take(above).values)
        self._field = np.setdiff1d(field, concept) if len(parents) else parents

    def with_subject(self, concepts: Indexes) -> Flags:
        documents = self._by_subject.take(concepts).values
        return np.asarray(np.bincount(documents, minlength=len(self._corpus.texts)) > 0)

    def around(self, rows: Indexes) -> float:
        """How often a neighbour stands near these matches, as a multiple of chance."""
        starts, ends = self._windows(rows)
        met = np.searchsorted(self._near, ends) > np.searchsorted(self._near, starts)
        absent = 1 - len(self._near) / len(self._corpus.matches.concepts)
        return float((met.sum() + 1) / ((1 - absent ** (ends - starts - 1)).sum() + 1))

    def in_field(self, rows: Indexes, documents: Indexes) -> float | None:
        """The share of these uses that are about the concept's part of the thesaurus.

        The manual subjects tell, and in long documents or without subjects the matches near by.
        None if nothing does.
        """
        if not len(self._field):
            return None
        if not len(self._by_subject.values):
            return self.beside_field(rows)
        catalogued = float(self._catalogued_in_field[documents].mean())
        if self._corpus.subjects_tell(self._by_subject):
            return catalogued
        return max(catalogued, self.beside_field(rows) or 0)

    def beside_field(self, rows: Indexes) -> float | None:
        """The share of these matches with one of the field near by, or None in too short texts."""
        starts, ends = self._windows(rows)
        if (ends - starts - 1).mean() < _FEWEST_NEAR:
            return None
        found = self._matched_in_field
        return float((np.searchsorted(found, ends) > np.searchsorted(found, starts)).mean())

    @cached_property
    def _catalogued_in_field(self) -> Flags:
        return self.with_subject(self._field)

    @cached_property
    def _matched_in_field(self) -> Indexes:
        return np.sort(self._corpus.by_concept.take(self._field).values)

    def _windows(self, rows: Indexes) -> tuple[Indexes, Indexes]:
        documents = self._corpus.matches.documents[rows]
        return (
            np.maximum(rows - _WINDOW, self._firsts[documents]),
            np.minimum(rows + _WINDOW + 1, self._firsts[documents + 1]),
        )

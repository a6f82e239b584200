"""A batch of texts, held against the training documents and the thesaurus's labels.

A training document is treated as if the memory had never seen it: it is not its own neighbour, and
its share is taken out of every count.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skoscope.indexing.learning.glossary import Glossary
from skoscope.indexing.learning.memory import SHARES, Memory
from skoscope.indexing.learning.profiles import Profiles
from skoscope.indexing.learning.sparse import Sparse, find, strongest
from skoscope.indexing.learning.text_batch import TextBatch
from skoscope.model.arrays import Indexes, Scores

_NEIGHBOURS = 50


@dataclass(frozen=True, eq=False)
class Inquiry:
    batch: TextBatch
    memory: Memory
    profiles: Profiles
    glossary: Glossary | None
    """None for a model of format 4, which looks at no runs of letters."""
    own: Indexes | None = None
    """Which training documents the texts are. Their terms are numbered already."""

    def vectors(self, shares: Sequence[float]) -> Sparse:
        return self.memory.space.vectors(self._terms, shares)

    @cached_property
    def subjects(self) -> Sparse:
        """The texts' own, which new texts do not have."""
        if self.own is None:
            return Sparse.of_table(*np.zeros((2, len(self.batch.sizes), 0), np.int32))
        return self.memory.subjects.take(self.own)

    @cached_property
    def precisions(self) -> tuple[Scores, Scores]:
        """For each mention, the roots of how often its label and its concept have proved right."""
        memory, mentions = self.memory, self.batch.mentions
        seen, right = self.own is not None, mentions.among(self.subjects)
        usual = (memory.counts[2].sum() + 1) / (memory.counts[1].sum() + 2)
        _, met, both = memory.counts[:, mentions.columns]
        of_concept = (both - right + 2 * usual) / (met - seen + 2)
        met, both = memory.label_counts[:, find(memory.labels, self.batch.labels)]
        return np.sqrt((both - right + 2 * of_concept) / (met - seen + 2)), np.sqrt(of_concept)

    @cached_property
    def neighbours(self) -> tuple[Indexes, Scores]:
        """The most similar training documents, and their similarities."""
        documents, count = self.memory.documents_by_term, len(self.memory.subjects)
        found, similar = strongest(self.vectors(SHARES), documents, count, _NEIGHBOURS + 1)
        if self.own is not None:
            similar[found == self.own[:, None]] = 0
        order = np.argsort(-similar, axis=1, kind="stable")[:, :_NEIGHBOURS]
        return np.take_along_axis(found, order, 1), np.take_along_axis(similar, order, 1)

    def votes(self, power: int) -> Sparse:
        """Each neighbour's say. The higher the power, the more of it goes to the nearest."""
        found, similar = self.neighbours
        weights = similar.astype(np.float64) ** power
        weights /= weights.sum(axis=1, keepdims=True) + 0.1**power
        return Sparse.of_table(found, weights.round(7))

    @property
    def stressed_words(self) -> Sparse:
        """The labels' terms, nearer to 1 the more prominent they are for the text's size."""
        words = self.batch.words
        sizes = self.batch.sizes[words.owners]
        return words.having(words.values / (words.values + 2 + sizes / 5_000))

    @property
    def wording(self) -> Sparse:
        """The same as vectors, to compare with those of the concepts' labels."""
        return self.profiles.labels.vectors(self.batch.words)

    def stressed_runs(self) -> Sparse:
        """The labels' runs of letters, nearer to 1 the more prominent they are."""
        runs = self.batch.runs
        return runs.having(runs.values / (runs.values + 3))

    @cached_property
    def translated_runs(self) -> Sparse:
        assert self.glossary
        runs = self.profiles.spellings.runs
        return self.glossary.translated(self.batch.foreign_stems, runs, self.own)

    @cached_property
    def likely_runs(self) -> Sparse:
        """Those that the text has, or that its words are translated to."""
        seen, meant = self.stressed_runs(), self.translated_runs
        both = meant.having(meant.values**2).plus(seen.having(0.4 * seen.values**2))
        return both.having(np.sqrt(both.values))

    @cached_property
    def _terms(self) -> Sparse:
        terms = self.batch.terms
        return self.memory.space.numbered(terms) if self.own is None else terms

"""A corpus's distinctive wording, which no thesaurus has a part in."""

from dataclasses import dataclass, replace

import numpy as np

from skoscope.model.arrays import Counts, Flags, Indexes, Scores, majors, pair_keys


@dataclass(frozen=True, eq=False)
class DistinctiveTerms:
    """A term is a word or a phrase in one language, in all its inflections.

    Occurrences overlap: "monetary policy" is one, and its word "monetary" is another.
    """

    wordings: list[str]
    """Each term as it is most often written. The next four also have an entry for each term."""
    languages: list[str]
    words: Counts
    weights: Scores
    """What one occurrence weighs."""
    spread: Counts
    """The number of documents that have the term."""
    measured: Indexes
    """The rows of the documents that were read: all, or of a very large corpus a sample."""
    corpus_size: int
    terms: Indexes
    """Each occurrence's term. Occurrences are ordered by their document, then by their start."""
    documents: Indexes
    """Rows of the corpus."""
    starts: Indexes
    """Offsets into the document's text, as are the ends."""
    ends: Indexes
    is_slice: bool = False

    def within(self, chosen: Flags) -> "DistinctiveTerms":
        """The occurrences in the flagged documents. Terms keep the weights that the corpus gave."""
        kept = chosen[self.documents]
        terms, documents = self.terms[kept], self.documents[kept]
        having = majors(np.unique(pair_keys(terms, documents)))
        return replace(
            self,
            spread=np.bincount(having, minlength=len(self.spread)),
            measured=self.measured[chosen[self.measured]],
            terms=terms,
            documents=documents,
            starts=self.starts[kept],
            ends=self.ends[kept],
            is_slice=True,
        )

    def by_term(self, flags: Flags | None = None) -> Scores:
        """For each term, the weight of its flagged occurrences, or of all."""
        terms = self.terms if flags is None else self.terms[flags]
        return np.asarray(np.bincount(terms, minlength=len(self.weights)) * self.weights)

    def by_document(self, flags: Flags | None = None) -> Scores:
        """The same for each row of the corpus."""
        chosen = slice(None) if flags is None else flags
        weights = self.weights[self.terms[chosen]]
        return np.bincount(self.documents[chosen], weights, self.corpus_size).astype(np.float64)

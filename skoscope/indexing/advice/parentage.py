"""How far a new term's words and documents bear out a parent that its label suggests."""

import numpy as np

from skoscope.indexing.advice.matched_corpus import MatchedCorpus, Places
from skoscope.indexing.terminology.kinship import Kin
from skoscope.model.arrays import Indexes, Rows

_LIFT = 2  # times as often as in all documents
_ENOUGH = 0.5  # of the term's documents
_UNCONFIRMED, _UNKNOWN = 0.35, 0.8
_NAMED, _LEAST_IF_NAMED = 1.5, 0.3
_OTHER_WORD, _NARROWER, _CATEGORY = 0.4, 0.3, 0.55


class Parentage:
    """A document is about its manual subjects, and about the concepts found beside the term."""

    def __init__(self, corpus: MatchedCorpus, subjects: Rows) -> None:
        self._corpus, self._subjects_tell = corpus, corpus.subjects_tell(subjects)
        self._by_subject = subjects.transposed(len(corpus.hierarchy))

    def fit(self, places: Places, kin: Kin, parent: int, score: float) -> float:
        """From 0 to 1. `score` is what placement gives the parent, from the label alone."""
        if parent in kin.heads:
            score = _NAMED * max(score, _LEAST_IF_NAMED)
        elif parent in kin.longer | kin.cousins:  # "Toxins" is no kind of "Bacterial toxins"
            score *= _NARROWER
        elif parent in kin.modifiers:  # nor is "Uruguay Round" a part of Uruguay
            score *= _OTHER_WORD
        if not self._corpus.thesaurus.assignable[parent]:
            score *= _CATEGORY
        return min(1, score) * self._support(places, parent)

    def _support(self, places: Places, parent: int) -> float:
        corpus, documents = self._corpus, np.unique(places.documents)
        field = corpus.hierarchy.descendants[parent]
        about = self._by_subject.take(field).values
        if not self._subjects_tell:
            about = np.append(about, self._mentioning(field, places))
        about = np.unique(about)
        share, usual = np.isin(documents, about).mean(), len(about) / len(corpus.texts)
        if _LIFT * usual > 1:  # nearly all documents are about it, so they tell nothing
            return _UNKNOWN
        confirmed = min(1, share / max(_ENOUGH, _LIFT * usual))
        least = _UNCONFIRMED if self._subjects_tell else _UNKNOWN
        return float(least + (1 - least) * confirmed)

    def _mentioning(self, concepts: Indexes, term: Places) -> Indexes:
        """The documents that name one of the concepts other than within the term."""
        corpus = self._corpus
        found = corpus.places_of_matches(corpus.by_concept.take(concepts).values)
        before = np.searchsorted(term.keys, found.keys, "right") - 1
        within = (term.documents[before] == found.documents) & (term.ends[before] >= found.ends)
        return np.asarray(found.documents[~(within & (before >= 0))])

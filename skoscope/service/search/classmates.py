"""The concepts and words that share a class with a query's, in a given classification."""

from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from skoscope.model.arrays import Indexes
from skoscope.model.classification import Classification
from skoscope.service.search.collection import Collection
from skoscope.service.search.options import WORDS, SearchOptions
from skoscope.service.search.query import Query, words_of
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision

if TYPE_CHECKING:
    from skoscope.service.compare.classifications.sides import Source


class Classmates:
    """A classification whose terms are concepts where they name one, and words otherwise."""

    def __init__(self, classification: Classification, revision: Revision | None) -> None:
        terms = classification.terms.cast(pa.string())
        self.concepts = revision.names.find_all(terms) if revision else np.full(len(terms), -1)
        self._texts = np.array([term.lower() for term in terms.to_pylist()], object)
        self._members = classification.classes
        self._classes = classification.classes.transposed(len(terms))

    def of_word(self, word: str) -> Indexes:
        return np.flatnonzero(self._texts == word)

    def concepts_beside(self, terms: Indexes) -> Indexes:
        concepts = self.concepts[self._classmates(terms)]
        return np.unique(concepts[concepts >= 0])

    def words_beside(self, query: Query) -> list[str]:
        terms = [np.flatnonzero(np.isin(self.concepts, list(query.concepts)))]
        others = self._classmates(np.concatenate([*terms, *map(self.of_word, query.words)]))
        texts = [
            text for text in self._texts[others[self.concepts[others] < 0]] if "://" not in text
        ]
        return sorted(words_of(" ".join(texts), query.language))

    def _classmates(self, terms: Indexes) -> Indexes:
        return np.setdiff1d(self._members.take(self._classes.take(terms).values).values, terms)


def classmates_for(collection: Collection, options: SearchOptions) -> Classmates | None:
    if (source := options.classification) is None or not options.classmates:
        return None
    session, changes = collection.session, None
    if not isinstance(source, Classification):
        written = (file := session.file(source)) and file.stat().st_mtime_ns
        changes = written, str(session.database.state())
    return _classes(collection, source, options.classes, options.match == WORDS, version=changes)


@derived
def _classes(
    collection: Collection, source: "Source", classes: str, by_words: bool, *, version: object
) -> Classmates:
    from skoscope.service.compare.classifications.sides import classification_named

    classification = classification_named(collection.session, source, classes)
    return Classmates(classification, None if by_words else collection.revision)

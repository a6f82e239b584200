"""A query's weights, for its own concepts and words and for those that it is expanded to."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa

from skoscope.model.arrays import Indexes, Rows, Scores
from skoscope.model.classification import Classification
from skoscope.model.thesaurus import column
from skoscope.retrieval.postings import SCORE
from skoscope.service.search.collection import Collection
from skoscope.service.search.options import WORDS, SearchOptions
from skoscope.service.search.query import Query, words_of
from skoscope.service.similarity.options import measure_for
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision

if TYPE_CHECKING:
    from skoscope.service.compare.classifications.sides import Source

QUERY = "query"

_RARE_CONCEPT, _TELLING_WORD = 100, 10_000  # in fewer documents than this


class Classes:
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


def classes_for(collection: Collection, options: SearchOptions) -> Classes | None:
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
) -> Classes:
    from skoscope.service.compare.classifications.sides import classification_named

    classification = classification_named(collection.session, source, classes)
    return Classes(classification, None if by_words else collection.revision)


class Term(NamedTuple):
    weight: float
    via: str
    """query, narrower, related, similar or classmate."""


@dataclass(frozen=True)
class Expanded:
    concepts: dict[int, Term]
    words: dict[str, float]


def expanded(collection: Collection, query: Query, options: SearchOptions) -> Expanded:
    classes, by_words = classes_for(collection, options), options.match == WORDS
    words = _label_words(collection, query, options)
    if classes:
        words |= dict.fromkeys(classes.words_beside(query), options.classmates)
    words |= dict.fromkeys(query.words, 1.0 if by_words else options.words)
    concepts = {} if by_words else _concepts(collection, query, options, classes)
    return Expanded(concepts, {word: weight for word, weight in words.items() if weight})


def _concepts(
    collection: Collection, query: Query, options: SearchOptions, classes: Classes | None
) -> dict[int, Term]:
    """What is reached in several ways gets the greatest of its weights.

    An added concept is marked down by as much as it is rarer than the one that it stands for, or
    it would outrank that one.
    """
    idf, own = collection.postings(*options.weighting).idf, {}
    added: dict[int, Term] = {}

    def add(concepts: Indexes, weights: Scores, via: str) -> None:
        for concept, weight in zip(concepts.tolist(), weights.tolist(), strict=True):
            if concept not in added or weight > added[concept].weight:
                added[concept] = Term(weight, via)

    for concept, found in query.concepts.items():
        rarity = idf.item(concept)
        own[concept] = Term(weight := _tf(*found, options) * _idf(rarity, options), QUERY)
        for via, others, factors in _beside(collection, concept, options, classes):
            add(others, weight * factors / np.maximum(idf[others] / (rarity or 1), 1), via)
    if classes:
        for word in query.words:
            others = classes.concepts_beside(classes.of_word(word))
            rarities = np.array([_idf(rarity, options) for rarity in idf[others]])
            add(others, options.classmates * rarities, "classmate")
    return added | own


def _tf(occurrences: int, score: float, options: SearchOptions) -> float:
    if options.match == "bm25" or options.tf == "raw":
        return occurrences
    return score if options.tf == SCORE else 1 + math.log10(occurrences)


def _idf(rarity: float, options: SearchOptions) -> float:
    """BM25 counts rarity on the document's side alone."""
    return 1.0 if options.match == "bm25" else rarity


def _label_words(collection: Collection, query: Query, options: SearchOptions) -> dict[str, float]:
    """Words find what the indexer missed, which matters where it found little.

    They are in the corpora's languages, so that synonyms and translations give the same ones.
    """
    manual = not any(each.stored for each in collection.sets)
    if not (options.label_words and query.concepts) or manual or options.like is not None:
        return {}
    postings = collection.postings(*options.weighting)
    return {
        word: options.label_words
        for concept in query.concepts
        if len(postings.row(concept).documents) < _RARE_CONCEPT
        for language in dict.fromkeys(collection.languages)
        for word in words_of(collection.revision.concept(concept, language).label, language)
        if collection.having(word) < _TELLING_WORD
    }


def _beside(
    collection: Collection, concept: int, options: SearchOptions, classes: Classes | None
) -> Iterator[tuple[str, Indexes, Scores | float]]:
    """A category is never assigned, so it stands for all that is below it."""
    revision = collection.revision
    if narrower := options.narrower if revision.thesaurus.assignable[concept] else 1.0:
        places = _places_below(revision)[concept]
        steps = revision.hierarchy.up[places].astype(np.float64)
        yield "narrower", revision.hierarchy.descendants[concept], narrower**steps
    if options.related:
        yield "related", _related(revision)[concept], options.related
    if options.similar:
        measure = measure_for(collection.session, revision, options.measure, options.ic)
        others, similarities = measure.nearest(concept, options.neighbours)
        yield "similar", others[similarities > 0], options.similar * similarities[similarities > 0]
    if classes:
        terms = np.flatnonzero(classes.concepts == concept)
        yield "classmate", classes.concepts_beside(terms), options.classmates


@derived
def _places_below(revision: Revision) -> Rows:
    """Parallel to the hierarchy's descendants, their places among its subsumers."""
    subsumers = revision.hierarchy.subsumers
    return Rows.from_pairs(subsumers.values, np.arange(len(subsumers.values)), len(subsumers))


@derived
def _related(revision: Revision) -> Rows:
    links = revision.thesaurus.related
    return Rows.from_pairs(
        column(links, "concept"), column(links, "target"), len(revision.thesaurus)
    )

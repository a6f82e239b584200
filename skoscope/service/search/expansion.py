"""A query's weights, for its own concepts and words and for those that it is expanded to."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from skoscope.model.arrays import Indexes, Rows, Scores
from skoscope.model.thesaurus import column
from skoscope.retrieval.matching import query_idf, query_tf
from skoscope.service.search.classmates import Classmates, classmates_for
from skoscope.service.search.collection import Collection
from skoscope.service.search.options import WORDS, SearchOptions
from skoscope.service.search.query import Query, words_of
from skoscope.service.similarity.options import measure_for
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision

QUERY = "query"

_RARE_CONCEPT, _TELLING_WORD = 100, 10_000  # in fewer documents than this


class Term(NamedTuple):
    weight: float
    via: str
    """query, narrower, related, similar or classmate."""


@dataclass(frozen=True)
class Expanded:
    concepts: dict[int, Term]
    words: dict[str, float]


def expanded(collection: Collection, query: Query, options: SearchOptions) -> Expanded:
    classes, by_words = classmates_for(collection, options), options.match == WORDS
    words = _label_words(collection, query, options)
    if classes:
        words |= dict.fromkeys(classes.words_beside(query), options.classmates)
    words |= dict.fromkeys(query.words, 1.0 if by_words else options.words)
    concepts = {} if by_words else _concepts(collection, query, options, classes)
    return Expanded(concepts, {word: weight for word, weight in words.items() if weight})


def _concepts(
    collection: Collection, query: Query, options: SearchOptions, classes: Classmates | None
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
        weight = query_tf(*found, options.match, options.tf) * query_idf(rarity, options.match)
        own[concept] = Term(weight, QUERY)
        for via, others, factors in _beside(collection, concept, options, classes):
            add(others, weight * factors / np.maximum(idf[others] / (rarity or 1), 1), via)
    if classes:
        for word in query.words:
            others = classes.concepts_beside(classes.of_word(word))
            rarities = np.array([query_idf(rarity, options.match) for rarity in idf[others]])
            add(others, options.classmates * rarities, "classmate")
    return added | own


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
    collection: Collection, concept: int, options: SearchOptions, classes: Classmates | None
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

"""The scores of all the documents that a query finds."""

from dataclasses import dataclass

import numpy as np

from skoscope.model.arguments import require_at_least
from skoscope.retrieval.matching import matched
from skoscope.retrieval.postings import Scored
from skoscope.service.corpora.slices import conditions_of
from skoscope.service.search.collection import Collection, collection_for
from skoscope.service.search.expansion import Expanded, expanded
from skoscope.service.search.filters import in_branch, meeting
from skoscope.service.search.options import SearchOptions
from skoscope.service.search.query import Query, read_query
from skoscope.service.state.session import Session

_NOTHING = Scored(np.zeros(0, np.int32), np.zeros(0))


@dataclass(frozen=True)
class Found:
    collection: Collection
    options: SearchOptions
    query: Query
    terms: Expanded
    scored: Scored
    unfiltered: int
    by_concepts: Scored
    """The part of the scores that concepts earned."""
    by_words: dict[str, Scored]

    def page(self, limit: int, offset: int) -> list[tuple[int, float]]:
        """Documents with their scores, the best first."""
        require_at_least(1, "limit", limit)
        require_at_least(0, "offset", offset)
        best = self.scored.at(self.scored.best(offset + limit)[offset:])
        return list(zip(best.documents.tolist(), best.scores.tolist(), strict=True))


def find(session: Session, text: str, options: SearchOptions) -> Found:
    collection = collection_for(session, options)
    query = read_query(collection, text, options)
    terms = expanded(collection, query, options)
    scored = by_concepts = _by_concepts(collection, terms, options)
    by_words = {}
    if terms.words:
        scale = _word_scale(collection, query, by_concepts, options)
        for word, weight in terms.words.items():
            having = collection.word(word)
            by_words[word] = Scored(having.documents, having.scores * (scale * weight))
        parts = [by_concepts, *by_words.values()]
        documents = np.concatenate([part.documents for part in parts])
        scores = np.concatenate([part.scores for part in parts])
        scored = Scored.summed(documents, scores, len(collection))
    if query.example is not None:
        scored = scored.at(scored.documents != query.example)
    unfiltered = len(scored.documents)
    for condition in conditions_of(options.where):
        scored = scored.at(np.flatnonzero(meeting(collection, scored.documents, condition)))
    if options.branch is not None:
        branch = collection.revision.names.find(options.branch)
        scored = scored.at(in_branch(collection, scored.documents, branch))
    return Found(collection, options, query, terms, scored, unfiltered, by_concepts, by_words)


def _by_concepts(collection: Collection, terms: Expanded, options: SearchOptions) -> Scored:
    if not terms.concepts:
        return _NOTHING
    concepts = sorted(terms.concepts)
    weights = np.array([terms.concepts[concept].weight for concept in concepts], np.float64)
    postings = collection.postings(*options.weighting)
    return matched(postings, np.array(concepts), weights, options.match)


def _word_scale(
    collection: Collection, query: Query, by_concepts: Scored, options: SearchOptions
) -> float:
    """From BM25 to the matching function's scale: a word counts like a concept that is as rare.

    The best document's score is taken to be that of having each of the query's concepts once.
    """
    from skoscope.retrieval.words import rarity

    best = float(by_concepts.scores.max(initial=0))
    if options.match == "bm25" or not best or not query.concepts:
        return 1.0
    postings = collection.postings(*options.weighting)
    having = (len(postings.row(concept).documents) for concept in query.concepts)
    return best / sum(rarity(count, collection.covered) for count in having)

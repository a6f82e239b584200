"""Matching functions, which score a document's fingerprint against a query's."""

import math

import numpy as np

from skoscope.model.arrays import Indexes, Scores
from skoscope.retrieval.postings import SCORE, Postings, Scored

MATCHINGS = ("cosine", "dice", "jaccard", "scalar", "bm25")


def matched(postings: Postings, concepts: Indexes, weights: Scores, matching: str) -> Scored:
    """Every document that shares a concept with the query. A zero vector scores 0."""
    query = float(weights @ weights)
    if matching == "cosine":
        return postings.of_unit_length.products(concepts, weights / (query**0.5 or 1))
    products = postings.products(concepts, weights)
    if matching in ("scalar", "bm25"):
        return products
    squares = query + postings.squares.take(products.documents)
    divisors = squares / 2 if matching == "dice" else squares - products.scores
    return Scored(products.documents, products.scores / np.where(divisors > 0, divisors, 1))


def query_tf(occurrences: int, score: float, match: str, tf: str) -> float:
    """How much a concept counts for occurring in the query."""
    if match == "bm25" or tf == "raw":
        return occurrences
    return score if tf == SCORE else 1 + math.log10(occurrences)


def query_idf(rarity: float, match: str) -> float:
    """BM25 counts rarity on the document's side alone."""
    return 1.0 if match == "bm25" else rarity

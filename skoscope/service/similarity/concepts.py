"""The similarity of two concepts or words, and the concepts nearest to one."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Unpack

import numpy as np

from skoscope.measures.similarity import Similarity
from skoscope.model.arguments import require_at_least
from skoscope.model.measure_options import MeasureOptions
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.service.similarity.options import chosen, require_defined
from skoscope.service.state.concept_names import Name
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session


@dataclass(frozen=True)
class Explanation:
    first_path: tuple[Concept, ...]
    """From the first concept up to the subsumer or, if they are unconnected, to a top concept."""
    second_path: tuple[Concept, ...]
    least_common_subsumers: tuple[Concept, ...]


@dataclass(frozen=True, slots=True)
class PairSimilarity(Result):
    score: float
    measure: str
    first: Concept
    second: Concept
    subsumer: Concept | None
    """The common subsumer that gave the score. None for unconnected concepts."""
    inverse: float | None
    """Where the score is a distance, its inverse."""
    explanation: Explanation | None


@dataclass(frozen=True)
class Neighbour(Concept):
    score: float


def similarity(
    session: Session,
    first: Name,
    second: Name,
    *,
    words: bool = False,
    explain: bool = False,
    **options: Unpack[MeasureOptions],
) -> PairSimilarity:
    """The similarity of two concepts, each named by URI, CURIE, notation or label.

    With `words`, the two most similar of the concepts that carry these labels are taken.
    """
    revision, measure = chosen(session, **options)
    if words:
        a, b = closest_senses(revision, measure, first, second)
    else:
        a, b = revision.names.find(first), revision.names.find(second)
    if measure.undefined is not None:
        require_defined(revision, measure, [a, b])
    score, node = measure.one(a, b)
    return PairSimilarity(
        score,
        measure.measure,
        revision.concept(a),
        revision.concept(b),
        revision.concept(node) if node < revision.hierarchy.concepts else None,
        (1 / score if score else math.inf) if measure.is_distance else None,
        _explanation(revision, a, b, node) if explain else None,
    )


def scorer(session: Session, **options: Unpack[MeasureOptions]) -> Callable[[Name, Name], float]:
    """A function from two concepts to their score alone, for loops. It stays on this revision."""
    revision, measure = chosen(session, **options)
    find, one = revision.names.find, measure.one

    def score(first: Name, second: Name) -> float:
        a, b = find(first), find(second)
        if measure.undefined is not None:
            require_defined(revision, measure, [a, b])
        return one(a, b)[0]

    return score


def least_common_subsumers(
    session: Session, first: Name, second: Name, *, thesaurus: str | None = None
) -> tuple[Concept, ...]:
    """The common subsumers with no other below them, the nearest first. Empty if unconnected."""
    revision = session.revision(thesaurus)
    a, b = revision.names.find(first), revision.names.find(second)
    return _real(revision, revision.hierarchy.least_common_subsumers(a, b))


def nearest(
    session: Session,
    concept: Name,
    *,
    limit: int = 10,
    language: str | None = None,
    **options: Unpack[MeasureOptions],
) -> list[Neighbour]:
    """The other concepts that are most similar to this one. None has a similarity of 0."""
    require_at_least(1, "limit", limit)
    revision, measure = chosen(session, **options)
    node = revision.names.find(concept)
    require_defined(revision, measure, np.arange(revision.hierarchy.concepts))
    nodes, scores = measure.nearest(node, limit)
    return [
        Neighbour(**vars(revision.concept(other, language)), score=score)
        for other, score in zip(nodes.tolist(), scores.tolist(), strict=True)
        if score or measure.is_distance
    ]


def closest_senses(
    revision: Revision, measure: Similarity, first: Name, second: Name
) -> tuple[int, int]:
    senses = revision.names.senses(first).tolist(), revision.names.senses(second).tolist()
    require_defined(revision, measure, senses[0] + senses[1])
    sign = 1 if measure.is_distance else -1
    return min(product(*senses), key=lambda pair: sign * measure.one(*pair)[0])


def _explanation(revision: Revision, a: int, b: int, subsumer: int) -> Explanation:
    hierarchy = revision.hierarchy
    lists = hierarchy.path(a, subsumer), hierarchy.path(b, subsumer)
    return Explanation(
        *(_real(revision, n) for n in (*lists, hierarchy.least_common_subsumers(a, b)))
    )


def _real(revision: Revision, nodes: list[int]) -> tuple[Concept, ...]:
    return tuple(revision.concept(node) for node in nodes if node < revision.hierarchy.concepts)

"""The similarity of two sets of concepts: the average of each concept's best match."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

import numpy as np

from skoscope.errors import InputError
from skoscope.measures.similarity import Similarity
from skoscope.model.arrays import (
    Rows,
    Scores,
    offsets_of,
)
from skoscope.model.measure_options import MeasureOptions
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.service.similarity.options import chosen, require_defined
from skoscope.service.similarity.pairs import Many, numbers_of
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session


@dataclass(frozen=True)
class BestMatch(Concept):
    partner: Concept
    score: float


@dataclass(frozen=True)
class SetSimilarity(Result):
    score: float
    """The mean of the two sets' mean best similarities."""
    measure: str
    first: tuple[BestMatch, ...]
    second: tuple[BestMatch, ...]


def set_similarity(
    session: Session, first: Many, second: Many, **options: Unpack[MeasureOptions]
) -> SetSimilarity:
    """How similar two sets are, with each concept's best partner in the other."""
    revision, measure = chosen(session, **options)
    sides = _sets(revision, measure, [first]), _sets(revision, measure, [second])
    matches = (
        tuple(
            BestMatch(
                **vars(revision.concept(node)), partner=revision.concept(partner), score=score
            )
            for node, partner, score in zip(
                rows.values.tolist(), best.concepts.tolist(), best.scores.tolist(), strict=True
            )
        )
        for rows, best in zip(sides, measure.partners(*sides), strict=True)
    )
    return SetSimilarity(float(measure.best_match_average(*sides)[0]), measure.measure, *matches)


def set_similarities(
    session: Session,
    first: Sequence[Many],
    second: Sequence[Many],
    **options: Unpack[MeasureOptions],
) -> Scores:
    """The score of each pair of sets from two lists of one length."""
    if len(first) != len(second) or not len(first):
        raise InputError("Give two lists of sets, of one length and not empty.")
    revision, measure = chosen(session, **options)
    return measure.best_match_average(*(_sets(revision, measure, side) for side in (first, second)))


def _sets(revision: Revision, measure: Similarity, sets: Sequence[Many]) -> Rows:
    if isinstance(sets, np.ndarray):
        lengths = np.full(len(sets), sets.shape[1])
    else:
        lengths = np.fromiter(map(len, sets), np.int64, len(sets))
    if not lengths.all():
        raise InputError("A set of concepts is empty. Name at least one concept in each.")
    if isinstance(sets, np.ndarray):
        nodes = numbers_of(revision, sets.ravel())
    elif isinstance(sets[0], np.ndarray):
        nodes = numbers_of(revision, np.concatenate(sets))
    else:
        nodes = numbers_of(revision, sets[0] if len(sets) == 1 else [n for s in sets for n in s])
    require_defined(revision, measure, nodes)
    named = Rows(offsets_of(lengths), nodes)
    return Rows.from_keys(named.keys, len(named))  # a concept named twice counts once

"""Where coverage is low by more than chance, and which terms keep to a topic."""

from collections.abc import Sequence

import numpy as np

from skoscope.measures.ranking import highest
from skoscope.measures.usage import signed_deviance
from skoscope.model.arrays import Indexes, Rows, Scores

_FEWEST_DOCUMENTS = 5
_ERRORS = 2.5  # more than the usual two, because many groups are tried
_TOGETHER = 4  # times as often as by chance
_BEYOND_CHANCE = 15  # a deviance that chance reaches once in ten thousand times


def lowest_documents(covered: Scores, total: Scores, limit: int) -> Indexes:
    """By their covered share, drawn towards the corpus's as if each had a typical one added."""
    overall, typical = covered.sum() / total.sum(), np.median(total[total > 0])
    shortfall = (overall * total - covered) / (total + typical)
    return highest(shortfall, shortfall > 1e-9, limit)


def lowest_groups(
    covered: Scores, total: Scores, groups: Sequence[Indexes], limit: int
) -> list[int]:
    """By the upper bound of their covered share, where even that is below the corpus's."""
    overall = covered.sum() / total.sum()
    spread = ((covered - overall * total) ** 2).sum() / (total**2).sum()
    bounds = {}
    for group, rows in enumerate(groups):
        weight = total[rows].sum()
        error = np.sqrt(spread * (total[rows] ** 2).sum()) / weight
        bound = covered[rows].sum() / weight + _ERRORS * error
        if len(rows) >= _FEWEST_DOCUMENTS and bound < overall - 1e-9:
            bounds[group] = bound
    return sorted(bounds, key=bounds.__getitem__)[:limit]


def companions(documents: Indexes, terms: Rows, spread: Indexes) -> Indexes:
    """The terms that these documents have far more often than the others do.

    `terms` holds each document's distinct terms, and `spread` each term's number of documents.
    """
    found, shared = np.unique(terms.take(documents).values, return_counts=True)
    expected = spread[found] * len(documents) / np.count_nonzero(terms.lengths)
    strong = signed_deviance(shared * 1.0, expected) >= _BEYOND_CHANCE
    return found[strong & (shared >= _TOGETHER * expected) & (6 * shared >= len(documents))]


def concentration(lengths: Indexes) -> float:
    """The chance that two words, drawn from documents of these lengths, are from the same one."""
    return float((lengths**2.0).sum() / lengths.sum() ** 2.0)


def burstiness(counts: Indexes, concentration: float) -> float:
    """How often documents repeat a term, as a multiple of what an even spread would give."""
    return float(counts @ counts / counts.sum() / (1 + counts.sum() * concentration))

"""Precision and recall of an indexing, generalised by a similarity measure."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skoscope.model.arrays import Counts, Flags, Rows, Scores


@dataclass(frozen=True, eq=False)
class Shares:
    """For each document or concept, the credit earned out of a total."""

    credit: Scores
    total: Scores | Counts

    @cached_property
    def each(self) -> Scores:
        return ratio(self.credit, self.total)


def ratio(part: Scores | Counts, whole: Scores | Counts) -> Scores:
    """A quotient that is 0 where there is nothing to divide by."""
    return np.asarray(np.divide(part, np.where(whole, whole, np.inf)))


def f1(precision: Scores, recall: Scores) -> Scores:
    return ratio(2 * precision * recall, precision + recall)


def hits(found: Rows, reference: Rows) -> Flags:
    """Which of the concepts found are in the same document's reference."""
    wanted, sought = np.append(np.sort(reference.keys), np.iinfo(np.int64).max), found.keys
    return np.asarray(wanted[np.searchsorted(wanted, sought)] == sought)


def consistency(first: Rows, second: Rows) -> tuple[Scores, Scores]:
    """For each document, Rolling's (1981) 2C / (A + B) and Hooper's (1965) C / (A + B − C).

    A and B count the two indexers' concepts, and C those that they have in common.
    """
    common = np.bincount(first.owners[hits(first, second)], minlength=len(first))
    both = first.lengths + second.lengths
    return ratio(2 * common, both), ratio(common, both - common)


class Ranking:
    """Exact precision, recall and nDCG of each document's best k, as Annif computes them.

    Precision is divided by the suggestions made, not by k, and the ideal ranking has
    min(k, reference concepts) hits.
    """

    def __init__(self, found: Rows, reference: Rows) -> None:
        right = np.flatnonzero(hits(found, reference))
        self._found, self._wanted = found.lengths, reference.lengths
        self._documents = found.owners[right]
        self._ranks = right - found.offsets[self._documents]
        self._longest = int(max(self._found.max(), self._wanted.max()))
        self._discounts = 1 / np.log2(np.arange(self._longest) + 2)

    def at(self, k: int) -> tuple[Scores, Scores, Scores, Scores]:
        """Precision, recall, F1 and nDCG for each document."""
        k, size = min(k, self._longest), len(self._found)
        within = self._ranks < k
        documents = self._documents[within]
        count = np.bincount(documents, minlength=size)
        gain = np.bincount(documents, self._discounts[self._ranks[within]], size)
        ideal = np.append(0, self._discounts.cumsum())[np.minimum(k, self._wanted)]
        precision, recall = ratio(count, np.minimum(k, self._found)), ratio(count, self._wanted)
        return precision, recall, f1(precision, recall), ratio(gain, ideal)


def figures(sums: Scores) -> dict[str, Scores]:
    """A corpus's figures, from sums over its documents of the rows that `tallies` gives."""
    found_credit, found, wanted_credit, wanted, documents, *summed = sums
    precision, recall = ratio(found_credit, found), ratio(wanted_credit, wanted)
    names = "mean_precision", "mean_recall", "mean_f1", "f1_at_5", "ndcg_at_10"
    means = {name: total / documents for name, total in zip(names, summed, strict=True)}
    return {"precision": precision, "recall": recall, "f1": f1(precision, recall), **means}


def tallies(precision: Shares, recall: Shares, ranking: Ranking) -> Scores:
    """What each document adds to the corpus's figures: one column for each document."""
    pooled = precision.credit, precision.total, recall.credit, recall.total
    each = precision.each, recall.each, f1(precision.each, recall.each)
    return np.array(
        [*pooled, np.ones(len(recall.each)), *each, ranking.at(5)[2], ranking.at(10)[3]]
    )

"""The head of a ranked list of nodes."""

import numpy as np

from skoscope.model.arrays import Flags, Indexes, Scores
from skoscope.model.hierarchy import Hierarchy


def highest(scores: Scores, among: Flags, limit: int) -> Indexes:
    """The flagged nodes with the highest scores. Ties keep the nodes' order."""
    nodes = np.flatnonzero(among)
    if limit < len(nodes):
        theirs = scores[nodes]
        nodes = nodes[theirs >= np.partition(theirs, -limit)[-limit]]
    return nodes[np.argsort(-scores[nodes], kind="stable")[:limit]]


def highest_branches(hierarchy: Hierarchy, scores: Scores, among: Flags, limit: int) -> Indexes:
    """The same without the root, and without any node above or below one that ranks higher."""
    free = among.copy()
    free[hierarchy.root] = False
    chosen: list[int] = []
    while len(chosen) < limit and free.any():
        for node in highest(scores, free, 10 * limit).tolist():
            if free[node] and len(chosen) < limit:
                chosen.append(node)
                free[hierarchy.subsumers[node]] = free[hierarchy.descendants[node]] = False
    return np.array(chosen, np.int64)


def rank_for_total(lengths: Indexes, total: int) -> int | None:
    """Where to cut lists of these lengths, so that as nearly as can be `total` entries are left.

    None if they are best left whole, or if no entry is wanted.

    >>> rank_for_total(np.array([1, 4, 4]), 5)
    2
    """
    if not total:
        return None
    totals = np.cumsum(len(lengths) - np.cumsum(np.bincount(lengths))[:-1])
    rank = int(np.argmin(np.abs(totals - total))) + 1
    return rank if rank < lengths.max() else None

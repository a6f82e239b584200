"""How evenly a hierarchy is built: each node's value among those of its siblings."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from skoscope.model.arrays import (
    Indexes,
    Rows,
    Scores,
    pair_keys,
)
from skoscope.model.hierarchy import Hierarchy

_DIGITS = 12
"""Results are rounded to these, so that equal siblings give 0 and not a rounding error."""


def variance_of_children(hierarchy: Hierarchy, values: Scores) -> Scores:
    """The population variance of each node's children, and 0 for a leaf."""
    children = hierarchy.children
    counts = np.maximum(children.lengths, 1)
    parents, theirs = children.owners, values[children.values]
    means = np.bincount(parents, theirs, len(children)) / counts
    squares = np.bincount(parents, (theirs - means[parents]) ** 2, len(children))
    return np.asarray(squares / counts).round(_DIGITS)


@dataclass(frozen=True, eq=False)
class Siblings:
    """For each node, the union of all its parents' children.

    Nodes with the same parents form a family. Its union is kept as the parent with the most
    children and the rest, so that a parent of thousands is not listed once for each of them.
    """

    children: Rows
    family: Indexes
    """For each node. The other fields have an entry for each family."""
    largest: Indexes
    rest: Rows

    @classmethod
    def of(cls, hierarchy: Hierarchy) -> Self:
        parents, children = hierarchy.parents, hierarchy.children
        above, ends, sizes = parents.values.tolist(), parents.offsets.tolist(), children.lengths
        families: dict[frozenset[int], int] = {}
        family = [
            families.setdefault(frozenset(above[ends[node] : ends[node + 1]]), len(families))
            for node in range(len(hierarchy))
        ]
        largest = np.array([max(f, key=sizes.item, default=hierarchy.root) for f in families])
        pairs = [(n, p) for f, n in families.items() if len(f) > 1 for p in f if p != largest[n]]
        owners, others = np.array(pairs, np.int64).reshape(-1, 2).T
        more = children.take(others)
        found = Rows.from_keys(pair_keys(owners[more.owners], more.values), len(families))
        rest = found.where(~np.isin(pair_keys(largest[found.owners], found.values), children.keys))
        return cls(children, np.array(family), largest, rest)

    def deviation(self, values: Scores, root: int) -> Scores:
        """Each node's value less the mean of its union, and 0 for the root."""
        sums = _sums(self.children, values)[self.largest] + _sums(self.rest, values)
        counts = self.children.lengths[self.largest] + self.rest.lengths
        deviation: Scores = values - (sums / np.maximum(counts, 1))[self.family]
        deviation[root] = 0
        return deviation.round(_DIGITS) + 0.0


def _sums(rows: Rows, values: Scores) -> Scores:
    sums = np.add.reduceat(np.append(values[rows.values], 0), rows.offsets[:-1])
    return np.asarray(np.where(rows.lengths > 0, sums, 0))

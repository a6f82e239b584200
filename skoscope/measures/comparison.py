"""How alike two classifications are, term by term (Bollmann, Konrad and Zuse, 1984)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.measures.class_walk import inverted
from skoscope.measures.neighbourhoods import neighbourhood_sizes
from skoscope.model.arrays import Counts, Flags, Indexes, Rows, Scores, offsets_of
from skoscope.model.classification import Classification

_Sizes = tuple[Counts, Counts, Counts]
"""Each term's neighbourhood in the first, in the second, and their intersection."""


@dataclass(frozen=True, eq=False)
class Neighbourhoods:
    """One classification, in the numbering of the terms of both."""

    classes: Rows
    present: Flags
    sizes: Counts

    @cached_property
    def memberships(self) -> Rows:
        return inverted(self.classes, len(self.present))

    @property
    def fineness(self) -> float:
        """The similarity to the classification into single terms."""
        return float(np.mean(1 / self.sizes[self.present]))

    def neighbours(self, term: int) -> Indexes:
        """The other terms of a term's classes."""
        near = np.unique(self.classes.take(self.memberships[term]).values)
        return np.asarray(near[near != term])


@dataclass(frozen=True, eq=False)
class Overlay:
    """Two classifications over the union of their terms, the first one's terms first."""

    terms: pa.Array
    numbers: Indexes
    """The place in `terms` of each of the second one's terms."""
    first: Neighbourhoods
    second: Neighbourhoods
    shared: Counts

    @property
    def similarities(self) -> Scores:
        return self.shared / (self.first.sizes + self.second.sizes - self.shared)


def local_similarities(first: Classification, second: Classification) -> tuple[pa.Array, Scores]:
    """The terms of both, and for each the share of its neighbours that both give it."""
    if first.terms.equals(second.terms):
        partners = np.arange(len(first.terms))
    else:
        partners = np.asarray(pc.index_in(second.terms, first.terms).fill_null(-1))
    both = overlay_by(first, second, partners)
    return both.terms, both.similarities


def overlay_by(first: Classification, second: Classification, partners: Indexes) -> Overlay:
    """Count each term's neighbours on either side, and on both.

    `partners` has, for each term of the second, its own term in the first, or a negative number.
    """
    new = np.flatnonzero(partners < 0)
    numbers = partners.astype(np.int64)
    numbers[new] = len(first.terms) + np.arange(len(new))
    terms = pa.concat_arrays([first.terms, second.terms.take(new).cast(first.terms.type)])
    classes = first.classes, Rows(second.classes.offsets, numbers[second.classes.values])
    present = np.zeros((2, len(terms)), np.bool_)
    present[0, : len(first.terms)] = present[1, numbers] = True
    *sizes, shared = _sizes_in_partitions(*classes, present) or _sizes(*classes, present)
    one, other = map(Neighbourhoods, classes, present, sizes)
    return Overlay(terms, numbers, one, other, shared)


def _sizes(first: Rows, second: Rows, present: Flags) -> _Sizes:
    together = Rows(
        offsets_of(np.concatenate([first.lengths, second.lengths])),
        np.concatenate([first.values, second.values]),
    )
    reach = neighbourhood_sizes(inverted(together, present.shape[1]), len(first))
    one, other = np.maximum(reach[:2], present)
    return one, other, one + other - np.maximum(reach[2], 1)


def _sizes_in_partitions(first: Rows, second: Rows, present: Flags) -> _Sizes | None:
    """Where no classes overlap, a term shares its own cell of the contingency table."""
    homes = np.full(present.shape, -1, np.int32)
    for home, classes in zip(homes, (first, second), strict=True):
        home[classes.values] = classes.owners
        if np.count_nonzero(home >= 0) < len(classes.values):
            return None
    one, other = (
        np.append(classes.lengths, 1)[home] * here
        for classes, home, here in zip((first, second), homes, present, strict=True)
    )
    placed = (homes[0] >= 0) & (homes[1] >= 0)
    cells = homes[0][placed].astype(np.int64) * len(second) + homes[1][placed]
    if len(first) * len(second) > 4 * len(cells):
        cells = np.unique(cells, return_inverse=True)[1]
    shared = (present[0] & present[1]).astype(np.int64)
    shared[placed] = np.bincount(cells)[cells]
    return one, other, shared


def group_means(groups: Indexes, values: Scores, count: int) -> Scores:
    """Values that are not a number are left out, and a group with none has no mean."""
    known = ~np.isnan(values)
    totals = np.bincount(groups[known], values[known], count)
    counts = np.bincount(groups[known], minlength=count)
    return totals / np.where(counts, counts, np.nan)

"""The size of each term's neighbourhood: the union of the classes that hold the term.

Small classes are walked member by member. Large ones are not: terms that lie in the same large
classes are counted as one, and what large classes share follows by inclusion and exclusion.
A term's *memberships* are the numbers of its classes, ascending and distinct.
"""

import numpy as np

from skoscope.errors import LimitError
from skoscope.measures.class_walk import inverted, steps, walked
from skoscope.model.arrays import (
    Counts,
    Indexes,
    Rows,
    gather,
    offsets_of,
    pair_keys,
)

MAX_OVERLAP_STEPS = 10_000_000_000
"""Members visited in large classes that cross each other in too many ways to be counted."""

_SMALL_CLASS = 256
_MOST_CLASS_PAIRS = 30_000_000
_STEPS_PER_CLASS_PAIR = 32
_MOST_BITS = 4_000_000_000
_BITS_PER_STEP = 128


def neighbourhood_sizes(memberships: Rows, split: int) -> Counts:
    """Three rows: each term's neighbourhood by the classes before `split`, by the rest, by all.

    It is 0 for a term in none of those classes.
    """
    weights = np.ones(len(memberships), np.int64)
    small, large = _by_size(memberships)
    sizes = walked(small, large, weights, split)
    if len(large.values):
        first = large.values < split
        # The dearest comes first, so that a refusal is quick.
        for row, part in (2, large), (0, large.where(first)), (1, large.where(~first)):
            sizes[row] += _reach(part, weights)
    return sizes


def _reach(memberships: Rows, weights: Counts) -> Counts:
    """For each term, the weight of all terms that share a class with it."""
    if memberships.lengths.max(initial=0) <= 1:
        return _row_sums(memberships, _class_weights(memberships, weights))
    small, large = _by_size(memberships)
    kinds, kind_of = _distinct_rows(large)
    if len(kinds) == len(memberships) and not len(small.values):
        return _reach_of_large(memberships, weights)
    kind_weights = np.bincount(kind_of, weights).astype(np.int64)
    by_small: Counts = walked(small, large, weights, 0)[2]
    return _reach(kinds, kind_weights)[kind_of] + by_small


def _reach_of_large(memberships: Rows, weights: Counts) -> Counts:
    """Each of a term's classes adds its members, less those that its earlier classes hold.

    Where that would be dearer, because most terms lie in many classes, these become bit sets.
    """
    walking, lengths = steps(memberships), memberships.lengths
    pairs = int((lengths * (lengths - 1) // 2).sum())
    if pairs <= min(_MOST_CLASS_PAIRS, walking // _STEPS_PER_CLASS_PAIR):
        overlaps = _overlaps(memberships)
        if steps(overlaps) < walking // 2:
            whole = _class_weights(memberships, weights)
            return _row_sums(memberships, whole - _reach(overlaps, weights[memberships.owners]))
    classes, numbers = np.unique(memberships.values, return_inverse=True)
    width = int(weights.sum())
    by_bits = len(numbers) * width // _BITS_PER_STEP
    cost = min(by_bits, walking) if len(classes) * width <= _MOST_BITS else walking
    if cost > MAX_OVERLAP_STEPS:
        raise LimitError(
            f"Too many terms lie in many large classes: comparing them takes {cost:,} steps, and "
            f"the limit is {MAX_OVERLAP_STEPS:,}. Leave out the largest classes, or compare a part."
        )
    if cost < walking:
        return _reach_by_bits(Rows(memberships.offsets, numbers), weights, len(classes))
    nothing = memberships.where(np.zeros(len(memberships.values), np.bool_))
    return np.asarray(walked(memberships, nothing, weights, 0)[2])


def _reach_by_bits(memberships: Rows, weights: Counts, count: int) -> Counts:
    """A term has as many bits as its weight."""
    classes, starts = inverted(memberships, count), offsets_of(weights)
    bits = np.zeros((count, -(-starts[-1] // 64)), np.uint64)
    for number in range(count):
        held = np.zeros(bits.shape[1] * 64, np.bool_)
        held[gather(starts, classes[number])[1]] = True
        bits[number] = np.packbits(held).view(np.uint64)
    unions = (np.bitwise_or.reduce(bits[memberships[term]]) for term in range(len(memberships)))
    return np.array([np.bitwise_count(union).sum() for union in unions], np.int64)


def _by_size(memberships: Rows) -> tuple[Rows, Rows]:
    """The memberships of small classes, and those of large ones."""
    large = (np.bincount(memberships.values) > _SMALL_CLASS)[memberships.values]
    return memberships.where(~large), memberships.where(large)


def _overlaps(memberships: Rows) -> Rows:
    """For each membership, the intersections of its class with the term's earlier classes."""
    classes = memberships.values.astype(np.int64)
    starts = memberships.offsets[memberships.owners]
    counts = np.arange(len(classes)) - starts
    offsets = offsets_of(counts)
    earlier = classes[np.repeat(starts - offsets[:-1], counts) + np.arange(offsets[-1])]
    pairs = pair_keys(np.repeat(classes, counts), earlier)
    return Rows(offsets, np.unique(pairs, return_inverse=True)[1])


def _distinct_rows(rows: Rows) -> tuple[Rows, Indexes]:
    """Each different row once, and which of them every row is."""
    lengths = rows.lengths
    prefixes = np.zeros(len(rows), np.int64)
    longer = np.flatnonzero(lengths)
    position, known = 0, 1
    while len(longer):
        extended = pair_keys(prefixes[longer], rows.values[rows.offsets[longer] + position])
        distinct, numbers = np.unique(extended, return_inverse=True)
        prefixes[longer] = known + numbers
        position, known = position + 1, known + len(distinct)
        longer = longer[lengths[longer] > position]
    example = np.full(known, -1)
    example[prefixes] = np.arange(len(rows))
    used = example >= 0
    return rows.take(example[used]), (np.cumsum(used) - 1)[prefixes]


def _class_weights(memberships: Rows, weights: Counts) -> Counts:
    """For each membership, the weight of its class."""
    totals = np.bincount(memberships.values, np.repeat(weights, memberships.lengths))
    return totals.astype(np.int64)[memberships.values]


def _row_sums(rows: Rows, numbers: Counts) -> Counts:
    return np.diff(offsets_of(numbers)[rows.offsets])

"""Counting each term's neighbours by visiting the members of its classes."""

import numpy as np

from skoscope.jit import compiled
from skoscope.model.arrays import (
    Counts,
    Indexes,
    Rows,
    pair_keys,
)

_STEPS_WORTH_COMPILING = 100_000

_Packed = tuple[Indexes, Indexes]


def steps(memberships: Rows) -> int:
    """What it costs to walk every class once for each of its members."""
    return int(np.square(np.bincount(memberships.values)).sum())


def inverted(rows: Rows, count: int) -> Rows:
    """For each of `count` values, the rows that hold it: ascending, and each once."""
    return Rows.from_keys(pair_keys(rows.values, rows.owners), count)


def walked(memberships: Rows, counted: Rows, weights: Counts, split: int) -> Counts:
    """Three rows: the weight that each term reaches by classes before `split`, the rest, and all.

    Whatever it reaches in the same way by its `counted` classes is left out.
    """
    count = len(memberships)
    reach = np.zeros((3, count), np.int64)
    if not len(memberships.values):
        return reach
    classes = inverted(memberships, int(memberships.values.max()) + 1)
    sketches = np.zeros(count, np.int64)  # two terms that share no bit share no counted class
    np.bitwise_or.at(sketches, counted.owners, np.int64(1) << counted.values % 63)
    own, members, others = (
        (rows.offsets.astype(np.uint32), rows.values.astype(np.uint32))  # so no index wraps round
        for rows in (memberships, classes, counted)
    )
    marks = np.column_stack([np.full(count, -1), weights]).astype(np.int32)
    held_by = np.full(int(counted.values.max(initial=-1)) + 1, -1, np.int32)
    work = steps(memberships) + weights.sum()
    walk = compiled(_walk) if work > _STEPS_WORTH_COMPILING else _walk
    walk(own, members, others, sketches, split, marks, held_by, reach)
    return reach


def _walk(
    memberships: _Packed,
    members: _Packed,
    counted: _Packed,
    sketches: Indexes,
    split: int,
    marks: Counts,
    held_by: Indexes,
    reach: Counts,
) -> None:
    """A mark is the last visitor times 4, plus a bit for each side that led it there.

    The term's weight lies beside it, so that one fetch from memory brings both.
    """
    (class_starts, classes), (member_starts, terms) = memberships, members
    counted_starts, counted_classes = counted
    for term in range(len(marks)):
        for at in range(counted_starts[term], counted_starts[term + 1]):
            held_by[counted_classes[at]] = term
        sketch, visit = sketches[term], 4 * term
        for group in classes[class_starts[term] : class_starts[term + 1]]:
            side = 1 if group < split else 2
            on_side = on_any = 0
            for member in range(member_starts[group], member_starts[group + 1]):
                other = terms[member]
                sides = max(marks[other, 0] - visit, 0)
                if sketch and not sides and sketch & sketches[other]:
                    for shared in counted_classes[
                        counted_starts[other] : counted_starts[other + 1]
                    ]:
                        if held_by[shared] == term:
                            sides |= 1 if shared < split else 2
                marks[other, 0] = visit + (sides | side)
                on_side += marks[other, 1] * (sides & side == 0)
                on_any += marks[other, 1] * (sides == 0)
            reach[side - 1, term] += on_side
            reach[2, term] += on_any

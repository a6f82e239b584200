"""The maximal cliques of a network: Bron and Kerbosch's search, with Tomita's pivot.

The search keeps a stack of frames. Each lists the terms linked to the whole clique so far, with a
state. The first frame is all the terms.
"""

import numpy as np

from skoscope.errors import LimitError
from skoscope.jit import compiled, helper
from skoscope.model.arrays import Indexes, Rows
from skoscope.model.messages import with_options

MAX_CLIQUE_STEPS = 1_000_000_000
"""Links looked at. The number of cliques can grow exponentially with the number of terms."""

MAX_CLIQUE_MEMBERS = 10_000_000
"""The sizes of all the cliques together, not counting one place for each term."""

_DONE, _CANDIDATE, _TO_TRY = range(3)


def maximal_cliques(neighbours: Rows) -> Rows:
    """Every largest set of terms that are all linked to each other. A lone term is one."""
    terms = len(neighbours)
    stack = terms + len(neighbours.values)  # a frame is no longer than its term's neighbours
    room = terms + MAX_CLIQUE_MEMBERS
    offsets, members = np.zeros(room + 1, np.int64), np.empty(room, np.int32)
    entries, states = np.empty(stack, np.int32), np.empty(stack, np.int8)
    entries[:terms], states[:terms] = np.arange(terms), _TO_TRY
    bounds, cursors, clique, marks = np.zeros((4, terms + 3), np.int64)
    count = compiled(_search)(
        *(neighbours.offsets, neighbours.values, entries, states, bounds, cursors, clique, marks),
        *(offsets, members, MAX_CLIQUE_STEPS),
    )
    if count < 0:
        raise LimitError(
            f"The network is too dense for cliques: the search stops at {MAX_CLIQUE_STEPS:,} steps "
            f"or {MAX_CLIQUE_MEMBERS:,} members. "
            + with_options(
                "Raise the threshold or {min_documents}, or use {method} network, which gives each "
                "term the same neighbours."
            )
        )
    return Rows(offsets[: count + 1].copy(), members[: offsets[count]].copy())


def _search(
    starts: Indexes,
    linked: Indexes,
    entries: Indexes,
    states: Indexes,
    bounds: Indexes,
    cursors: Indexes,
    clique: Indexes,
    marks: Indexes,
    offsets: Indexes,
    members: Indexes,
    steps: int,
) -> int:
    """Gives the number of cliques, or -1 past a limit. The steps left serve as a fresh mark."""
    count, depth = 0, 0
    bounds[1] = len(starts) - 1
    while depth >= 0:
        at, start = cursors[depth], bounds[depth + 1]
        while at < start and states[at] != _TO_TRY:
            at += 1
        if at == start:
            depth -= 1
            continue
        cursors[depth], states[at], clique[depth] = at + 1, _DONE, entries[at]
        around = linked[starts[entries[at]] : starts[entries[at] + 1]]
        steps -= 2 + len(around) + (start - bounds[depth] if depth else 0)
        if steps <= 1:
            return -1
        end = _open_frame(around, entries, states, bounds[depth], start, marks, steps)
        if end > start:
            frame = slice(start, end)
            steps = _choose(starts, linked, entries[frame], states[frame], marks, steps - 1)
            depth += 1
            cursors[depth], bounds[depth + 1] = start, end
        elif offsets[count] + depth < len(members):
            for place in range(depth + 1):
                members[offsets[count] + place] = clique[place]
            offsets[count + 1] = offsets[count] + depth + 1
            count += 1
        else:
            return -1
    return count


@helper
def _open_frame(
    around: Indexes,
    entries: Indexes,
    states: Indexes,
    start: int,
    end: int,
    marks: Indexes,
    mark: int,
) -> int:
    """Append those terms of the top frame that are `around` the new member. Gives the new end."""
    free = end
    if start == 0:
        for term in around:
            entries[free], states[free] = term, min(states[term], _CANDIDATE)
            free += 1
        return free
    for term in around:
        marks[term] = mark
    for at in range(start, end):
        if marks[entries[at]] == mark:
            entries[free], states[free] = entries[at], min(states[at], _CANDIDATE)
            free += 1
    return free


@helper
def _choose(
    starts: Indexes, linked: Indexes, terms: Indexes, states: Indexes, marks: Indexes, steps: int
) -> int:
    """Only candidates not linked to the pivot, the term linked to most of them, need a try."""
    mark, candidates = steps, 0
    for at in range(len(terms)):
        if states[at] == _CANDIDATE:
            marks[terms[at]] = mark
            candidates += 1
    pivot, most = 0, -1
    for state in range(_TO_TRY):
        possible = candidates - (state == _CANDIDATE)
        for at in range(len(terms)):
            if states[at] == state and most < possible:
                around, covered = linked[starts[terms[at]] : starts[terms[at] + 1]], 0
                for term in around:
                    covered += marks[term] == mark
                steps -= len(around)
                if covered > most:
                    pivot, most = terms[at], covered
    for term in linked[starts[pivot] : starts[pivot + 1]]:
        marks[term] = 0
    for at in range(len(terms)):
        if states[at] == _CANDIDATE and marks[terms[at]] == mark:
            states[at] = _TO_TRY
    return steps

"""Which broader links to leave out, so that a thesaurus with cycles has a hierarchy."""

from collections import defaultdict, deque
from collections.abc import Iterable

import numpy as np

from skoscope.errors import LimitError
from skoscope.measures.components import components
from skoscope.model.arrays import Flags, Indexes
from skoscope.model.limits import MAX_CYCLE_STEPS

_TRIMMINGS = 30  # enough for real thesauri; what is left costs time only

_Links = defaultdict[int, list[int]]


def closing_edges(child: Indexes, parent: Indexes, declared_top: Flags) -> Flags:
    """Flag the edges that would close a cycle, and no others.

    Within each cycle, edges are kept in the order of how far they lead towards the top, so those
    that point away from it go first. Ties go by the concepts' URIs, never by the file's order.
    """
    closing: Flags = child == parent
    edges = _without_leaves(child, parent, np.flatnonzero(~closing), len(declared_top))
    if not len(edges):
        return closing
    pairs = list(zip(child[edges].tolist(), parent[edges].tolist(), strict=True))
    children = _links((above, below) for below, above in pairs)
    numbers = components(child[edges], parent[edges], len(declared_top), strong=True).tolist()
    cycle = {node: numbers[node] for pair in pairs for node in pair}

    # A cycle with nothing above it hangs from its declared top concept, or else its first.
    hanging = {cycle[below] for below, above in pairs if cycle[below] != cycle[above]}
    ranked = sorted(cycle, key=lambda node: (not declared_top[node], node), reverse=True)
    tops = {cycle[node]: node for node in ranked if cycle[node] not in hanging}
    level = _levels(children, list(tops.values()))

    inside = [
        (level[above] - level[below], below, above, edge)
        for edge, (below, above) in zip(edges.tolist(), pairs, strict=True)
        if cycle[below] == cycle[above]
    ]
    kept: _Links = defaultdict(list)
    steps = 0
    for fall, below, above, edge in sorted(inside):
        visited = _search(kept, above, below) if fall >= 0 else set()
        if (steps := steps + len(visited)) > MAX_CYCLE_STEPS:
            raise LimitError(
                f"{len(inside):,} broader links lie on cycles, too tangled to make a hierarchy of. "
                "Check whether related links were given as broader ones."
            )
        if below in visited:
            closing[edge] = True
        else:
            kept[below].append(above)
    return closing


def _without_leaves(child: Indexes, parent: Indexes, edges: Indexes, count: int) -> Indexes:
    """The edges that are left when leaves are cut again and again: those on or above a cycle."""
    for _ in range(_TRIMMINGS):
        inner = np.bincount(parent[edges], minlength=count)[child[edges]] > 0
        if inner.all():
            break
        edges = edges[inner]
    return edges


def _links(pairs: Iterable[tuple[int, int]]) -> _Links:
    links: _Links = defaultdict(list)
    for start, end in pairs:
        links[start].append(end)
    return links


def _levels(children: _Links, tops: list[int]) -> dict[int, int]:
    """The fewest edges from a top down to each node."""
    level, queue = dict.fromkeys(tops, 0), deque(tops)
    while queue:
        node = queue.popleft()
        for other in children[node]:
            if other not in level:
                level[other] = level[node] + 1
                queue.append(other)
    return level


def _search(parents: _Links, start: int, goal: int) -> set[int]:
    """The nodes visited on the way up, until the goal is among them or none is left."""
    seen, waiting = {start}, [start]
    while waiting and goal not in seen:
        fresh = set(parents.get(waiting.pop(), ())) - seen
        seen |= fresh
        waiting.extend(fresh)
    return seen

"""A whole hierarchy from the embedded engine, level by level.

A path search costs more in a larger graph, so only the upper levels are searched. Each level of
leaves below them is joined to its parents, whose subsumers are known by then.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.cypher.graph import Scope
from skoscope.cypher.structure import Packing, Pairs, compute_hierarchy
from skoscope.model.arrays import Counts, Flags, Indexes, gather, offsets_of
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.splicing import skeleton
from skoscope.model.thesaurus import Thesaurus

if TYPE_CHECKING:
    from skoscope.cypher.embedded import EmbeddedGraph

_FEWEST_LEAVES = 2_000  # a level has a fixed cost, which fewer leaves do not repay
_LEAST_SHARE = 1 / 4  # of the concepts, so that all levels together cost a few times the lowest
_ROWS_PER_PART = 750_000  # the engine holds a whole answer in memory


def embedded_hierarchy(thesaurus: Thesaurus) -> Hierarchy:
    """From graphs that last only as long as the question."""
    from skoscope.cypher.embedded import open_embedded

    count, parents = len(thesaurus), thesaurus.parents
    is_leaf = (parents.lengths > 0) & (np.bincount(parents.values, minlength=count) == 0)
    if np.count_nonzero(is_leaf) < max(_FEWEST_LEAVES, _LEAST_SHARE * count):
        with open_embedded(Scope("", "")) as graph:
            graph.push(skeleton(thesaurus, np.arange(count)), 0)
            return compute_hierarchy(graph, thesaurus)

    inner, leaves = np.flatnonzero(~is_leaf), np.flatnonzero(is_leaf)
    upper = embedded_hierarchy(skeleton(thesaurus, inner))
    numbers = np.append(inner, count).astype(np.int32)  # the last is a virtual root's
    pa.default_memory_pool().release_unused()  # neither the engine nor NumPy could use it
    links = parents.take(leaves)
    targets = (np.cumsum(~is_leaf) - 1)[links.values]
    rows = offsets_of(upper.subsumers.lengths[targets])[links.offsets]

    def runs() -> Iterator[Pairs]:
        yield numbers[upper.subsumers.owners], numbers[upper.subsumers.values], upper.up
        for part in _parts(rows):
            chosen = targets[links.offsets[part.start] : links.offsets[part.stop]]
            below = np.repeat(leaves[part], links.lengths[part])
            with open_embedded(Scope("", "")) as graph:
                graph.add_parents(_parents(upper, np.unique(chosen), numbers))
                yield from _joined(graph, below, numbers[chosen], parents.lengths[below] > 1)

    return _packed(thesaurus, runs(), len(upper.up) + int(rows[-1]), int(numbers[upper.root]))


def _parts(rows: Counts) -> Iterator[slice]:
    """Runs of leaves, given the rows that the leaves before each of them bring."""
    cuts = np.searchsorted(rows, np.arange(0, rows[-1], _ROWS_PER_PART))
    ends = np.unique(np.append(cuts, len(rows) - 1)).tolist()
    return map(slice, ends, ends[1:])


def _parents(upper: Hierarchy, parents: Indexes, numbers: Indexes) -> pa.Table:
    offsets, places = gather(upper.subsumers.offsets, parents)
    lists = {"subsumers": numbers[upper.subsumers.values[places]], "up": upper.up[places]}
    columns = {n: pa.ListArray.from_arrays(offsets.astype(np.int32), v) for n, v in lists.items()}
    return pa.table({"number": numbers[parents], **columns})


def _joined(
    graph: "EmbeddedGraph", leaves: Indexes, parents: Indexes, several: Flags
) -> Iterator[Pairs]:
    links = pa.table({"concept": leaves.astype(np.int32), "target": parents})
    if not several.all():
        rows = graph.run("leaves/one_parent", links=links.filter(~several))
        sizes = pc.list_value_length(rows["subsumers"]).to_numpy()
        above, up = (pc.list_flatten(rows[name]).to_numpy() for name in ("subsumers", "up"))
        yield np.repeat(rows["concept"].to_numpy(), sizes), above, up.astype(np.int16)
    if several.any():
        rows = graph.run("leaves/several_parents", links=links.filter(several))
        below, above, up = (column.to_numpy() for column in rows.columns)
        yield below, above, up.astype(np.int16)


def _packed(thesaurus: Thesaurus, runs: Iterator[Pairs], most_pairs: int, root: int) -> Hierarchy:
    """A concept's depth is its edges up to the root, and its hyponyms are the rows that name it."""
    count, packing = len(thesaurus), Packing(thesaurus, most_pairs)
    depth, hyponyms = np.zeros(count + 1, np.int32), np.zeros(count, np.int64)
    for below, above, up in runs:
        at_root = above == root
        depth[below[at_root]] = up[at_root]
        real = (up > 0) & (above < count)
        packing.add(below[real], above[real], up[real])
        hyponyms += np.bincount(above[real], minlength=count)
    return packing.hierarchy(depth[:count], hyponyms)

"""Subsumers, depths and hyponym counts: asked in Cypher, packed into arrays."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.cypher.graph import Graph
from skoscope.model.arrays import Counts, Indexes, Rows
from skoscope.model.hierarchy import Hierarchy, generality_order
from skoscope.model.thesaurus import Thesaurus, column

Pairs = tuple[Indexes, Indexes, Counts]
"""Concepts, a subsumer of each, and the fewest edges between the two."""

_UP_BITS = 15
_PAIRS_AT_A_TIME = 100_000
_CONCEPTS_PER_PART = 40_000  # an engine holds a whole answer in memory, with every URI spelt out


def compute_hierarchy(graph: Graph, thesaurus: Thesaurus) -> Hierarchy:
    """Ask the graph, which also notes `depth` and `hyponyms` on each of its concepts."""
    graph.run("tops")
    parts = len(thesaurus) // _CONCEPTS_PER_PART + 1
    runs = [_pairs(graph.run("subsumers", part=p, parts=parts), thesaurus) for p in range(parts)]
    graph.run("depths")
    numbers = graph.run("numbers")
    order = np.argsort(_concepts(pc.list_flatten(numbers["uri"]), thesaurus))
    depth, hyponyms = (_numbers(numbers[name])[order] for name in ("depth", "hyponyms"))
    return packed_hierarchy(thesaurus, runs, depth, hyponyms)


def packed_hierarchy(
    thesaurus: Thesaurus, runs: list[Pairs], depth: Counts, hyponyms: Counts
) -> Hierarchy:
    """`runs` pair each concept with the other concepts above it."""
    packing = Packing(thesaurus, sum(len(below) for below, _, _ in runs))
    for run in runs:
        packing.add(*run)
    return packing.hierarchy(depth, hyponyms)


class Packing:
    """A pair is packed into one number and sorted in place, as the pairs are most of the memory."""

    def __init__(self, thesaurus: Thesaurus, most_pairs: int) -> None:
        self._thesaurus = thesaurus
        self._node_bits = (len(thesaurus) + 1).bit_length()
        self._keys = np.empty(most_pairs + 2 * len(thesaurus) + 1, np.int64)
        self._filled = 0

    def add(self, below: Indexes, above: Indexes, up: Counts) -> None:
        """Concepts, another concept above each, and the edges between."""
        part = self._keys[self._filled : self._filled + len(below)]
        part[:] = below
        part <<= self._node_bits
        part |= above
        part <<= _UP_BITS
        part |= up
        self._filled += len(below)

    def hierarchy(self, depth: Counts, hyponyms: Counts) -> Hierarchy:
        thesaurus, count = self._thesaurus, len(self._thesaurus)
        child, parent = column(thesaurus.broader, "concept"), column(thesaurus.broader, "target")
        if depth.min() > 0:  # the tops hang under a virtual root
            tops = np.flatnonzero(thesaurus.parents.lengths == 0)
            child, parent = _joined(child, tops), _joined(parent, np.full(len(tops), count))
            self.add(np.arange(count), np.full(count, count), depth)
            depth, hyponyms = np.append(depth, 0), np.append(hyponyms, count)
        nodes = np.arange(len(depth))
        self.add(nodes, nodes, 0 * nodes)
        subsumers, up = self._sorted(generality_order(hyponyms))
        return Hierarchy(
            concepts=count,
            parents=Rows.from_pairs(child, parent, len(nodes)),
            subsumers=subsumers,
            up=up,
            depth=depth.astype(np.int32),
            hyponyms=hyponyms.astype(np.int32),
        )

    def _sorted(self, order: Indexes) -> tuple[Rows, Counts]:
        """Each node's subsumers in this order, with the edges up."""
        keys, node_mask = self._keys[: self._filled], (1 << self._node_bits) - 1
        to_rank = (np.argsort(order) - np.arange(len(order))) << _UP_BITS
        for part in np.array_split(keys, len(keys) // _PAIRS_AT_A_TIME + 1):
            part += to_rank[(part >> _UP_BITS) & node_mask]
        keys.sort()
        edges = keys.astype(np.int16)
        edges &= (1 << _UP_BITS) - 1
        keys >>= _UP_BITS
        starts = np.searchsorted(keys, np.arange(len(order) + 1) << self._node_bits)
        keys &= node_mask
        return Rows(starts, order.astype(np.int32)[keys]), edges


def _pairs(rows: pa.Table, thesaurus: Thesaurus) -> Pairs:
    if not len(rows):
        return np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.int32)
    sizes = pc.list_value_length(rows["concepts"]).to_numpy()
    below = _concepts(pc.list_flatten(rows["concepts"]), thesaurus)
    above = np.repeat(_concepts(rows["subsumer"], thesaurus), sizes)
    return below, above, _numbers(rows["up"]).astype(np.int16)


def _concepts(given: pa.ChunkedArray, thesaurus: Thesaurus) -> Indexes:
    """The embedded graph holds the concepts' numbers. Neo4j's outlasts them, and has only URIs."""
    numbers = given if pa.types.is_integer(given.type) else pc.index_in(given, thesaurus.uris)
    return np.asarray(numbers.to_numpy())


def _numbers(lists: pa.ChunkedArray) -> Counts:
    return np.asarray(pc.list_flatten(lists).to_numpy())


def _joined(*parts: Indexes) -> Indexes:
    return np.concatenate(parts, dtype=np.int32)

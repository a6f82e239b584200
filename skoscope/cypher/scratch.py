"""A graph of links as they are stated, which lasts only while they are checked."""

import uuid
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.cypher.ancestors import TOO_DEEP, ancestors
from skoscope.cypher.graph import Graph, Scope
from skoscope.cypher.nodes import lists
from skoscope.errors import LimitError
from skoscope.measures.components import components, members
from skoscope.measures.cycles import closing_edges
from skoscope.measures.extent import subsumer_pairs
from skoscope.model.arrays import Indexes
from skoscope.model.limits import MAX_LEVELS, MAX_SUBSUMERS
from skoscope.model.settings import Neo4jSettings
from skoscope.model.thesaurus import column


@dataclass(frozen=True)
class Stated:
    """Lists of URIs, and distinct links from `subject` to `object`."""

    concepts: pa.Array
    tops: pa.Array
    up: pa.Table
    """Every hierarchical link. `parents` and `matches` are parts of it."""
    parents: pa.Table
    matches: pa.Table
    beside: pa.Table


class Scratch:
    def __init__(self, graph: Graph, uris: pa.Array) -> None:
        self._graph = graph
        self._uris = uris

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        """A check's rows, with URIs in place of the nodes' numbers."""
        columns = self._graph.run(f"check/{query}").columns
        return list(zip(*(self._named(ids).to_pylist() for ids in columns), strict=True))

    def linked(self, query: str) -> pa.Array:
        """The resources at either end of a check's links."""
        found = np.zeros(len(self._uris), bool)
        for ends in self._graph.run(f"check/{query}").columns:
            found[ends.to_numpy()] = True
        return self._uris.filter(found)

    def groups(self, query: str, skipped: int = 0) -> list[list[str]]:
        """The resources that a check's links join, without so many of the largest groups."""
        if not len(links := self._graph.run(f"check/{query}")):
            return []
        one, other = (ends.to_numpy() for ends in links.columns)
        nodes = members(components(one, other, len(self._uris)))
        joined = np.flatnonzero(nodes.lengths > 1)
        order = np.lexsort((nodes.values[nodes.offsets[joined]], -nodes.lengths[joined]))
        nodes = nodes.take(joined[order[skipped:]])
        names = self._uris.take(nodes.values).to_pylist()
        return [names[start:end] for start, end in pairwise(nodes.offsets.tolist())]

    def _named(self, ids: pa.ChunkedArray) -> pa.Array:
        if not pa.types.is_list(ids.type):
            return self._uris.take(ids)
        rows = ids.combine_chunks()
        return pa.ListArray.from_arrays(rows.offsets, self._uris.take(rows.values))


def open_scratch(stated: Stated, neo4j: Neo4jSettings | None, stack: ExitStack) -> Scratch:
    """The links under a scope of their own, in a transaction that is never committed.

    The graph lasts until the stack is closed.
    """
    ends = [ends.unique() for links in (stated.up, stated.beside) for ends in links.columns]
    uris = pa.chunked_array([stated.concepts, *ends], pa.string()).unique().sort()
    up = _numbered(stated.up, uris)
    child, parent = column(up, "concept"), column(up, "target")
    _require_searchable(child, parent, uris)
    beside, associated = _numbered(stated.beside, uris), np.zeros(len(uris), bool)
    associated[column(beside, "concept")] = associated[column(beside, "target")] = True
    above = ancestors(child, parent, associated)
    nodes = {
        "id": np.arange(len(uris)),
        "concept": pc.is_in(uris, stated.concepts),
        "top": pc.is_in(uris, stated.tops),
        "parents": lists(_numbered(stated.parents, uris), "target", len(uris)),
        "matches": lists(_numbered(stated.matches, uris), "target", len(uris)),
        "ancestors": pa.ListArray.from_arrays(above.offsets.astype(np.int32), above.values),
    }
    graph = stack.enter_context(_engine(neo4j))
    graph.stage(pa.table(nodes), {"up": up, "beside": beside})
    return Scratch(graph, uris)


def _engine(neo4j: Neo4jSettings | None) -> AbstractContextManager[Graph]:
    scope = Scope(uuid.uuid4().hex, "check")
    if neo4j is None:
        from skoscope.cypher.embedded import open_embedded

        return open_embedded(scope)
    from skoscope.cypher.remote import open_neo4j

    return open_neo4j(neo4j, scope, lasting=False)


def _numbered(links: pa.Table, uris: pa.Array) -> pa.Table:
    ends = [pc.index_in(links[end], uris).cast(pa.int64()) for end in ("subject", "object")]
    return pa.table(ends, ["concept", "target"]).sort_by("concept")


def _require_searchable(child: Indexes, parent: Indexes, uris: pa.Array) -> None:
    """Refuse links that would make more pairs of a node and an ancestor than the limit."""
    if not len(child):
        return
    closing = closing_edges(child, parent, np.zeros(len(uris), bool))
    pairs = subsumer_pairs(child[~closing], parent[~closing], len(uris), MAX_LEVELS)
    if pairs is None:
        raise LimitError(TOO_DEEP)
    if pairs > MAX_SUBSUMERS:
        raise LimitError(
            f"The thesaurus has more than {MAX_SUBSUMERS:,} pairs of a concept and a subsumer, "
            "which is the limit. Check its broader links, or check a part of it."
        )
    if closing.any() and len(uris) ** 2 > MAX_SUBSUMERS:
        _require_small_cycles(child, parent, uris)


def _require_small_cycles(child: Indexes, parent: Indexes, uris: pa.Array) -> None:
    """Every member of a cycle is an ancestor of all that is on it or under it."""
    from scipy.sparse import csgraph, csr_array

    downward = csr_array((np.ones(len(child)), (parent, child)), shape=(len(uris), len(uris)))
    cycle = components(parent, child, len(uris), strong=True)
    largest = np.flatnonzero(cycle == np.bincount(cycle).argmax())
    below = csgraph.breadth_first_order(downward, largest[0], return_predecessors=False)
    if len(largest) * len(below) > MAX_SUBSUMERS:
        raise LimitError(
            f"{len(largest):,} concepts are all above one another, such as {uris[largest[0]]}. "
            "That is too many to check. See whether skos:broader or skos:narrower is used the "
            "wrong way round."
        )

"""All that lies above each node of a graph that may have cycles."""

from dataclasses import fields

import numpy as np
import pyarrow as pa

from skoscope.cypher.levels import embedded_hierarchy
from skoscope.errors import LimitError
from skoscope.measures.components import components, members
from skoscope.model.arrays import Flags, Indexes, Rows, offsets_of, pair_keys
from skoscope.model.hierarchy import heights
from skoscope.model.limits import MAX_LEVELS
from skoscope.model.thesaurus import Thesaurus

TOO_DEEP = (
    f"The thesaurus has a chain or cycle of more than {MAX_LEVELS:,} broader links, which is the "
    "limit. Check whether its links really form one."
)
_NO_ROWS = pa.schema(
    dict.fromkeys(["concept", "target", "kind"], pa.int32())
    | dict.fromkeys(["text", "tag", "language", "relation", "uri"], pa.string())
).empty_table()


def ancestors(child: Indexes, parent: Indexes, wanted: Flags) -> Rows:
    """For the wanted nodes and for all parents, the other nodes that they reach upwards.

    Each cycle is drawn together into one node, which leaves a hierarchy like any other.
    """
    count, asked = len(wanted), wanted.copy()
    asked[parent] = True
    nodes, numbers, kept = np.flatnonzero(asked), np.cumsum(asked) - 1, asked[child]
    if not kept.any():
        return Rows(np.zeros(count + 1, np.int64), nodes[:0])
    child, parent = numbers[child[kept]], numbers[parent[kept]]
    groups = components(child, parent, len(nodes), strong=True)
    own, apart = members(groups), groups[child] != groups[parent]
    parents = Rows.from_keys(pair_keys(groups[child[apart]], groups[parent[apart]]), len(own))
    if heights(parents).max() > MAX_LEVELS:
        raise LimitError(TOO_DEEP)
    subsumers = embedded_hierarchy(_thesaurus_of(parents)).subsumers
    above = subsumers.where(subsumers.values < len(own)).take(groups)  # without a virtual root
    reached = own.take(above.values)
    found = Rows(reached.offsets[above.offsets], reached.values)
    found = found.where(found.values != found.owners)
    lengths = np.zeros(count, np.int64)
    lengths[nodes] = found.lengths
    return Rows(offsets_of(lengths), nodes[found.values])


def _thesaurus_of(parents: Rows) -> Thesaurus:
    """Numbered concepts that have nothing but these links."""
    uris = pa.array([f"{number:09}" for number in range(len(parents))])
    tables = {field.name: _NO_ROWS for field in fields(Thesaurus) if field.type is pa.Table}
    tables["concepts"] = pa.table({"uri": uris, "assignable": np.ones(len(uris), bool)})
    tables["broader"] = pa.table({"concept": parents.owners, "target": parents.values})
    return Thesaurus(**tables)

"""What the graph of ad hoc queries holds beyond the concepts' own properties."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.cypher.graph import Scope
from skoscope.cypher.nodes import concept_nodes, link_ends
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.thesaurus import Thesaurus


@dataclass(frozen=True)
class SetNode:
    name: str
    corpus: str
    documents: int
    version: str
    """It changes whenever the frequencies may."""


def graph_tables(
    scope: Scope,
    thesaurus: Thesaurus,
    hierarchy: Hierarchy,
    sets: Sequence[SetNode],
    frequencies: Sequence[pa.Table],
) -> dict[str, pa.Table]:
    """The rows for each of the embedded engine's loading queries, in their order."""
    nodes, count = concept_nodes(thesaurus), len(thesaurus)
    concepts = {name: _empty_as_null(nodes[name]) for name in nodes.column_names}
    concepts |= {name: pa.repeat(value, count) for name, value in asdict(scope).items()}
    for name in "depth", "hyponyms":
        concepts[name] = getattr(hierarchy, name)[:count].astype(np.int64)
    tables = {
        "adhoc/add_concepts": pa.table(concepts),
        "add_broader": link_ends(thesaurus, thesaurus.broader),
        "add_related": link_ends(thesaurus, thesaurus.related),
    }
    if sets:
        tables["adhoc/add_sets"] = pa.Table.from_pylist([asdict(s) | asdict(scope) for s in sets])
        tables["adhoc/add_frequencies"] = pa.concat_tables(frequencies)
    return tables


def _empty_as_null(values: pa.ChunkedArray) -> pa.ChunkedArray:
    """Neo4j's nodes have no empty lists either."""
    if not pa.types.is_list(values.type):
        return values
    return pc.if_else(pc.equal(pc.list_value_length(values), 0), None, values)

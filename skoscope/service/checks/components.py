"""Resources that links join, whatever their direction."""

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import union
from skoscope.measures.components import components, members


def groups(links: pa.Table) -> list[list[str]]:
    """The resources of each component in a table of two columns, the largest component first."""
    if not len(links):
        return []
    uris = union(*links.columns).sort()
    one, other = (pc.index_in(ends, uris).to_numpy() for ends in links.columns)
    nodes, names = members(components(one, other, len(uris))), uris.to_pylist()
    found = [[names[node] for node in nodes[row].tolist()] for row in range(len(nodes))]
    return sorted(found, key=lambda group: (-len(group), group[0]))

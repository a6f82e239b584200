"""Resources that links join, whatever their direction."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import union
from skoscope.model.arrays import Indexes, Rows


def components(links: pa.Table) -> tuple[pa.Array, Indexes]:
    """The resources in a table of two columns, in order, and for each its component's first."""
    uris = union(*links.columns).sort()
    one, other = (pc.index_in(ends, uris).to_numpy() for ends in links.columns)
    first = np.arange(len(uris))
    while (apart := first[one] != first[other]).any():
        one, other = first[one[apart]], first[other[apart]]
        np.minimum.at(first, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(further := first[first], first):
            first = further
    return uris, first


def groups(links: pa.Table) -> list[list[str]]:
    """Each component's resources, the largest component first."""
    if not len(links):
        return []
    uris, first = components(links)
    members, names = Rows.from_pairs(first, np.arange(len(uris)), len(uris)), uris.to_pylist()
    found = [[names[member] for member in members[row].tolist()] for row in np.unique(first)]
    return sorted(found, key=len, reverse=True)

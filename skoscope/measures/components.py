"""Connected components of the nodes 0 to `count` - 1, given the two ends of each link."""

import numpy as np

from skoscope.model.arrays import Indexes, Rows


def components(one: Indexes, other: Indexes, count: int, *, strong: bool = False) -> Indexes:
    """For each node, the number of its component. The numbers start at 0 and have no gaps.

    Nodes share a component if a chain of links joins them, whatever their direction. They share
    a `strong` one only if links lead from each to the other, that is, if they lie on a cycle.

    >>> components(np.array([0, 3]), np.array([2, 2]), 4).tolist()
    [0, 1, 0, 0]
    """
    from scipy.sparse import csgraph, csr_array

    links = csr_array((np.ones(len(one), np.bool_), (one, other)), shape=(count, count))
    _, numbers = csgraph.connected_components(links, connection="strong" if strong else "weak")
    return np.asarray(numbers, np.int64)


def members(numbers: Indexes) -> Rows:
    """Each component's nodes in order, from the numbers that `components` gives."""
    return Rows.from_pairs(numbers, np.arange(len(numbers)), int(numbers.max(initial=-1)) + 1)

"""Classes of terms from an association network."""

import numpy as np

from skoscope.measures.cliques import maximal_cliques
from skoscope.measures.components import components, members
from skoscope.measures.cooccurrence import Links
from skoscope.model.arrays import Rows, minors

SINGLE_LINK, CLIQUES, NETWORK = METHODS = "single-link", "cliques", "network"


def classes_of(links: Links, method: str) -> Rows:
    """Classes come the largest first, each with its terms in order. Links keep their order."""
    if method == NETWORK:
        pairs = np.column_stack([links.first, links.second]).ravel()
        return Rows(np.arange(0, len(pairs) + 1, 2), pairs)
    classes = maximal_cliques(links.neighbours()) if method == CLIQUES else single_link(links)
    classes = Rows(classes.offsets, minors(np.sort(classes.keys)))
    return classes.take(np.lexsort((classes.values[classes.offsets[:-1]], -classes.lengths)))


def single_link(links: Links) -> Rows:
    """Terms share a class if a chain of links joins them."""
    return members(components(links.first, links.second, links.terms))

"""The hierarchy after an edit. Cypher is asked about the moved branches and what is above them."""

import numpy as np

from skoscope.cypher.levels import embedded_hierarchy
from skoscope.cypher.structure import Pairs, packed_hierarchy
from skoscope.model.arrays import Counts, Flags
from skoscope.model.hierarchy import Hierarchy
from skoscope.model.splicing import GONE, Spliced, skeleton
from skoscope.model.thesaurus import Thesaurus


def followed_hierarchy(before: Thesaurus, hierarchy: Hierarchy, spliced: Spliced) -> Hierarchy:
    after, numbers = spliced.thesaurus, spliced.numbers.astype(np.int32)
    if after.broader == before.broader and after.uris == before.uris:
        return hierarchy
    below, above, up = _pairs(hierarchy)
    below, above = numbers[below], numbers[above]

    # One more flag stands last, where GONE finds it.
    moved = np.append(_reparented(before, spliced), False)
    moved[below[moved[above]]] = True
    moved[GONE] = False
    asked = moved.copy()
    asked[after.parents.take(np.flatnonzero(moved)).values] = True
    asked[above[(asked & ~moved)[below]]] = True
    concepts = np.flatnonzero(asked[:-1])

    stay = numbers != GONE
    depth = np.zeros(len(after), np.int32)
    depth[numbers[stay]] = _below_tops(hierarchy)[stay]
    kept = (below != GONE) & ~moved[below]
    parts = [(below[kept], above[kept], up[kept])]
    if len(concepts):
        branch = embedded_hierarchy(skeleton(after, concepts))
        depth[concepts] = _below_tops(branch)
        below, above, up = _pairs(branch)
        new = moved[concepts[below]]
        parts.append((concepts[below[new]], concepts[above[new]], up[new]))
    hyponyms = np.sum([np.bincount(above, None, len(after)) for _, above, _ in parts], axis=0)
    depth += np.count_nonzero(depth == 0) > 1
    return packed_hierarchy(after, parts, depth, hyponyms)


def _reparented(before: Thesaurus, spliced: Spliced) -> Flags:
    """The concepts that are new, or whose parents are not those that they had."""
    after, numbers = spliced.thesaurus, spliced.numbers
    earlier = np.full(len(after) + 1, GONE)
    earlier[numbers] = np.arange(len(numbers))
    flags = np.zeros(len(after), bool)
    for concept in spliced.touched.tolist():
        flags[concept] = earlier[concept] == GONE or not np.array_equal(
            numbers[before.parents[earlier[concept]]], after.parents[concept]
        )
    return flags


def _pairs(hierarchy: Hierarchy) -> Pairs:
    """The rows that Cypher gave: each concept with every other concept above it."""
    below, above = hierarchy.subsumers.owners, hierarchy.subsumers.values
    real = (hierarchy.up > 0) & (above < hierarchy.concepts)
    return below[real], above[real], hierarchy.up[real]


def _below_tops(hierarchy: Hierarchy) -> Counts:
    """Depths without the step to a virtual root."""
    return hierarchy.depth[: hierarchy.concepts] - (len(hierarchy) - hierarchy.concepts)

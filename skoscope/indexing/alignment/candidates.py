"""The pairs that are worth comparing. Their number grows with the thesauri, not with its square."""

import numpy as np

from skoscope.indexing.alignment.names import Names
from skoscope.indexing.alignment.sides import Pairs, Sides
from skoscope.indexing.alignment.substitutions import Substitutions
from skoscope.indexing.alignment.words import Words
from skoscope.indexing.keys import equal_ranges, hashed
from skoscope.indexing.likeness import Vectors
from skoscope.model.arrays import Indexes, Scores, run_starts

_MOST_NAMESAKES = 30  # a name that more concepts have, such as "Other", says nothing
_MOST_NEIGHBOURS = 150  # pairs below, or above, two concepts that are the same
_FOR_THE_SMALLER, _FOR_THE_LARGER = 6, 2  # nearest rows


def equal_names(names: Names, words: Words) -> Pairs:
    """Those with the same text, or the same stems."""
    filled = np.flatnonzero(words.spellings[: len(names)] >= 0)
    keys = words.spellings, words.forms, words.keys
    return Pairs.union(*(_joined(names, filled, k[filled], filled, k[filled]) for k in keys))


def anchors_among(names: Names, equal: Pairs) -> Pairs:
    """The concepts that share a whole preferred label with each other, and with no other."""
    whole = names.preferred & ~names.bare
    wanted = whole[equal.first] & whole[equal.second] & ~names.in_other_languages(equal)
    pairs = Pairs.union(equal.take(wanted).through(names.concepts))
    partners = np.bincount(np.concatenate([pairs.first, pairs.second]))
    return pairs.take((partners[pairs.first] == 1) & (partners[pairs.second] == 1))


def substituted_names(names: Names, words: Words, substitutions: Substitutions) -> Pairs:
    """Those that are equal once a word is exchanged or left out."""
    everyone = np.arange(len(names))
    rows = words.rows.take(everyone)
    rests = words.keys[rows.owners] - hashed(rows.values)
    others = substitutions.substitutes().take(rows.values)
    spared = (substitutions.omissible[rows.values] >= 0.2) & (rows.lengths[rows.owners] > 1)
    owners = np.concatenate([rows.owners[others.owners], rows.owners[spared]])
    keys = np.concatenate([rests[others.owners] + hashed(others.values), rests[spared]])
    plain = everyone, words.keys[everyone]
    return Pairs.union(_joined(names, owners, keys, *plain), _joined(names, *plain, owners, keys))


def nearest_rows(vectors: Vectors, own: Indexes, theirs: Indexes) -> tuple[Pairs, Scores]:
    """Each row's nearest on the other side, and for each row how near its neighbours lie."""
    parts, crowding = [], np.zeros(len(vectors), np.float32)
    for rows, among in (own, theirs), (theirs, own):
        wanted = _FOR_THE_SMALLER if len(rows) <= 2 * len(among) else _FOR_THE_LARGER
        found = vectors.take(rows).nearest(vectors.take(among), _FOR_THE_SMALLER)
        crowding[rows] = found.scores[:, 1:].mean(axis=1)
        queries, ranks = np.nonzero(found.rows[:, :wanted] >= 0)
        ends = rows[queries], among[found.rows[queries, ranks]]
        parts.append(Pairs(np.minimum(*ends), np.maximum(*ends)))
    return Pairs.union(*parts), crowding


def neighbours_of(sides: Sides, anchors: Pairs) -> Pairs:
    """The concepts just above, or just below, those that are the same."""
    taken = np.zeros(len(sides), bool)
    taken[anchors.first] = taken[anchors.second] = True
    parts = []
    for rows in sides.above, sides.below:
        free = rows.where(~taken[rows.values])
        few = free.lengths[anchors.first] * free.lengths[anchors.second] <= _MOST_NEIGHBOURS
        parts.append(anchors.take(few).members(free)[1])
    return Pairs.union(*parts)


def _joined(
    names: Names, own: Indexes, own_keys: Indexes, theirs: Indexes, their_keys: Indexes
) -> Pairs:
    """The first thesaurus's names among `own`, with the second's among `theirs`."""
    own, own_keys = _telling(own[own < names.split], own_keys[own < names.split], names)
    wanted = theirs >= names.split
    theirs, their_keys = _telling(theirs[wanted], their_keys[wanted], names)
    one, other = equal_ranges(their_keys, own_keys)
    return Pairs(own[one], theirs[other])


def _telling(rows: Indexes, keys: Indexes, names: Names) -> tuple[Indexes, Indexes]:
    """In the order of the keys, without those that very many concepts have."""
    order = np.lexsort((rows, keys))
    rows, keys = rows[order], keys[order]
    starts = run_starts(keys)
    groups = np.cumsum(starts) - 1
    concepts = np.bincount(groups, starts | run_starts(names.concepts[rows]))
    kept = concepts[groups] <= _MOST_NAMESAKES
    return rows[kept], keys[kept]

"""The chance of each pair, given that a concept is the same as at most one other."""

import numpy as np

from skoscope.indexing.alignment.sides import Pairs
from skoscope.model.arrays import Indexes, Scores

_ROUNDS = 25
_HOPELESS, _CERTAIN = -9.0, 20.0  # logits


def with_rivals(pairs: Pairs, logits: Scores) -> Scores:
    """The logits once the pairs have competed for their concepts.

    This is belief propagation over matchings (Williams and Lau 2014). A pair that has no rival
    keeps its logit, and two that are equally good share the chance.
    """
    live = np.flatnonzero(logits > _HOPELESS)
    first, second = pairs.first[live], pairs.second[live]
    odds = np.exp(np.minimum(logits[live], _CERTAIN), dtype=np.float64)
    second_is_free: Scores = np.ones(len(live))
    for _ in range(_ROUNDS):
        first_is_free = _unclaimed(first, odds * second_is_free)
        second_is_free = _unclaimed(second, odds * first_is_free)
    found = logits.astype(np.float64)
    found[live] = np.log(odds * first_is_free * second_is_free)
    return found


def _unclaimed(concepts: Indexes, claims: Scores) -> Scores:
    """For each pair, the chance that no other takes its concept."""
    return 1 / (1 + np.bincount(concepts, claims)[concepts] - claims)

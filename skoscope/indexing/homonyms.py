"""Choosing among the concepts that match the same words."""

import numpy as np

from skoscope.indexing.matching import Matches
from skoscope.indexing.ranking import plausibility
from skoscope.measures.information import intrinsic_ic
from skoscope.model.arrays import Indexes, Scores, pair_keys, run_starts
from skoscope.model.hierarchy import Hierarchy

_NEIGHBOURS = 3  # on either side
_WITHOUT_CONTEXT = 0.3
_QUALIFIED = 4.0
_NEARLY_AS_GOOD = 0.7


class Disambiguator:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self._subsumers = hierarchy.subsumers
        self._pairs = np.sort(hierarchy.subsumers.keys)
        # Two concepts directly under the root have nothing in common.
        self._placed = hierarchy.subsumers.lengths > 2
        self._ic = intrinsic_ic(hierarchy.hyponyms)

    def resolve(self, matches: Matches) -> Matches:
        """Keep the best of each place's homonyms, and those that are nearly as good."""
        kept = matches.homonyms == 1
        ambiguous = np.flatnonzero(~kept)
        rivals = matches.take(ambiguous)
        merit = plausibility(rivals) * np.where(rivals.qualified, _QUALIFIED, 1)
        merit *= _WITHOUT_CONTEXT + self._support(matches, ambiguous, np.flatnonzero(kept))
        starts = np.flatnonzero(run_starts(rivals.places))
        best = np.repeat(np.maximum.reduceat(merit, starts), np.diff(starts, append=len(merit)))
        kept[ambiguous] = merit >= _NEARLY_AS_GOOD * best
        return matches.take(kept)

    def _support(self, matches: Matches, ambiguous: Indexes, clear: Indexes) -> Scores:
        """Each homonym's greatest similarity to the unambiguous matches around it in its text."""
        around = np.searchsorted(clear, ambiguous)[:, None] + np.arange(-_NEIGHBOURS, _NEIGHBOURS)
        row, side = np.nonzero((around >= 0) & (around < len(clear)))
        own, other = ambiguous[row], clear[around[row, side]]
        near = matches.documents[own] == matches.documents[other]
        near &= matches.starts[own] != matches.starts[other]
        first, second = matches.concepts[own], matches.concepts[other]
        near &= (first == second) | self._placed[first] | self._placed[second]
        support = np.zeros(len(ambiguous))
        np.maximum.at(support, row[near], self.closeness(first[near], second[near]))
        return support

    def closeness(self, first: Indexes, second: Indexes) -> Scores:
        """Resnik's similarity, without Numba, whose import would outlast a short text."""
        _, distinct, each = np.unique(
            pair_keys(second, first), return_index=True, return_inverse=True
        )
        above = self._subsumers.take(first[distinct])
        wanted = pair_keys(second[distinct][above.owners], above.values)
        common = self._pairs.take(np.searchsorted(self._pairs, wanted), mode="clip") == wanted
        return np.asarray(
            np.maximum.reduceat(self._ic[above.values] * common, above.offsets[:-1])[each]
        )

"""A trie over sequences of numbered words, walked from every token of a batch at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from skoscope.indexing.keys import Sieve, equal_ranges, merged
from skoscope.model.arrays import Flags, Indexes, Rows, majors, offsets_of, pair_keys

ROOT = 0


@dataclass(frozen=True, eq=False)
class Trie:
    edges: Indexes
    """Sorted. Each packs a node and a word."""
    targets: Indexes
    """The node that each edge leads to."""
    sequences: Rows
    """The sequences that end at each node, numbered in the order in which they were added."""
    words: int

    @classmethod
    def empty(cls) -> Self:
        none = np.zeros(0, np.int32)
        return cls(none.astype(np.int64), none, Rows(np.zeros(2, np.int64), none), 0)

    def extended(self, sequences: Rows, words: int) -> Self:
        """With more sequences. The cost is that of a copy, and of sorting the new ones."""
        lengths, edges, targets = sequences.lengths, self.edges, self.targets
        nodes = np.full(len(sequences), ROOT, np.int64)
        levels: list[Indexes] = [edges[:0]]
        count = known = len(self.sequences)
        going = np.flatnonzero(lengths)
        while len(going):
            following = sequences.values[sequences.offsets[going] + len(levels) - 1]
            wanted, taken = np.unique(pair_keys(nodes[going], following), return_inverse=True)
            present, places = equal_ranges(edges, wanted)
            reached = np.full(len(wanted), ROOT)
            reached[present] = targets[places]
            new = np.flatnonzero(reached == ROOT)
            reached[new] = count + np.arange(len(new))
            nodes[going] = reached[taken]
            count += len(new)
            going = going[lengths[going] > len(levels)]
            levels.append(wanted[new])
        edges, targets = merged(edges, targets, np.concatenate(levels), np.arange(known, count))
        ending = self.sequences
        added = len(ending.values) + np.arange(len(sequences))
        ends, numbers = merged(ending.owners, ending.values, nodes, added)
        offsets = offsets_of(np.bincount(ends, minlength=count))
        return type(self)(edges, targets, Rows(offsets, numbers), words)

    @cached_property
    def first(self) -> Indexes:
        """The node that each word leads to from the root, or the root if there is none."""
        words = self.edges[majors(self.edges) == ROOT]
        nodes = np.full(self.words, ROOT, np.int64)
        nodes[words] = self.targets[: len(words)]
        return nodes

    @cached_property
    def terminal(self) -> Flags:
        return self.sequences.lengths > 0

    @cached_property
    def _branching(self) -> Flags:
        return np.bincount(majors(self.edges), minlength=len(self.sequences)) > 0

    @cached_property
    def _sieve(self) -> Sieve:
        return Sieve(self.edges)

    def find(self, words: Indexes, continues: Flags) -> tuple[Indexes, Indexes]:
        """The start and the node of every occurrence. None runs into a word that is not flagged."""
        continues = np.append(continues, False)
        nodes = self.first.take(words)
        starts = np.flatnonzero(nodes != ROOT)
        nodes = nodes[starts]
        found_starts, found_nodes = [starts[:0]], [nodes[:0]]
        length = 1
        while len(starts):
            ending = np.flatnonzero(self.terminal[nodes])  # quicker to index with than flags
            found_starts.append(starts[ending])
            found_nodes.append(nodes[ending])
            going = np.flatnonzero(self._branching[nodes] & continues[starts + length])
            starts = starts[going]
            wanted = pair_keys(nodes[going], words[starts + length])
            likely = self._sieve.passing(wanted)
            present, places = equal_ranges(self.edges, wanted[likely])
            starts, nodes = starts[likely[present]], self.targets[places]
            length += 1
        return np.concatenate(found_starts), np.concatenate(found_nodes)

"""Which words can stand for each other, or be left out, as the two thesauri themselves show.

Two names of one concept that differ in one word speak for a substitution, as "renal artery" and
"kidney artery" do. Names of two concepts speak against it, as "left lung" and "right lung" do.
"""

from dataclasses import dataclass

import numpy as np

from skoscope.indexing.alignment.names import Names
from skoscope.indexing.alignment.sides import Pairs, matrix_of
from skoscope.indexing.alignment.words import Words
from skoscope.indexing.keys import equal_ranges, hashed
from skoscope.model.arrays import Counts, Indexes, Rows, Scores, majors, minors, pair_keys
from skoscope.model.ontology import NameKind

_LARGEST_GROUP = 40  # of words that complete the same phrase
_DOUBT = 0.5  # as if so many pairs of names had spoken against each substitution


@dataclass(frozen=True, eq=False)
class Tally:
    keys: Indexes
    counts: Counts

    def of(self, keys: Indexes) -> Scores:
        found = np.zeros(len(keys), np.float32)
        wanted, places = equal_ranges(self.keys, keys)
        found[wanted] = self.counts[places]
        return found


@dataclass(frozen=True, eq=False)
class Substitutions:
    agreeing: Tally
    """By pair of stems, in both orders."""
    opposing: Tally
    omissible: Scores
    """For each stem, how likely a name means the same without it."""

    def likeness(self, keys: Indexes) -> Scores:
        agreeing = self.agreeing.of(keys)
        return agreeing / (agreeing + self.opposing.of(keys) + _DOUBT)

    def contrast(self, keys: Indexes) -> Scores:
        opposing = self.opposing.of(keys)
        return opposing / (opposing + 2 * self.agreeing.of(keys) + _DOUBT)

    def substitutes(self) -> Rows:
        keys = self.agreeing.keys[self.likeness(self.agreeing.keys) >= 0.5]
        return Rows.from_pairs(majors(keys), minors(keys), len(self.omissible))


def substitutions_in(names: Names, words: Words, anchors: Pairs) -> Substitutions:
    """The names of two concepts that are surely the same count as those of one."""
    meanings = np.arange(len(names.groups))
    meanings[anchors.second] = anchors.first
    usable = np.flatnonzero(~names.bare & (names.kinds <= NameKind.RELATED))
    rows = words.rows.take(usable)
    name, stems = usable[rows.owners], rows.values
    phrases = words.keys[: len(names)] + hashed(names.languages + len(words.stems))
    side = hashed((np.arange(len(names)) >= names.split) + (1 << 40))
    meaning = hashed(meanings[names.concepts] + (1 << 41))
    rests, longer = phrases[name] - hashed(stems), rows.lengths[rows.owners] > 1

    agreeing = _alternating(rests + meaning[name], stems)
    among = longer & names.preferred[name]
    opposing = _alternating((rests + side[name])[among], stems[among])
    same = np.isin(rests + meaning[name], (phrases + meaning)[usable])
    other = np.isin(rests + side[name], (phrases + side)[usable]) & ~same
    spared, needed = (np.bincount(stems[at], None, len(words.stems)) for at in (same, other))
    omissible = spared / (spared + needed + 2) * ~words.numbers
    return Substitutions(agreeing, opposing, omissible.astype(np.float32))


def _alternating(phrases: Indexes, stems: Indexes) -> Tally:
    """For each two stems, how many phrases both complete."""
    distinct, numbers = np.unique(phrases, return_inverse=True)
    groups = Rows.from_keys(pair_keys(numbers, stems), len(distinct))
    groups = groups.take(np.flatnonzero((groups.lengths > 1) & (groups.lengths <= _LARGEST_GROUP)))
    matrix = matrix_of(groups, int(stems.max(initial=0)) + 1)
    counts = (matrix.T @ matrix).tocsr().sorted_indices().tocoo()
    apart = counts.row != counts.col
    return Tally(pair_keys(counts.row, counts.col)[apart], counts.data[apart])

"""Which concept of a document is set against which, and the credit that each earns."""

from dataclasses import dataclass

import numpy as np

from skoscope.errors import InputError, LimitError
from skoscope.measures.agreement import Shares
from skoscope.measures.similarity import Partners, Similarity
from skoscope.model.arrays import Indexes, Rows, Scores, offsets_of
from skoscope.model.messages import with_options
from skoscope.model.wording import listed

BEST_MATCH, ONE_TO_ONE, AUGMENTED = VARIANTS = "best-match", "one-to-one", "augmented"
MAX_MATCHED_PAIRS = 4_000_000
"""Concepts found times concepts wanted in one document, for the one-to-one variant."""

_NEVER_ZERO = "path", "leacock-chodorow", "jiang-conrath"
_PAIRS_AT_ONCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Side:
    """The concepts found, or those wanted. The arrays run parallel to `concepts.values`."""

    concepts: Rows
    partners: Indexes
    """−1 where a concept earns nothing."""
    credit: Scores
    stake: Scores
    """What each concept adds to the denominator."""

    def shares(self, groups: Indexes, count: int) -> Shares:
        """Precision or recall, where each annotation counts towards one of some groups."""
        credit, stake = (np.bincount(groups, v, count) for v in (self.credit, self.stake))
        return Shares(credit.astype(np.float64), stake)

    def by_document(self) -> Shares:
        return self.shares(self.concepts.owners, len(self.concepts))


def align(similarity: Similarity, found: Rows, wanted: Rows, variant: str) -> tuple[Side, Side]:
    """Both sides of every document, under one of the VARIANTS.

    Best match gives each concept its most similar partner. One-to-one (Euzenat) lets a partner
    serve once. Augmented (Maynard) sets the credit against the concepts that earn none.
    """
    if variant not in VARIANTS:
        raise InputError(f'"{variant}" is not a variant. Choose {listed(VARIANTS, last="or")}.')
    if variant == AUGMENTED and similarity.measure in _NEVER_ZERO:
        raise InputError(
            f"The augmented variant counts the concepts of similarity 0, which "
            f"{similarity.measure} hardly ever gives. Use lin, resnik, wu-palmer or exact."
        )

    def side(concepts: Rows, partners: Partners) -> Side:
        credit = partners.scores
        stake = np.where(credit > 0, credit, 1) if variant == AUGMENTED else np.ones(len(credit))
        return Side(concepts, np.where(credit > 0, partners.concepts, -1), credit, stake)

    if variant == ONE_TO_ONE:
        left, right = _matched(similarity, found, wanted)
    else:
        left, right = similarity.partners(found, wanted)
    return side(found, left), side(wanted, right)


def _matched(similarity: Similarity, found: Rows, wanted: Rows) -> tuple[Partners, Partners]:
    """In each document, the matching of the greatest weight."""
    sizes = found.lengths * wanted.lengths
    if sizes.max() > MAX_MATCHED_PAIRS:
        raise LimitError(
            f"A document has {sizes.max():,} pairs of concepts, and one-to-one matches at most "
            f"{MAX_MATCHED_PAIRS:,}. "
            + with_options("Keep fewer with {top}, or use the variant best-match.")
        )
    left, right = (
        Partners(np.full(len(rows.values), -1), np.zeros(len(rows.values)))
        for rows in (found, wanted)
    )
    cuts = np.flatnonzero(np.diff(sizes.cumsum() // _PAIRS_AT_ONCE)) + 1
    for documents in np.split(np.arange(len(found)), cuts):
        i, j, scores = _best_pairs(similarity, found.take(documents), wanted.take(documents))
        i, j = i + found.offsets[documents[0]], j + wanted.offsets[documents[0]]
        left.concepts[i], left.scores[i] = wanted.values[j], scores
        right.concepts[j], right.scores[j] = found.values[i], scores
    return left, right


def _best_pairs(
    similarity: Similarity, found: Rows, wanted: Rows
) -> tuple[Indexes, Indexes, Scores]:
    """The positions in both sides' values of the pairs that are matched, and their scores."""
    from scipy.optimize import linear_sum_assignment

    heights, widths = found.lengths, wanted.lengths
    opposite = wanted.take(found.owners)
    scores = similarity.pairs(found.values[opposite.owners], opposite.values)
    starts = offsets_of(heights * widths)
    matchings = [
        linear_sum_assignment(scores[start : start + rows * columns].reshape(rows, columns), True)
        for start, rows, columns in np.c_[starts[:-1], heights, widths].tolist()
    ]
    i, j = map(np.concatenate, zip(*matchings, strict=True))
    owner = np.repeat(np.arange(len(found)), np.minimum(heights, widths))
    chosen = scores[starts[owner] + i * widths[owner] + j]
    return found.offsets[owner] + i, wanted.offsets[owner] + j, chosen

"""Topic coverage: the weights of a corpus's terms, and the share of them that is covered."""

from typing import NamedTuple

import numpy as np

from skoscope.measures.bootstrap import FEWEST_DOCUMENTS
from skoscope.model.arrays import Counts, Flags, Scores, majors, minors, pair_keys
from skoscope.model.terms import DistinctiveTerms

EVERYDAY, RAREST = 1e-4, 1e-6
"""Shares of a language's running words, between which a word's rarity rises from 0 to 4."""

PHRASE_FACTOR = 6
"""A phrase weighs so many times the sum of its words' rarities, as it says more of the field."""

OTHER_DOCUMENTS = 100

_NORMAL_95 = 1.96


class Share(NamedTuple):
    """From 0 to 1, with a 95% interval."""

    value: float
    low: float
    high: float


def rarity(frequencies: Scores) -> Scores:
    """The square of the powers of ten by which a word is rarer than an everyday one."""
    return np.asarray(np.log10(EVERYDAY / np.clip(frequencies, RAREST, EVERYDAY)) ** 2)


def recurrence(spread: Counts, documents: int) -> Scores:
    """The chance that a document's term is also in one of 100 others, drawn at random.

    This is rarefaction (Hurlbert 1971). Unlike "occurs twice", it asks the same of a term in a
    sample as in the whole corpus. A handful of documents cannot tell, so there every term counts.
    """
    if documents < FEWEST_DOCUMENTS:
        return np.ones(len(spread))
    left = np.arange(documents - 1, 0, -1)
    missed = np.cumprod(np.maximum(1 - OTHER_DOCUMENTS / left, 0))
    by_spread = np.concatenate([[0, 0], 1 - missed])
    return np.asarray(by_spread.take(spread, mode="clip"))


def covered_share(terms: DistinctiveTerms, flags: Flags) -> float:
    """The flagged occurrences' share of the weight, or 0 where there is no term."""
    whole = terms.by_term().sum()
    return float(terms.by_term(flags).sum() / whole) if whole else 0.0


def coverage_share(terms: DistinctiveTerms, flags: Flags) -> Share:
    """The same, with the range that other documents of the same kind would give.

    That is Wilson's interval, for as many independent trials as would have the same variance.
    """
    value = covered_share(terms, flags)
    telling = np.count_nonzero(np.bincount(terms.documents))
    if telling < FEWEST_DOCUMENTS or len(terms.measured) <= FEWEST_DOCUMENTS:
        return Share(value, 0.0, 1.0)
    spread = value * (1 - value)
    variance = (len(terms.measured) - 1) * jackknife_shares(terms, flags).var()
    slack = _NORMAL_95**2 * (variance / spread if spread and variance else 1 / telling)
    middle, reach = value + slack / 2, np.sqrt(slack * spread + slack**2 / 4)
    low, high = np.clip([(middle - reach) / (1 + slack), (middle + reach) / (1 + slack)], 0, 1)
    return Share(value, min(float(low), value), max(float(high), value))


def jackknife_shares(terms: DistinctiveTerms, flags: Flags) -> Scores:
    """The covered share without each measured document in turn.

    Leaving a document out also makes its terms recur less, and so weigh less in the others.
    That does not hold in a slice, whose weights come from the whole corpus.
    """
    count = len(terms.measured)
    keys, entries = np.unique(pair_keys(terms.documents, terms.terms), return_inverse=True)
    document, term = np.searchsorted(terms.measured, majors(keys)), minors(keys)
    kept = lessened = terms.weights
    if not terms.is_slice:
        rarities = terms.weights / recurrence(terms.spread, count)
        kept, lessened = (rarities * recurrence(terms.spread - n, count - 1) for n in (0, 1))

    def without_each(chosen: Flags) -> Scores:
        own = np.bincount(entries[chosen], minlength=len(keys))
        everywhere = np.bincount(terms.terms[chosen], minlength=len(kept))
        change = (everywhere[term] - own) * lessened[term] - everywhere[term] * kept[term]
        return np.asarray((everywhere * kept).sum() + np.bincount(document, change, count))

    part, whole = without_each(flags), without_each(np.ones_like(flags))
    return np.asarray(np.divide(part, whole, out=np.zeros(count), where=whole > 0))

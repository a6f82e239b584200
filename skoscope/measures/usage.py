"""How the use of concepts departs from what a reference leads one to expect."""

from dataclasses import dataclass
from functools import cached_property
from math import lgamma

import numpy as np

from skoscope.measures.information import cumulated, intrinsic_ic, require_annotations
from skoscope.measures.ranking import highest, highest_branches
from skoscope.model.arrays import Flags, Indexes, Scores
from skoscope.model.hierarchy import Hierarchy

OVERUSED, UNDERUSED = 1, -1
NOTABLE = 1.0
"""The least deviance that is listed: about one standard deviation from what was expected."""


@dataclass(frozen=True, eq=False)
class Usage:
    """Frequencies beside a reference: other frequencies, or else the thesaurus's own structure."""

    hierarchy: Hierarchy
    assignable: Flags
    """For each node, as are the frequencies."""
    own: Scores
    reference: Scores | None = None

    def __post_init__(self) -> None:
        require_annotations(self.own)
        if self.reference is not None:
            require_annotations(self.reference)

    @cached_property
    def total(self) -> float:
        return float(self.own.sum())

    @cached_property
    def observed(self) -> Scores:
        """Each node's frequency, with all that is below it."""
        return cumulated(self.hierarchy, self.own)

    @cached_property
    def expected(self) -> Scores:
        """For a branch, the sum of what is expected of its concepts."""
        weights = self.assignable * 1.0 if self.reference is None else self.reference
        return cumulated(self.hierarchy, weights) * self.total / max(float(weights.sum()), 1)

    @cached_property
    def own_shares(self) -> Scores:
        """Each assignable concept's expected share: even, or the reference's, smoothed by ½."""
        weights = self.assignable * (1.0 if self.reference is None else self.reference + 0.5)
        return np.asarray(weights / max(weights.sum(), 0.5))

    @cached_property
    def own_expected(self) -> Scores:
        """Not smoothed: in a large thesaurus that would make a set overused against itself."""
        if self.reference is None:
            return self.total * self.own_shares
        return self.reference * self.total / float(self.reference.sum())

    def concepts(self, sign: int, limit: int) -> Indexes:
        """The most `OVERUSED` or `UNDERUSED` assignable concepts, by their own frequency."""
        departure = sign * signed_deviance(self.own, self.own_expected)
        return highest(departure, self.assignable & (departure >= NOTABLE), limit)

    def branches(self, sign: int, limit: int) -> Indexes:
        """The same for branches that hold an assignable concept, none above or below another."""
        departure = sign * signed_deviance(self.observed, self.expected)
        usable = cumulated(self.hierarchy, self.assignable.astype(np.float64)) > 0
        return highest_branches(self.hierarchy, departure, usable & (departure >= NOTABLE), limit)

    def ic_difference(self) -> Scores:
        """The analysed set's normalised IC less the reference's (Eckert's ICE-Map)."""
        if self.reference is None:
            reference = intrinsic_ic(self.hierarchy.hyponyms)
        else:
            reference = _information(cumulated(self.hierarchy, self.reference), self.reference)
        return _information(self.observed, self.own) - reference

    def suitability(self) -> float:
        """The Kullback-Leibler divergence of the assignable concepts' own shares, in bits."""
        used = self.assignable & (self.own > 0)
        shares = self.own[used] / self.own[used].sum()
        return max(0.0, float(shares @ np.log2(shares / self.own_shares[used])))

    def suitability_by_chance(self) -> float:
        """The expected divergence of as many annotations, drawn from the reference itself."""
        draws = round(self.own[self.assignable].sum())
        shares, concepts = np.unique(self.own_shares[self.assignable], return_counts=True)
        return float(concepts @ [_expected_term(draws, share) for share in shares])


def surprise(observed: Scores, expected: Scores) -> Scores:
    """Bits by which a count is rarer than expected, kept finite by adding ½ to both."""
    return np.asarray(np.log2((expected + 0.5) / (observed + 0.5)))


def signed_deviance(observed: Scores, expected: Scores) -> Scores:
    """Poisson deviance, positive where more was observed than expected.

    An expectation of 0, which another annotation set can give, counts as ½.
    """
    base = np.where((expected == 0) & (observed > 0), 0.5, expected)
    log_ratio = np.log(np.divide(observed, base, out=np.ones(len(base)), where=observed > 0))
    return np.asarray(np.sign(observed - base) * 2 * (observed * log_ratio - (observed - base)))


def _information(counts: Scores, own: Scores) -> Scores:
    total = own.sum() + 1
    return np.asarray(np.log(total / (counts + 1)) / np.log(total))


def _expected_term(draws: int, share: float) -> float:
    """The mean of p·log2(p / share), where p is a binomial count divided by the draws."""
    mean = draws * share
    if share >= 1 or not draws:
        return 0.0
    reach = 12 * np.sqrt(mean) + 30
    counts = np.arange(max(1, int(mean - reach)), min(draws, int(mean + reach)) + 1)
    first = int(counts[0])
    log_first = lgamma(draws + 1) - lgamma(first + 1) - lgamma(draws - first + 1)
    log_ways = log_first + np.append(0, np.log((draws - counts[:-1]) / counts[1:]).cumsum())
    chances = np.exp(log_ways + counts * np.log(share) + (draws - counts) * np.log1p(-share))
    return float(chances @ (counts / draws * np.log2(counts / mean)))

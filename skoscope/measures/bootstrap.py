"""Bootstrap intervals for figures that are functions of sums over documents."""

from functools import lru_cache

import numpy as np

from skoscope.model.arrays import Scores
from skoscope.model.evaluation import Interval

RESAMPLES = 2_000
FEWEST_DOCUMENTS = 10
"""With fewer, resampling says too little about chance, and no interval is given."""

_LOTS = 1_000


def resampled_sums(tallies: Scores, seed: int) -> Scores:
    """The sums over documents (the columns) in each resample, which depends on the seed alone.

    A large corpus is first dealt at random into lots, and the lots are resampled. Their sums vary
    as the documents' do, and the cost no longer grows with documents times resamples.
    """
    documents = tallies.shape[1]
    if documents > _LOTS:
        lots = np.random.default_rng([seed, 1]).permutation(documents) % _LOTS
        tallies = np.array([np.bincount(lots, row) for row in tallies])
    # Not `@`, whose last digits depend on the number of threads that BLAS has.
    return np.asarray(np.einsum("td,rd->tr", tallies, _times_drawn(tallies.shape[1], seed)))


def interval(resampled: Scores) -> Interval:
    """The middle 95% of a figure's values over the resamples."""
    return Interval(*np.quantile(resampled, [0.025, 0.975]).tolist())


@lru_cache(maxsize=1)
def _times_drawn(count: int, seed: int) -> Scores:
    draws = np.random.default_rng(seed).integers(count, size=(RESAMPLES, count))
    draws += np.arange(RESAMPLES)[:, None] * count
    return np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape).astype(np.float64)

"""Logistic regression that starts from given weights, and leaves them as far as examples demand."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from skoscope.indexing.learning.network import chances
from skoscope.model.arrays import Flags, Scores

Features = dict[str, NDArray[Any]]
BIAS = "bias"

_STEPS = 12
_FIRM = 0.25  # the greatest curvature of the log loss


def logits(
    features: Features, known: Flags, wanted: Flags, prior: Mapping[str, float], precision: float
) -> Scores:
    """For all rows, after learning from the known ones. None is judged by its own outcome.

    `precision` is that of a normal prior on the standardised weights. Leaving a row out is
    approximated by one Newton step (Pregibon 1981).
    """
    start = prior_logits(features, prior)
    if not wanted.any() or not (known & ~wanted).any():
        return start
    table = np.column_stack([*features.values(), np.zeros(len(known))]).astype(np.float64)
    table -= table[known].mean(axis=0)
    table /= np.maximum(table[known].std(axis=0), 0.05)
    table[:, -1] = 3  # the bias is freer than the weights
    seen, outcome = table[known], wanted[known]
    weights, stiffness = np.zeros(table.shape[1]), precision * np.eye(table.shape[1])
    for step in range(_STEPS):
        chance = chances(start[known] + seen @ weights)
        curvature = np.maximum(chance * (1 - chance), _FIRM / 3**step)
        hessian = (seen.T * curvature) @ seen + stiffness
        weights += np.linalg.solve(hessian, seen.T @ (outcome - chance) - precision * weights)
    found = start + table @ weights
    leverage = np.einsum("ij,ij->i", seen @ np.linalg.inv(hessian), seen)
    found[known] -= leverage * (outcome - chance) / (1 - leverage * curvature)
    return np.asarray(found)


def prior_logits(features: Features, prior: Mapping[str, float]) -> Scores:
    terms = (weight * features[name] for name, weight in prior.items() if name in features)
    return np.asarray(sum(terms, np.full(len(next(iter(features.values()))), prior[BIAS])))

"""What corrected documents teach the judges: one Newton step of a logistic regression.

Its inputs are the judges' own features and the last hidden layer of the first judge.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from skoscope.indexing.learning.network import Network, chances
from skoscope.model.arrays import Flags, Indexes, Scores

_CANDIDATES = 20
_RIDGE = 100
_DOCUMENTS_AT_ONCE = 500


@dataclass(frozen=True, eq=False)
class Judgement:
    """What the judges say of each text's finalists."""

    places: Indexes
    """In the shortlist."""
    logits: Scores
    features: Scores
    first_judge: Network

    def signals(self) -> Scores:
        return self.first_judge.signals(self.features)


@dataclass(frozen=True, eq=False)
class Lessons:
    """How the judges did on each document's best candidates, before any correction."""

    inputs: Scores
    errors: Scores
    spreads: Scores
    """The standard deviation that each chance implies, or 0 for a candidate that does not count."""

    @classmethod
    def of(cls, judgement: Judgement, right: Flags, used: Flags) -> Self:
        best = np.s_[:, :_CANDIDATES]
        given = chances(judgement.logits[best])
        return cls(
            judgement.signals()[best].astype(np.float16),
            (right[best] - given) * used[best],
            np.sqrt(given * (1 - given)) * used[best],
        )

    @classmethod
    def chosen(cls, parts: Sequence[Self], rows: Indexes) -> Self:
        """These rows of all the parts together."""
        return cls(
            np.concatenate([part.inputs for part in parts])[rows],
            np.concatenate([part.errors for part in parts])[rows],
            np.concatenate([part.spreads for part in parts])[rows],
        )

    def weights(self, trained_on: int) -> Scores:
        """For the inputs. They count as far as these documents outnumber the training ones."""
        count, _, width = self.inputs.shape
        slope, curvature = np.zeros(width), _RIDGE * np.eye(width)
        for start in range(0, count, _DOCUMENTS_AT_ONCE):
            own = slice(start, start + _DOCUMENTS_AT_ONCE)
            inputs = self.inputs[own].reshape(-1, width).astype(np.float32)
            slope += self.errors[own].ravel() @ inputs
            inputs *= self.spreads[own].reshape(-1, 1)
            curvature += inputs.T @ inputs
        step: Scores = np.linalg.solve(curvature, slope) * count / (count + trained_on)
        return step.astype(np.float32)

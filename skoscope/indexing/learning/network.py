"""A small neural network that turns a candidate's features into the chance that it is a subject."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from skoscope.model.arrays import Flags, Scores

_BATCH = 512
_FEWEST_STEPS = 300
_RATE = 0.006
_SAMPLE = 100_000  # examples that give the means and deviations
_FARTHEST = 8.0  # standard deviations


@dataclass(frozen=True, eq=False)
class Network:
    """Two hidden layers. The last row of a layer holds its biases."""

    means: Scores
    scales: Scores
    first: Scores
    second: Scores
    output: Scores

    @classmethod
    def fit(
        cls, features: Scores, wanted: Flags, units: int, passes: int, decay: float, seed: int = 0
    ) -> Self:
        """Minimise the log loss, which makes the output a probability, with Adam.

        `decay` is the precision of a normal prior on the weights.
        """
        random = np.random.default_rng(seed)
        sample = features[:: len(features) // _SAMPLE + 1]
        deviations = sample.std(axis=0, dtype=np.float64)
        scales = (deviations > 1e-5) / np.maximum(deviations, 1e-5)
        sizes = features.shape[1], units, units // 2, 1
        layers = [random.normal(0, a**-0.5, (a + 1, b)).astype("f") for a, b in pairwise(sizes)]
        layers[-1][-1] = np.log((wanted.sum() + 1) / ((~wanted).sum() + 1))
        network = cls(
            sample.mean(axis=0, dtype=np.float64).astype("f"), scales.astype("f"), *layers
        )
        targets = wanted.astype(np.float32)[:, None]

        steps = max(passes * len(features) // _BATCH, _FEWEST_STEPS)
        moments = [np.zeros((2, *layer.shape), np.float32) for layer in layers]
        for step in range(1, steps + 1):
            batch = random.integers(len(features), size=_BATCH)
            slopes = network._slopes(
                network._standard(features.take(batch, axis=0)), targets[batch]
            )
            rate = _RATE * min(1, 2 - 2 * step / steps) * (1 - 0.99**step) ** 0.5
            for layer, slope, (mean, square) in zip(layers, slopes, moments, strict=True):
                slope[:-1] += decay / len(features) * layer[:-1] + 1e-12
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                layer -= rate * mean / (np.sqrt(square) + 1e-7)
                layer[np.abs(layer) < 1e-6] = 0  # subnormal numbers are slow
        return network

    def logits(self, features: Scores) -> Scores:
        """Given documents by candidates by features, it multiplies each document's on their own."""
        return self._activations(self._standard(features))[-1][..., 0]

    def signals(self, features: Scores) -> Scores:
        """The standardised features, the last hidden layer and a 1, for a regression to use."""
        inputs, _, hidden, output = self._activations(self._standard(features))
        return np.concatenate([inputs, hidden, np.ones_like(output)], axis=-1)

    def _standard(self, features: Scores) -> Scores:
        standard = np.subtract(features, self.means, order="C")
        standard *= self.scales
        return np.clip(standard, -_FARTHEST, _FARTHEST, out=standard)

    def _activations(self, inputs: Scores) -> list[Scores]:
        found = [inputs]
        for layer in self.first, self.second, self.output:
            sums = found[-1] @ layer[:-1]
            sums += layer[-1]
            found.append(sums if layer is self.output else np.maximum(sums, 0, out=sums))
        return found

    def _slopes(self, inputs: Scores, targets: Scores) -> list[Scores]:
        *activations, logits = self._activations(inputs)
        error, slopes = (chances(logits) - targets) / len(inputs), []
        for layer in self.output, self.second, self.first:
            below = activations.pop()
            slopes.append(np.vstack([below.T @ error, error.sum(axis=0)]))
            if activations:
                error = np.dot(error, layer[:-1].T) * (below > 0)
        return slopes[::-1]


def chances(logits: Scores) -> Scores:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))

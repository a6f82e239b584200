"""Fitting the weights, so that the chances after the pairs have competed are calibrated."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from benchmarks.alignment.tasks import Task, in_fitting_half
from skoscope.indexing.alignment.assignment import with_rivals
from skoscope.indexing.alignment.matcher import Evidence, Weights, gather_evidence, judge
from skoscope.indexing.alignment.sides import Pairs
from skoscope.indexing.learning.network import chances
from skoscope.indexing.likeness import Encoder
from skoscope.model.arrays import Flags

SET = {"inexact_synonym": -2.0, "definitions": 0.7, "third_vocabulary": 1.0, "documents": 0.8}
"""The tasks have too few examples of these. The last three multiply a log-likelihood ratio."""

_START = {"bias": -8.0, "same_words": 3.0, "explained_words": 7.0}
_PASSES, _STEPS = 4, 7
_PRECISION = 2.0  # of a normal prior on each weight
_HOPELESS = -10.0


@dataclass(frozen=True, eq=False)
class Example:
    task: Task
    evidence: Evidence
    right: Flags
    usable: Flags

    @classmethod
    def of(cls, task: Task, encoder: Encoder | None) -> Self:
        evidence = gather_evidence(task.sides, Pairs.union(), encoder)
        uris, pairs = task.sides.uris, evidence.compared.pairs
        ends = zip(pairs.first.tolist(), pairs.second.tolist(), strict=True)
        right = np.array([(uris[one], uris[other]) in task.right for one, other in ends])
        usable = np.array([not task.halved or in_fitting_half(uri) for uri in uris])
        return cls(task, evidence, right, usable[pairs.first])


def fitted(examples: list[Example], start: Weights = _START) -> dict[str, float]:
    """Newton's method on the log loss, with each pair's rivals held as they are during a step."""
    weights = {**start, **SET}
    for number in range(_PASSES):
        parts = []
        for example in examples:
            judgement = judge(example.evidence, weights)
            features = judgement.features | {"bias": np.ones(len(example.right))}
            live = np.flatnonzero((judgement.logits > _HOPELESS) | example.right)
            table = np.column_stack([each[live] for each in features.values()])
            parts.append((example, live, table))
        current = np.array([weights.get(name, 0.0) for name in features])
        free = np.array([name not in SET for name in features])
        for step in range(_STEPS):
            slope, curve = -_PRECISION * current, _PRECISION * np.eye(len(current))
            for example, live, table in parts:
                pairs = example.evidence.compared.pairs.take(live)
                chance = chances(with_rivals(pairs, table @ current))
                counts = example.task.weight * example.usable[live]
                slope += table.T @ (counts * (example.right[live] - chance))
                curve += (table.T * (counts * chance * (1 - chance))) @ table
            stride = 0.4 if number == 0 and step < _STEPS // 2 else 0.9
            current[free] += stride * np.linalg.solve(curve[free][:, free], slope[free])
        weights = dict(zip(features, current.round(2).tolist(), strict=True))
    return weights


def weights_module(plain: Weights, embedded: Weights) -> str:
    """The text of skoscope/indexing/alignment/weights.py."""
    rows = "".join(
        f'    "{name}": ({plain.get(name, 0.0) + 0.0}, {weight + 0.0}),\n'
        for name, weight in embedded.items()
    )
    return (
        '"""What each feature adds to a pair\'s logit: without embeddings, and with them.\n\n'
        'Printed by `python -m benchmarks.alignment weights`.\n"""\n\n'
        f"_WEIGHTS = {{\n{rows}}}\n\n"
        "WITHOUT_EMBEDDINGS = {name: both[0] for name, both in _WEIGHTS.items()}\n"
        "WITH_EMBEDDINGS = {name: both[1] for name, both in _WEIGHTS.items()}\n"
    )

"""How unsure a model is about a document, from the chances that it gave the concepts."""

import numpy as np

from skoscope.model.arrays import Indexes, Scores, owners


def uncertainty(offsets: Indexes, scores: Scores) -> Scores:
    """For each row of falling scores, 1 minus the F1 that they promise where they are best cut.

    A document without suggestions gets 1.
    """
    rows, promised = owners(offsets), np.zeros(len(offsets) - 1)
    sums = np.append(0, np.cumsum(scores, dtype=np.float64))
    right = sums[1:] - sums[offsets[rows]]
    taken = np.arange(1, len(rows) + 1) - offsets[rows]
    np.maximum.at(promised, rows, 2 * right / (taken + np.diff(sums[offsets])[rows].clip(1)))
    return (1 - promised).clip(0, 1).astype(np.float32)

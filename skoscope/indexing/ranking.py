"""From matches to each document's concepts, the best first."""

from dataclasses import dataclass

import numpy as np

from skoscope.indexing.matching import Columns, Matches
from skoscope.indexing.wordings import Variant
from skoscope.model.annotations import Annotations, Spans
from skoscope.model.arrays import Indexes, Rows, Scores, offsets_of, pair_keys, run_starts
from skoscope.model.hierarchy import Hierarchy

_BY_KIND = np.array([1.0, 0.9, 0.9, 1.0])  # preferred, alternative, hidden, hint
_BY_FIDELITY = np.array([1.0, 0.7, 0.4, 0.4, 0.25, 0.6, 1.2])
_UNQUALIFIED = 0.35
_USUAL_WORD = 8  # characters
_HALF_SCORE = 2.0


@dataclass(frozen=True, eq=False)
class Evidence(Columns):
    """As much of each match as ranking needs."""

    documents: Indexes
    concepts: Indexes
    starts: Indexes
    ends: Indexes
    weights: Scores


def plausibility(matches: Matches) -> Scores:
    """How likely the words mean the concept, to judge by the label alone."""
    unqualified = (matches.variants & Variant.UNQUALIFIED > 0) & ~matches.qualified
    return np.asarray(_BY_KIND[matches.kinds] * np.where(unqualified, _UNQUALIFIED, 1))


def weigh(matches: Matches, hierarchy: Hierarchy) -> Evidence:
    """How much each match says for its concept: near 1 for a plain word that opens a text."""
    length = (matches.ends - matches.starts) / _USUAL_WORD
    # Where compounds are written as one word, a long word says as much as several.
    compound = np.logical_and(matches.compounding, matches.words == 1)
    parts = np.where(compound, np.maximum(length, 1), matches.words)
    weights: Scores = (
        plausibility(matches)
        * _BY_FIDELITY[matches.fidelity]
        * parts**0.55
        * length**0.25
        * (1 + matches.positions / 7) ** -0.7
        * (1 + hierarchy.children.lengths[matches.concepts]) ** -0.15
        * (1 + hierarchy.depth[matches.concepts]) ** 0.5
        / matches.homonyms
    )
    return Evidence(matches.documents, matches.concepts, matches.starts, matches.ends, weights)


def rank(matches: Evidence, documents: int) -> Annotations:
    """Add up the weights of each concept's matches. A sum w scores w / (w + 2)."""
    pairs = pair_keys(matches.documents, matches.concepts)
    order = np.argsort(pairs, kind="stable")
    starts = np.flatnonzero(run_starts(pairs[order]))
    spans = Spans(np.append(starts, len(order)), matches.starts[order], matches.ends[order])
    evidence = np.add.reduceat(matches.weights[order], starts)
    earliest = order[starts]
    owner = matches.documents[earliest]
    best = np.lexsort((earliest, -evidence, owner))
    return Annotations(
        Rows(
            offsets_of(np.bincount(owner, minlength=documents)),
            matches.concepts[earliest[best]].astype(np.int32),
        ),
        (evidence / (evidence + _HALF_SCORE))[best].astype(np.float32),
        np.diff(spans.offsets)[best].astype(np.int32),
        spans.take(best),
    )

"""Whether a missing term is really a new concept, by the labels and by its documents' subjects."""

from dataclasses import dataclass

import numpy as np

from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.indexing.terminology.kinship import Kin
from skoscope.model.arrays import Indexes, Rows

_LIFT = 5  # times the subject's share among all documents
_FEWEST = 3  # documents
_HALF, _MOST = 0.5, 0.6
_COVERED, _DERIVED, _SHORT_NAME, _SHORTENED, _COMBINED = 0.5, 0.6, 0.6, 0.85, 0.6


@dataclass(frozen=True)
class Doubt:
    weight: float
    """What is left of the term's sureness."""
    concept: int
    sentence: str
    """With a place for the concept's name."""


def doubt(
    corpus: MatchedCorpus, subjects: Rows, documents: Indexes, kin: Kin, is_name: bool
) -> Doubt | None:
    """The strongest sign that the thesaurus can already say what the term says."""
    size = len(corpus.hierarchy)
    assigned = subjects.take(documents)
    shared = np.bincount(assigned.values, minlength=size)
    uses = np.bincount(subjects.values, minlength=size)
    unnamed = assigned.values[~np.isin(assigned.keys, corpus.found.take(documents).keys)]
    instead = np.bincount(unnamed, minlength=size)
    likely = (shared >= _FEWEST) & (shared * len(subjects) >= _LIFT * uses * len(documents))
    stands_in = (instead >= _FEWEST) & (instead >= _HALF * np.minimum(uses, len(documents)))
    stands_in &= instead >= len(documents) / _LIFT
    coincides = shared >= _MOST * np.maximum(uses, len(documents))
    if (covering := np.flatnonzero(likely & (stands_in | coincides))).size:
        concept = int(covering[shared[covering].argmax()])
        return Doubt(_COVERED, concept, "Your cataloguers use {} for such documents.")

    def commonest(concepts: frozenset[int]) -> int:
        return max(sorted(concepts), key=lambda each: (shared[each], len(corpus.by_concept[each])))

    if kin.derived:
        return Doubt(_DERIVED, commonest(kin.derived), "Check that it is not the same as {}.")
    if kin.heads and kin.modifiers:
        parts = [commonest(kin.modifiers), commonest(kin.heads)]
        if (shared[parts] >= _MOST * len(documents)).all():
            return Doubt(_COMBINED, parts[0], "Your cataloguers say it by adding {} to a subject.")
    if kin.longer:
        weight = _SHORT_NAME if is_name or not kin.heads else _SHORTENED
        return Doubt(weight, commonest(kin.longer), "Check that it is not short for {}.")
    return None

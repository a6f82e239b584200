"""Wordings to block or to add, each with the weights that it would change."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from skoscope.indexing.advice.matched_corpus import MatchedCorpus, Places
from skoscope.indexing.advice.phrases import is_literal
from skoscope.indexing.advice.scoreboard import summed
from skoscope.indexing.matching import Fidelity, Matches
from skoscope.indexing.ranking import weigh
from skoscope.indexing.wordings import RuleKind
from skoscope.model.advice import Kind
from skoscope.model.arrays import Indexes, Scores, pair_keys
from skoscope.model.thesaurus import LabelKind


@dataclass(frozen=True, eq=False)
class Candidate:
    kind: Kind
    concept: int
    wordings: tuple[str, ...]
    """The usual one first."""
    sureness: float
    """From 0 to 1: how likely an editor is to agree."""
    reason: str
    places: Places
    keys: Indexes
    """Each of its documents with the concept, rising."""
    changes: Scores


def removal(
    corpus: MatchedCorpus,
    kind: Kind,
    wordings: tuple[str, ...],
    rows: Indexes,
    sureness: float,
    reason: str,
) -> Candidate:
    """Some matches of one concept, taken away."""
    keys, weights = summed(corpus.keys[rows], corpus.weights[rows])
    concept, places = int(corpus.matches.concepts[rows[0]]), corpus.places_of_matches(rows)
    return Candidate(kind, concept, wordings, sureness, reason, places, keys, -weights)


def addition(
    corpus: MatchedCorpus,
    kind: Kind,
    phrase: int,
    wording: str,
    concept: int,
    sureness: float,
    reason: str,
) -> Candidate:
    """The phrase as a label or a hint, wherever the concept has no literal match already."""
    each = corpus.phrases.occurrences.take(corpus.phrases.rows(phrase))
    rows = corpus.by_concept[concept]
    own = corpus.matches.take(rows)
    starts, own_starts = (pair_keys(side.documents, side.starts) for side in (each, own))
    taken = np.append(own_starts[is_literal(own)], -1)
    displaced = rows[~is_literal(own)]
    displaced = displaced[np.isin(own_starts[~is_literal(own)], starts)]
    spellings, counts = np.unique(each.spellings, return_counts=True)
    each = each.take(taken[np.searchsorted(taken[:-1], starts)] != starts)
    count = len(each.documents)
    known: dict[str, Any] = {
        "documents": each.documents,
        "starts": each.starts,
        "ends": each.ends,
        "positions": each.positions,
        "words": each.words,
        "compounding": np.full(count, corpus.matches.compounding.any()),
        "concepts": np.full(count, concept),
        "kinds": np.full(count, RuleKind.HINT if kind == Kind.HINT else LabelKind.ALTERNATIVE),
        "fidelity": (each.spellings != spellings[counts.argmax()]) * int(Fidelity.LEMMA),
        "places": np.arange(count),
        "qualified": np.zeros(count, np.bool_),
    }
    blank = np.zeros(count, np.int32)
    matches = Matches(*(known.get(field.name, blank) for field in fields(Matches)))
    weights = np.append(weigh(matches, corpus.hierarchy).weights, -corpus.weights[displaced])
    keys = np.append(pair_keys(matches.documents, matches.concepts), corpus.keys[displaced])
    places = corpus.places_of_phrase(phrase)
    return Candidate(kind, concept, (wording,), sureness, reason, places, *summed(keys, weights))

"""Wordings to block or to add, each with the weights that it would change."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from skoscope.indexing.advice.matched_corpus import MatchedCorpus, Places
from skoscope.indexing.advice.phrases import FEWEST_DOCUMENTS, is_literal, quoted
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
    wording: str
    places: Places
    keys: Indexes
    """Each of its documents with the concept, rising."""
    changes: Scores
    notable: bool = False
    """Worth a look even without a gain: it is always wrong, or it could name the concept."""

    def overlaps(self, other: "Candidate") -> bool:
        """Whether two candidates for one concept are about the same words somewhere."""
        return any(
            np.isin(
                pair_keys(self.places.documents, ours), pair_keys(other.places.documents, theirs)
            ).any()
            for ours, theirs in (
                (self.places.starts, other.places.starts),
                (self.places.ends, other.places.ends),
            )
        )


def blocks(corpus: MatchedCorpus, concept: int) -> Iterator[Candidate]:
    """One for each of the concept's labels that matches, then one for each other spelling."""
    rows = corpus.by_concept[concept]
    rows = rows[corpus.matches.kinds[rows] != RuleKind.HINT]
    found = corpus.matches.take(rows)
    labels = {label.casefold() for label in corpus.labels(concept)}
    by_label, by_spelling = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    names = corpus.thesaurus.labels["text"].take(found.labels).to_pylist()
    spellings = quoted(corpus.texts, found.documents, found.starts, found.ends)
    for row, name, spelling in zip(rows.tolist(), names, spellings, strict=True):
        by_label[name].append(row)
        if spelling.casefold() not in labels:
            by_spelling[spelling.lower()].append(row)
    for wording, chosen in (by_label | by_spelling).items():
        if len(chosen) >= FEWEST_DOCUMENTS:
            keys, weights = summed(corpus.keys[chosen], corpus.weights[chosen])
            places = corpus.places_of_matches(np.array(chosen))
            yield Candidate(Kind.BLOCK, concept, wording, places, keys, -weights)


def addition(
    corpus: MatchedCorpus, kind: Kind, phrase: int, wording: str, concept: int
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
    return Candidate(
        kind,
        concept,
        wording,
        Places(each.documents, each.starts, each.ends),
        *summed(keys, weights),
    )

"""Whether a phrase names a concept, learnt from the alternative labels that the corpus has."""

from dataclasses import dataclass

import numpy as np

from skoscope.indexing.learning.network import chances
from skoscope.indexing.matching import Columns
from skoscope.indexing.terminology.label_words import NONE, LabelWords
from skoscope.indexing.terminology.logistic import BIAS, logits
from skoscope.indexing.terminology.pair_features import Pairing
from skoscope.model.arrays import Flags, Indexes, Scores, run_starts

_PRECISION = 3.0
_FEWEST_EXAMPLES = 10
_IF_BROADER = 0.55  # a label without one of its words is seldom a safe name
_PRIOR = {
    BIAS: -5.5,
    "letters": 2.0,
    "letters, lead": 2.0,
    "meaning, high": 10.0,
    "meaning, lead": 4.0,
    "akin words": 2.0,
    "initials": 2.0,
    "initials, topic": 5.0,
    "exchanges": 1.0,
    "topic": 1.0,
    "precision": 3.0,
    "precision and recall": 3.0,
}
"""What holds for any thesaurus. It decides for one that has hardly any alternative labels."""


@dataclass(frozen=True, eq=False)
class Namesakes(Columns):
    """For some of the phrases, the concept that each most likely names."""

    phrases: Indexes
    concepts: Indexes
    chances: Scores
    """That it names the concept, if it is a term."""
    labels: Indexes
    """The concept's label that is most like it."""
    assigned: Scores
    """Its documents that have the concept as a manual subject."""
    overlap: Scores
    """From 0 to 1: how far its documents and that subject's are the same."""
    derived: Flags
    """It is one word that begins as a label does, and so may mean something else: "Banking"."""
    akin: Flags
    """Its several words begin as those of a label do: "Optimal tax" and "Optimal taxation"."""
    initials: Flags
    exchanged: Flags
    """It differs from a label by words that other concepts' synonyms exchange."""


def namesakes(words: LabelWords, pairing: Pairing, topics: Scores) -> Namesakes:
    """A phrase that only adds words to a label names something narrower, and is no synonym."""
    features, phrases = pairing.features(topics), pairing.phrases[pairing.places]
    own = words.phrase_concepts[phrases]
    wanted = own == pairing.concepts
    known = (own != NONE) & (wanted.sum() >= _FEWEST_EXAMPLES)
    odds = np.exp(logits(features, known, wanted & known, _PRIOR, _PRECISION).clip(-30, 30))
    # It names one concept at most.
    rivals = np.bincount(pairing.places, odds)[pairing.places] - odds
    chance = chances(np.log(odds) - np.log1p(rivals)) * (features["narrower"] == 0)
    chance *= np.where(features["broader"], _IF_BROADER, 1)
    chance *= ~_narrows_a_synonym(words, phrases, pairing.concepts, chance)
    order = np.lexsort((-chance, phrases))
    overlap = features.get("precision and recall", np.zeros(len(phrases)))
    columns = pairing.concepts, chance, pairing.closest_labels, pairing.assigned, overlap
    flags = (features[name] > 0 for name in ("akin word", "akin words", "initials", "exchanged"))
    pairs = Namesakes(phrases, *columns, *flags)
    return pairs.take(order[run_starts(phrases[order])])


def _narrows_a_synonym(
    words: LabelWords, phrases: Indexes, concepts: Indexes, chance: Scores
) -> Flags:
    """As "German service sector" does where "service sector" likely names the same concept."""
    tokens, keys = words.phrase_tokens, words.phrase_keys[phrases]
    outermost = tokens.offsets[phrases + 1] - 1 if words.head_first else tokens.offsets[phrases]
    shorter = keys - words.codes(tokens.values[outermost])
    likely = (keys ^ concepts)[chance > 0.5]
    return np.asarray(np.isin(shorter ^ concepts, likely) & (shorter != keys))

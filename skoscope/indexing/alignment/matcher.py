"""How likely each candidate pair is the same concept."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from skoscope.indexing.alignment import context
from skoscope.indexing.alignment.assignment import with_rivals
from skoscope.indexing.alignment.comparison import Compared, compare_names
from skoscope.indexing.alignment.context import Levels, SharedDocuments, ThirdVocabularies
from skoscope.indexing.alignment.name_pairs import Features
from skoscope.indexing.alignment.sides import Pairs, Sides, best_places
from skoscope.indexing.learning.network import chances
from skoscope.indexing.likeness import Encoder
from skoscope.model.arrays import Flags, Indexes, Scores
from skoscope.model.progress import Progress, silent

Weights = Mapping[str, float]

_ROUNDS = 2  # in which the neighbours' matches are looked at
_SURE = 0.7
_UNLIKELY = -7.0  # a logit that no neighbours can raise to a match
_VOUCHED_FOR = -2.5  # the most that unlike names count against mappings or documents in common
_BANDS = (0.4, 0.55, 0.7, 0.8, 0.9, 0.999)
_DEPENDING_ON_LANGUAGE = (
    "same_words", "explained_words", "unexplained", "known_words_differ", "one_within_other",
    "letters", "preferred_letters", "one_synonym", "meaning", "best_meaning", "preferred_meaning",
    "nearly_same_meaning", "crowding", "lesser_crowding",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Evidence:
    """What is known of the candidates before any is judged."""

    sides: Sides
    compared: Compared
    third: ThirdVocabularies
    documents: SharedDocuments
    levels: Levels


@dataclass(frozen=True, eq=False)
class Judgement:
    features: Features
    levels: Levels
    logits: Scores
    """Of each pair by itself."""
    chances: Scores
    """After the pairs have competed."""


def gather_evidence(
    sides: Sides, known: Pairs, encoder: Encoder | None = None, progress: Progress = silent
) -> Evidence:
    """The `known` pairs are among the candidates."""
    third, documents = ThirdVocabularies(sides), SharedDocuments.of(sides)
    more = Pairs.union(known, third.pairs, documents.candidates(sides.split))
    compared = compare_names(sides, more, encoder, progress)
    names, pairs = compared.names, compared.pairs
    language = names.codes[np.bincount(names.languages, names.shared, 1).argmax()]
    levels = {
        "definitions": context.definition_levels(sides, pairs, language),
        "third_vocabulary": third.levels(pairs),
        "documents": documents.levels(pairs),
    }
    return Evidence(sides, compared, third, documents, levels)


def judge(evidence: Evidence, weights: Weights, settled: Scores | float = 0) -> Judgement:
    """`settled` is added to the logits, for the pairs on which somebody has decided."""
    sides, pairs = evidence.sides, evidence.compared.pairs
    features = _name_features(evidence)
    by_names = _logits(features, weights)
    vouched = (evidence.levels["third_vocabulary"] >= 1) | (evidence.levels["documents"] >= 3)
    by_names = np.where(vouched, np.maximum(by_names, _VOUCHED_FOR), by_names) + settled
    none = np.zeros(len(pairs), bool)
    logits = by_names + _logits(context.log_ratios(evidence.levels, none, none), weights, bias=0)
    for _ in range(_ROUNDS):
        chance = chances(with_rivals(pairs, logits))
        right = chance > _SURE
        wrong = _rivals(pairs, right, by_names, len(sides))
        live = np.flatnonzero((logits > _UNLIKELY) | wrong)
        levels = dict(evidence.levels)
        for name, found in context.neighbour_levels(sides, pairs.take(live), chance[live]).items():
            levels[name] = np.full(len(pairs), context.UNKNOWN)
            levels[name][live] = found
        more = context.log_ratios(levels, right, wrong)
        logits = by_names + _logits(more, weights, bias=0)
    return Judgement(features | more, levels, logits, chances(with_rivals(pairs, logits)))


def _logits(features: Features, weights: Weights, bias: float = 1) -> Scores:
    terms = (weights.get(name, 0) * values for name, values in features.items())
    return np.asarray(sum(terms) + bias * weights["bias"])


def _name_features(evidence: Evidence) -> Features:
    """With the curves and combinations that a sum of weights cannot form by itself."""
    found = dict(evidence.compared.features)
    same, foreign = found["same_words"], found["other_language"]
    synonym = found["one_synonym"] + found["two_synonyms"]
    indirect = synonym + found["one_qualifier"] + found["two_qualifiers"] > 0
    for name in "alike_words", "explained_words", "letters":
        found[f"nearly_all_{name}"] = np.maximum(4 * found[name] - 3, 0)
    found["same_preferred"] = found["same_forms"] * ~indirect
    found["same_synonym"] = same * synonym
    found["short_name"] = found["short_name"] * np.maximum(synonym, foreign)
    found["respelt"] = found["respelt"] * (1 - same) * (1 - found["numbers_differ"])
    found |= _surpluses(evidence, indirect)
    if "meaning" in found:
        found["nearly_same_meaning"] = np.maximum(5 * found["best_meaning"] - 4, 0)
        for name in "meaning", "nearly_same_meaning", "crowding":
            found[f"{name}_of_same_words"] = found[name] * same
    for name in filter(found.__contains__, _DEPENDING_ON_LANGUAGE):
        found[f"{name}_across_languages"] = found[name] * foreign
    return found


def _surpluses(evidence: Evidence, indirect: Flags) -> Features:
    """How much more often names agree in some way than they do by accident, as a logarithm.

    A concept with a sure match has no other, so its further candidates show the rate of accidents.
    This tells a thesaurus whose alternative labels are synonyms from one that lists narrower terms,
    and finds the words that one thesaurus adds as a habit.
    """
    sides, compared = evidence.sides, evidence.compared
    pairs, anchors, features = compared.pairs, compared.anchors, compared.features
    taken = np.zeros(len(sides), int)
    taken[anchors.first] = taken[anchors.second] = 1
    ends = taken[pairs.first] + taken[pairs.second]
    own, theirs = sides.split - len(anchors), len(sides) - sides.split - len(anchors)
    expected = own * theirs / max(len(anchors) * (own + theirs), 1)  # free pairs for each accident

    def surplus(kinds: Indexes, doubt: float) -> Scores:
        free, accidents = (np.bincount(kinds, ends == n)[kinds] - (ends == n) for n in (0, 1))
        doubt *= 1 + expected
        return np.asarray(np.log((free + doubt) / (accidents * expected + doubt)).clip(-2, 2), "f")

    bands = 2 * np.digitize(features["explained_words"], _BANDS) + indirect
    whole = np.append(np.add(*np.split(compared.words.keys, 2)), np.uint64(0))  # with qualifiers
    differences = whole[compared.best.first] - whole[compared.best.second]
    recurring = (differences != 0) & (features["equal_words"] > 0)
    return {
        "surplus": surplus(bands, 3) * (indirect | (features["same_words"] == 0)),
        "recurring_difference": surplus(np.unique(differences, False, True)[1], 0.7) * recurring,
    }


def _rivals(pairs: Pairs, right: Flags, logits: Scores, count: int) -> Flags:
    """For each concept with a sure match, its best other candidate."""
    taken, wrong = np.zeros(count, bool), np.zeros(len(pairs), bool)
    taken[pairs.first[right]] = taken[pairs.second[right]] = True
    for ends in pairs.first, pairs.second:
        others = np.flatnonzero(taken[ends] & ~right)
        wrong[others[best_places(ends[others], logits[others])]] = True
    return wrong

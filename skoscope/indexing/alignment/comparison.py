"""Candidate pairs of concepts, each with what their names say."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein, Postfix, Prefix

from skoscope.indexing.alignment import candidates
from skoscope.indexing.alignment.name_pairs import Features, NameComparer
from skoscope.indexing.alignment.names import Names, names_of
from skoscope.indexing.alignment.sides import Pairs, Sides, best_places, greatest, matrix_of
from skoscope.indexing.alignment.substitutions import substitutions_in
from skoscope.indexing.alignment.words import Words, words_of
from skoscope.indexing.likeness import Encoder, Vectors
from skoscope.indexing.likeness.tfidf import letters_view
from skoscope.model.arrays import Flags, Indexes, Rows, majors, pair_keys
from skoscope.model.ontology import NameKind
from skoscope.model.progress import Progress

_TRUST = np.array([1, 0.93, 0.92, 0.92, 0.7, 0.7])  # in each NameKind, to choose the best names
_LEADING_NAMES = 3  # of each concept, which are compared even where no search found them
_SHORT = 4  # letters, as in an abbreviation


@dataclass(frozen=True, eq=False)
class Compared:
    names: Names
    words: Words
    anchors: Pairs
    pairs: Pairs
    best: Pairs
    """For each pair of concepts, the names that agree best. -1 where one has no name."""
    features: Features


def compare_names(
    sides: Sides, more: Pairs, encoder: Encoder | None, progress: Progress
) -> Compared:
    """`more` are candidates that other evidence has found."""
    progress("Finding similar labels", 0, None)
    names = names_of(sides)
    words = words_of(names.texts + names.qualifiers, np.tile(names.languages, 2), names.codes)
    equal = candidates.equal_names(names, words)
    anchors = candidates.anchors_among(names, equal)
    substitutions = substitutions_in(names, words, anchors)
    letters = letters_view(names.texts).vectors(names.texts)
    found = Pairs.union(
        equal,
        candidates.substituted_names(names, words, substitutions),
        candidates.nearest_rows(letters, *_searched(names))[0],
    )
    parts = [more, found.through(names.concepts), candidates.neighbours_of(sides, anchors)]
    meanings = encoder and _Meanings(sides, names, encoder, progress)
    pairs = Pairs.union(*parts, *([meanings.nearest] if meanings else []))

    progress("Comparing labels", 0, None)
    rank = np.arange(len(names)) - names.groups.offsets[names.concepts]
    named = Pairs.union(found, pairs.members(names.groups.where(rank < _LEADING_NAMES))[1])
    owners = np.searchsorted(pairs.keys, named.through(names.concepts).keys)
    comparer = NameComparer(names, words, substitutions, _surroundings(sides, names, words))
    agreement = comparer.features(named)
    spelling = letters.paired(named.first, letters, named.second)
    spelling *= 1 - 0.4 * agreement["numbers_differ"]
    agreement["letters"] = np.maximum(spelling, agreement["same_forms"])
    best, features = _of_concepts(comparer, named, agreement, owners, len(pairs))
    features["one_is_a_category"] = sides.assignable[pairs.first] != sides.assignable[pairs.second]
    if meanings:
        features |= meanings.features(pairs)
    features = {name: values.astype(np.float32) for name, values in features.items()}
    return Compared(names, words, anchors, pairs, best, features)


def _searched(names: Names) -> list[Indexes]:
    """Each side's names in the shared languages, and all of a concept that has none there."""
    has_shared = np.bincount(names.concepts, names.shared, len(names.groups)) > 0
    wanted = np.flatnonzero(names.shared | names.preferred | ~has_shared[names.concepts])
    return [wanted[wanted < names.split], wanted[wanted >= names.split]]


def _surroundings(sides: Sides, names: Names, words: Words) -> Indexes:
    def stems(wanted: Flags) -> Any:
        rows = words.rows.take(np.arange(len(names)))
        keys = pair_keys(names.concepts[rows.owners], rows.values)[wanted[rows.owners]]
        return matrix_of(Rows.from_keys(keys, len(sides)), max(len(words.stems), 1))

    above = matrix_of(sides.above, len(sides))
    near = above @ stems(names.preferred & names.shared)
    cells = (stems(np.ones(len(names), bool)) + near + above @ near).sorted_indices()
    return Rows(cells.indptr, cells.indices).keys


def _of_concepts(
    comparer: NameComparer, named: Pairs, agreement: Features, owners: Indexes, count: int
) -> tuple[Pairs, Features]:
    """The features of each pair's best names, and what its other names add."""
    names, ends = comparer.names, (named.first, named.second)
    likeness = 0.75 * agreement["explained_words"] + 0.25 * agreement["letters"]
    likeness = np.where(
        agreement["same_words"],
        1.2 + 0.02 * (agreement["same_text"] + agreement["same_forms"]),
        likeness,
    )
    foreign = names.in_other_languages(named)
    trust = _TRUST[names.kinds] * np.where(names.bare, 0.9, 1)
    places = best_places(owners, likeness * trust[ends[0]] * trust[ends[1]] * (1 - 0.05 * foreign))
    best = named.take(places)
    features = {name: values[places] for name, values in agreement.items()}
    features |= _kinds(comparer, best)
    features["other_language"] = foreign[places].astype(np.float32)

    def spread(values: NDArray[Any], missing: int = 0) -> NDArray[Any]:
        full = np.full(count, missing, values.dtype)
        full[owners[places]] = values
        return full

    preferred = names.preferred[named.first] & names.preferred[named.second]
    whole = (agreement["same_words"] > 0) & ~names.bare[named.first] & ~names.bare[named.second]
    keys = np.unique(pair_keys(owners, comparer.words.keys[named.first].astype(np.uint32))[whole])
    features = {name: spread(values) for name, values in features.items()}
    features["preferred_words"] = greatest(owners, agreement["explained_words"] * preferred, count)
    features["preferred_letters"] = greatest(owners, agreement["letters"] * preferred, count)
    closest = np.flatnonzero(preferred)[best_places(owners[preferred], likeness[preferred])]
    for name, values in _ends_in_common(names, named.take(closest)).items():
        features[name] = greatest(owners[closest], values.astype(np.float32), count)
    features["more_equal_names"] = np.log(np.bincount(majors(keys), None, count).clip(1, 4))
    return Pairs(spread(best.first, -1), spread(best.second, -1)), features


def _ends_in_common(names: Names, pairs: Pairs) -> Features:
    """Within a compound too, where synonyms tend to share the part that says what a thing is."""
    texts = [[names.texts[at] for at in end.tolist()] for end in (pairs.first, pairs.second)]
    shorter, longer = np.sort([list(map(len, each)) for each in texts], axis=0)
    found = {}
    for name, scorer in ("beginning", Prefix.similarity), ("ending", Postfix.similarity):
        common = process.cpdist(*texts, scorer=scorer, processor=str.lower)
        differ = common < longer
        found[f"same_{name}"] = differ * (common >= _SHORT) * common / shorter.clip(1)
        found[f"is_{name}_of_other"] = (common >= shorter) & (longer > shorter + 2)
    return found


def _kinds(comparer: NameComparer, best: Pairs) -> Features:
    names, ends = comparer.names, (best.first, best.second)
    lengths = np.array(list(map(len, names.texts)), int)
    synonyms = np.sum([~names.preferred[end] for end in ends], axis=0)
    bare = np.sum([names.bare[end] for end in ends], axis=0)
    supported = np.zeros(len(best))
    for own, other in ends, ends[::-1]:
        qualifiers = comparer.words.rows.take(own + len(names))
        met = comparer.surround(names.concepts[other][qualifiers.owners], qualifiers.values)
        shares = np.bincount(qualifiers.owners, met, len(best)) / qualifiers.lengths.clip(1)
        supported = np.maximum(supported, shares)
    others = [np.log(names.groups.lengths[names.concepts[e]]) * ~names.preferred[e] for e in ends]
    texts = [[names.texts[at] for at in end.tolist()] for end in ends]
    edits = process.cpdist(*texts, scorer=Levenshtein.distance, processor=str.lower, score_cutoff=3)
    begin_alike = process.cpdist(*texts, scorer=Prefix.similarity, processor=str.lower) >= 2
    shorter = np.minimum(*(lengths[end] for end in ends))
    return {
        "respelt": (edits > 0) & (edits <= 2) & begin_alike & (shorter >= 4 * edits + 2),
        "one_synonym": synonyms == 1,
        "two_synonyms": synonyms == 2,
        "synonym_among_many": np.maximum(*others),
        "inexact_synonym": np.maximum(*(names.kinds[end] for end in ends)) >= NameKind.NARROWER,
        "one_qualifier": bare == 1,
        "two_qualifiers": bare == 2,
        "qualifier_fits": supported,
        "short_name": shorter <= _SHORT,
    }


class _Meanings:
    """What an embedding model makes of the concepts' names."""

    def __init__(self, sides: Sides, names: Names, encoder: Encoder, progress: Progress) -> None:
        wanted = np.concatenate(_searched(names))
        wanted = wanted[~names.bare[wanted]]
        self._vectors: Vectors = encoder.vectors([names.texts[at] for at in wanted], progress)
        concepts, preferred = names.concepts[wanted], names.preferred[wanted]
        groups = Rows.from_pairs(concepts, np.arange(len(wanted)), len(sides))
        synonyms = np.bincount(concepts, ~preferred, len(sides))[concepts]
        self._means = self._vectors.mean(groups, np.where(preferred, 1, 1 / (1 + synonyms)))
        rank = np.arange(len(wanted)) - groups.offsets[concepts]
        self._leading = self._vectors.best(groups.where(rank < 2 * _LEADING_NAMES))
        self._preferred = self._vectors.best(groups.where(preferred & (rank < _LEADING_NAMES)))
        progress("Finding labels with a similar meaning", 0, None)
        halves = np.split(np.arange(len(sides)), [sides.split])
        self.nearest, self._crowding = candidates.nearest_rows(self._means, *halves)

    def features(self, pairs: Pairs) -> Features:
        crowding = self._crowding[pairs.first], self._crowding[pairs.second]
        return {
            "meaning": self._means.paired(pairs.first, self._means, pairs.second),
            "best_meaning": self._leading.paired(pairs.first, self._leading, pairs.second),
            "preferred_meaning": self._preferred.paired(pairs.first, self._preferred, pairs.second),
            "crowding": np.maximum(*crowding),
            "lesser_crowding": np.minimum(*crowding),
        }

"""Phrases paired with the concepts that they might name, and what speaks for each pair.

A phrase that is a label is paired as if the thesaurus lacked it, so that it can be learnt from.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np
from scipy.sparse import csr_array

from skoscope.indexing.advice.matched_corpus import Pairs
from skoscope.indexing.likeness import Neighbours, Vectors, View
from skoscope.indexing.terminology.abbreviations import initialisms
from skoscope.indexing.terminology.label_words import NONE, LabelWords, significant
from skoscope.indexing.terminology.logistic import Features
from skoscope.indexing.terminology.phrase_features import topic_sums, unit
from skoscope.indexing.terminology.substitutions import substitutions
from skoscope.model.arrays import (
    Flags,
    Indexes,
    Rows,
    Scores,
    majors,
    minors,
    pair_keys,
    run_starts,
)

_NEAREST_LABELS = 24
_NEAREST_CONCEPTS = 4
_SUBJECTS = 2
_SHARED_START = 5  # letters


class LabelVectors(Protocol):
    """The views, and in each the vectors of the labels in the order of `concept_texts`."""

    @property
    def views(self) -> tuple[View, ...]: ...

    @property
    def vectors(self) -> tuple[Vectors, ...]: ...


class Pairing:
    def __init__(
        self,
        words: LabelWords,
        likeness: LabelVectors,
        phrases: Indexes,
        vectors: Sequence[Vectors],
        subjects: Rows | None,
    ) -> None:
        """`vectors` has those of the phrases for each view."""
        self._words, self._likeness, self._vectors = words, likeness, vectors
        self._corpus, self._subjects, self.phrases = words.corpus, subjects, phrases
        labels = words.phrase_labels[phrases]
        self._lacking = np.where(words.preferred[labels], words.phrase_concepts[phrases], NONE)
        """A preferred label goes with its whole concept: it is an example of a missing concept."""
        self._exchanged = substitutions(words, phrases)
        found = [pair_keys(*self._exchanged[:2]), *map(self._alike, range(len(vectors)))]
        self._initials = pair_keys(*initialisms(words, phrases))
        found.append(self._initials)
        if subjects is not None:
            found.append(self._assigned())
        keys = np.unique(np.concatenate(found))
        left = self._left(majors(keys), minors(keys))
        keys = keys[(left.lengths > 0) & self._corpus.thesaurus.assignable[minors(keys)]]
        self.places, self.concepts = majors(keys), minors(keys)
        """For each pair, its place among the phrases and its concept."""
        self._labels = self._left(self.places, self.concepts)

    def _is_left(self, places: Indexes, labels: Indexes) -> Flags:
        words = self._words
        other = words.keys[labels] != words.phrase_keys[self.phrases[places]]
        return np.asarray(other & (words.concepts[labels] != self._lacking[places]))

    def _left(self, places: Indexes, concepts: Indexes) -> Rows:
        labels = self._words.of_concepts.take(concepts)
        return labels.where(self._is_left(places[labels.owners], labels.values))

    def _alike(self, view: int) -> Indexes:
        """Embeddings are compared with the preferred labels alone, which is much quicker."""
        words, among = self._words, self._likeness.vectors[view]
        rows = np.arange(len(among))
        if self._likeness.views[view].name == "meaning":
            rows = rows[words.preferred]
        places, found, scores = (
            self._vectors[view].nearest(among.take(rows), _NEAREST_LABELS).pairs()
        )
        left = self._is_left(places, rows[found])
        pairs = places[left], words.concepts[rows[found[left]]], scores[left]
        best = Neighbours.of_pairs(*pairs, len(self.phrases), _NEAREST_CONCEPTS)
        return pair_keys(*best.pairs()[:2])

    @cached_property
    def _shared_subjects(self) -> tuple[Pairs, Indexes]:
        """With the number of all documents that have each pair's subject."""
        assert self._subjects is not None
        count, documents = len(self._corpus.hierarchy), self._corpus.phrases.documents
        ours = _matrix(documents.take(self.phrases), len(self._subjects))
        shared = (ours @ _matrix(self._subjects, count)).tocoo()
        uses = np.bincount(self._subjects.values, minlength=count)
        return Pairs(shared.row, shared.col, shared.data), uses[shared.col]

    def _assigned(self) -> Indexes:
        pairs, uses = self._shared_subjects
        dice = pairs.shared / (uses + self._spread[pairs.phrases])
        often = (pairs.shared > 1) & (pairs.concepts != self._lacking[pairs.phrases])
        best = Neighbours.of_pairs(
            pairs.phrases[often], pairs.concepts[often], dice[often], len(self.phrases), _SUBJECTS
        )
        return pair_keys(*best.pairs()[:2])

    @cached_property
    def _spread(self) -> Indexes:
        return self._corpus.phrases.documents.lengths[self.phrases]

    def features(self, topics: Scores) -> Features:
        found = self._by_likeness() | self._by_words() | self._by_context(topics)
        return found | self._by_subjects() if self._subjects is not None else found

    @cached_property
    def _label_likeness(self) -> list[Scores]:
        places, labels = self.places[self._labels.owners], self._labels.values
        views = zip(self._vectors, self._likeness.vectors, strict=True)
        return [ours.paired(places, theirs, labels) for ours, theirs in views]

    @cached_property
    def closest_labels(self) -> Indexes:
        """For each pair, the concept's label that is most like the phrase."""
        order = np.lexsort((-np.sum(self._label_likeness, axis=0), self._labels.owners))
        return self._labels.values[order[self._labels.offsets[:-1]]]

    def _by_likeness(self) -> Features:
        found, starts = Features(), self._labels.offsets[:-1]
        for view, scores in zip(self._likeness.views, self._label_likeness, strict=True):
            best = np.maximum.reduceat(scores, starts)
            found |= {
                view.name: best,
                f"{view.name}, high": np.maximum(best - 0.75, 0),
                f"{view.name}, mean": np.add.reduceat(scores, starts) / self._labels.lengths,
                f"{view.name}, lead": self._lead(best),
            }
        return found

    def _lead(self, values: Scores) -> Scores:
        """Over the best of the phrase's other pairs."""
        best = Neighbours.of_pairs(self.places, self.concepts, values, len(self.phrases), 2)
        is_best = best.rows[self.places, 0] == self.concepts
        return np.asarray(values - best.scores[self.places, is_best.astype(int)])

    def _by_words(self) -> Features:
        words, labels, tokens = self._words, self._labels, self._corpus.phrases.tokens
        ours = words.phrase_tokens.take(self.phrases[self.places])
        ours = ours.where(significant(tokens.take(ours.values)))
        content = words.tokens.take(significant(words.tokens))
        starts = np.unique([w[:_SHARED_START] for w in words.vocabulary], return_inverse=True)[1]
        theirs = Rows.from_pairs(content.documents, content.lemmas, len(words.texts))
        theirs = theirs.take(labels.values)
        pairs = labels.owners[theirs.owners]

        def shared(numbers: Indexes) -> Scores:
            """For each label of each pair, how many of its words the phrase has."""
            own = pair_keys(ours.owners, numbers[tokens.lemmas[ours.values]])
            met = np.isin(pair_keys(pairs, numbers[theirs.values]), own)
            return np.bincount(theirs.owners, met, len(theirs)).astype(float)

        def best(values: Scores | Flags) -> Scores:
            return np.maximum.reduceat(values.astype(float), labels.offsets[:-1])

        same, akin = shared(np.arange(len(starts))), shared(starts)
        length, other = ours.lengths[labels.owners], theirs.lengths
        known = np.isin(
            pair_keys(ours.owners, tokens.lemmas[ours.values]), pair_keys(pairs, theirs.values)
        )
        covered = np.bincount(ours.owners, known, len(ours)) / np.maximum(ours.lengths, 1)
        places, concepts, support = self._exchanged
        exchanges = self._at(pair_keys(places, concepts), support)
        children = self._corpus.hierarchy.hyponyms[self.concepts]
        return {
            "one word": ours.lengths == 1,
            "narrower": best((same == other) & (length > other)),
            "broader": best((same == length) & (length < other)),
            "one word differs": best((same == length - 1) & (length == other) & (length > 1)),
            "akin words": best((akin == length) & (length == other) & (length > 1)),
            "akin word": best((akin == 1) & (length == 1) & (other == 1)),
            "words in labels": covered,
            "all words in labels": (covered == 1) & (ours.lengths > 1),
            "initials": self.by_initials,
            "exchanged": exchanges > 0,
            "exchanges": np.log1p(exchanges),
            "labels": np.log(labels.lengths),
            "hyponyms": np.log1p(children),
        }

    @cached_property
    def by_initials(self) -> Flags:
        return np.isin(pair_keys(self.places, self.concepts), self._initials)

    def _at(self, keys: Indexes, values: Scores | Indexes) -> Scores:
        """For each pair, the greatest of the values that have its key, or else 0."""
        own = pair_keys(self.places, self.concepts)
        found, met = np.zeros(len(own)), np.isin(keys, own)
        np.maximum.at(found, np.searchsorted(own, keys[met]), values[met])
        return found

    def _by_context(self, topics: Scores) -> Features:
        """Compares the phrase's documents with those of the concept's commonest other label."""
        words, documents = self._words, self._corpus.phrases.documents
        labelled = np.flatnonzero(words.phrase_concepts != NONE)
        labelled = labelled[np.argsort(-documents.lengths[labelled], kind="stable")]
        options = Rows.from_pairs(words.phrase_concepts[labelled], labelled, len(words.of_concepts))
        options, phrases = options.take(self.concepts), self.phrases[self.places]
        left = words.phrase_keys[options.values] != words.phrase_keys[phrases[options.owners]]
        options = options.where(left)
        used = options.lengths > 0
        ours, theirs = phrases[used], options.values[run_starts(options.owners)]
        matrix, centres = _matrix(documents, len(topics)), unit(topic_sums(documents, topics))
        together, topic, uses = np.zeros((3, len(used)))
        together[used] = matrix[ours].multiply(matrix[theirs]).sum(axis=1)
        topic[used] = np.einsum("ij,ij->i", centres[ours], centres[theirs])
        uses[used] = documents.lengths[theirs]
        spread = self._spread[self.places]
        return {
            "used": used,
            "uses": np.log1p(uses),
            "documents": np.log(spread),
            "together": together / (spread + 1),
            "ever together": together > 0,
            "topic": topic,
            "initials, topic": topic * self.by_initials,
            "topic, lead": self._lead(topic),
        }

    @cached_property
    def assigned(self) -> Scores:
        """For each pair, how many of the phrase's documents have the concept as a subject."""
        if self._subjects is None:
            return np.zeros(len(self.places))
        pairs, _ = self._shared_subjects
        return self._at(pair_keys(pairs.phrases, pairs.concepts), pairs.shared)

    def _by_subjects(self) -> Features:
        pairs, counts = self._shared_subjects
        uses = self._at(pair_keys(pairs.phrases, pairs.concepts), counts)
        precision = self.assigned / (self._spread[self.places] + 1)
        recall = self.assigned / (uses + 1)
        both = np.sqrt(precision * recall)
        return {
            "subject": self.assigned > 0,
            "precision": precision,
            "recall": recall,
            "precision and recall": both,
            "subject, lead": self._lead(both),
        }


def _matrix(rows: Rows, columns: int) -> csr_array:
    ones = np.ones(len(rows.values), np.int32)
    return csr_array((ones, rows.values, rows.offsets), shape=(len(rows), columns))

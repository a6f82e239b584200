"""Concepts and new labels in the forms in which placement compares them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from skoscope.indexing.likeness import Encoder, Vectors, View, concept_texts, views_of
from skoscope.indexing.likeness.vectors import DenseVectors
from skoscope.indexing.placement.phrases import Phrase, PhraseReader
from skoscope.model.arrays import Flags, Indexes, Rows
from skoscope.model.progress import Progress, silent
from skoscope.model.thesaurus import Thesaurus

_LONGEST_DEFINITION = 400  # characters
_SHRINKAGE = 0.3
_DEFINITION_BESIDE_LABEL = 0.7


@dataclass(frozen=True, eq=False)
class Comparison:
    """One way of comparing a query with the concepts."""

    view: View
    concepts: Vectors
    weight: float
    """What it counts for in finding a query's neighbours."""
    reads_definition: bool = False
    explains: bool = True
    """Whether it is also asked which neighbours add up to the query."""


@dataclass(frozen=True, eq=False)
class Queries:
    """What is to be placed."""

    phrases: list[Phrase]
    vectors: list[Vectors]
    """One for each comparison."""
    cues: list[Any]

    def __len__(self) -> int:
        return len(self.phrases)

    def take(self, rows: Indexes) -> Self:
        return type(self)(
            [self.phrases[row] for row in rows.tolist()],
            [each.take(rows) for each in self.vectors],
            [each[rows] for each in self.cues],
        )


class Descriptions:
    """A thesaurus's concepts by their labels in one language and, if asked, their definitions."""

    def __init__(
        self,
        thesaurus: Thesaurus,
        language: str,
        encoder: Encoder | None,
        *,
        definitions: bool,
        progress: Progress = silent,
    ) -> None:
        labels = concept_texts(thesaurus, language)
        self.has_definitions = definitions
        self._names = _firsts(labels.texts, labels.groups)
        self._definitions = [""] * len(thesaurus)
        self.complete: Flags = labels.groups.lengths > 0
        """The concepts that have all that a query has."""
        self.comparisons = [
            Comparison(view, blended(view.vectors(labels.texts), labels.groups), 0.5)
            for view in views_of(labels.texts, language)
        ]
        if encoder:
            self.comparisons += _by_meaning(encoder, self._names, progress, 2, False)
        if definitions:
            notes = concept_texts(thesaurus, language, "definitions")
            self._definitions = _firsts(notes.texts, notes.groups)
            self.complete &= notes.groups.lengths > 0
            self.comparisons += self._by_definitions(language, encoder, progress)
        self.reader = PhraseReader(labels, language)
        self.phrases = self.reader.read(self._names, self._definitions)
        self.cues = self.reader.cues(self.phrases)

    def _by_definitions(
        self, language: str, encoder: Encoder | None, progress: Progress
    ) -> list[Comparison]:
        texts = _joined(self._names, self._definitions)
        words = views_of(texts, language)[0]
        found = [Comparison(words, words.vectors(texts), 1.5, reads_definition=True)]
        if encoder:
            found += _by_meaning(encoder, texts, progress, 3, True)
        return found + [
            Comparison(each.view, each.concepts, 0.5, reads_definition=True, explains=False)
            for each in self.comparisons
            if each.view.name in ("words", "meaning")
        ]

    def queries(self, labels: Sequence[str], definitions: Sequence[str]) -> Queries:
        texts = _joined(labels, definitions)
        vectors = [
            each.view.vectors(texts if each.reads_definition else labels)
            for each in self.comparisons
        ]
        if any(definitions) and not self.has_definitions:  # each then counts as a second label
            vectors = [
                own.unit(own.matrix + _DEFINITION_BESIDE_LABEL * each.view.vectors(texts).matrix)
                for own, each in zip(vectors, self.comparisons, strict=True)
            ]
        phrases = self.reader.read(labels, definitions)
        return Queries(phrases, vectors, self.reader.cues(phrases))

    def as_queries(self, concepts: Indexes) -> Queries:
        """Concepts as if they were new: with one label, and no synonyms."""
        rows = concepts.tolist()
        return self.queries([self._names[n] for n in rows], [self._definitions[n] for n in rows])


class _Whitened:
    """Embeddings in which what all concepts of this thesaurus share counts little."""

    name = "whitened"

    def __init__(self, encoder: Encoder, concepts: Vectors) -> None:
        self._encoder = encoder
        self._mean = concepts.matrix.mean(axis=0)
        centred = concepts.matrix - self._mean
        spreads, axes = np.linalg.eigh(centred.T @ centred)
        floor = _SHRINKAGE * spreads.mean() + 1e-3
        self._axes = (axes / np.sqrt(spreads + floor)).astype(np.float32)

    def vectors(self, texts: Sequence[str], progress: Progress = silent) -> Vectors:
        return self.of(self._encoder.vectors(texts, progress))

    def of(self, plain: Vectors) -> Vectors:
        filled = plain.matrix.any(axis=1, keepdims=True)
        return DenseVectors.unit((plain.matrix - self._mean) @ self._axes * filled)


def _by_meaning(
    encoder: Encoder, texts: list[str], progress: Progress, weight: float, reads_definition: bool
) -> list[Comparison]:
    plain = encoder.vectors(texts, progress)
    view = _Whitened(encoder, plain)
    return [
        Comparison(encoder, plain, 0.8 * weight, reads_definition, explains=False),
        Comparison(view, view.of(plain), 0.2 * weight, reads_definition),
    ]


def blended(labels: Vectors, groups: Rows) -> Vectors:
    """A concept's first label counts about as much as all its others together."""
    first = np.arange(len(groups.values)) == groups.offsets[groups.owners]
    return labels.mean(groups, np.where(first, 1, 1 / groups.lengths[groups.owners]))


def _firsts(texts: list[str], groups: Rows) -> list[str]:
    starts, lengths = groups.offsets[:-1].tolist(), groups.lengths.tolist()
    return [texts[groups.values[at]] if n else "" for at, n in zip(starts, lengths, strict=True)]


def _joined(labels: Sequence[str], definitions: Sequence[str]) -> list[str]:
    return [
        f"{label}: {text[:_LONGEST_DEFINITION]}" if text else label
        for label, text in zip(labels, definitions, strict=True)
    ]

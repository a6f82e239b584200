"""Concepts and new labels in the forms in which placement compares them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from skoscope.indexing.likeness import Encoder, Vectors, concept_texts, views_of
from skoscope.indexing.placement.phrases import Phrase, PhraseReader
from skoscope.model.arrays import Flags, Indexes, Rows
from skoscope.model.progress import Progress, silent
from skoscope.model.thesaurus import Thesaurus

_LONGEST_DEFINITION = 400  # characters


@dataclass(frozen=True, eq=False)
class Queries:
    """What is to be placed."""

    phrases: list[Phrase]
    vectors: list[Vectors]
    """One for each of `Descriptions.vectors`."""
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
        self.names = _firsts(labels.texts, labels.groups)
        self.named: Flags = labels.groups.lengths > 0
        self.reader = PhraseReader(labels, language)
        self._encoder = encoder
        self._label_views = views_of(labels.texts, language)
        self.vectors = [
            _blend(view.vectors(labels.texts), labels.groups) for view in self._label_views
        ]
        self.weights = [0.5, 0.5]
        """What each view counts for in finding candidates."""
        if encoder:
            self.vectors.append(encoder.vectors(self.names, progress))
            self.weights.append(2.0)
        self.definitions = [""] * len(thesaurus)
        self._text_view = None
        if definitions:
            notes = concept_texts(thesaurus, language, "definitions")
            self.definitions = _firsts(notes.texts, notes.groups)
            texts = _joined(self.names, self.definitions)
            self._text_view = views_of(texts, language)[0]
            self.vectors += [self._text_view.vectors(texts), self.vectors[0]]
            self.weights += [1.5, 0.5]
            if encoder:
                self.vectors += [encoder.vectors(texts, progress), self.vectors[2]]
                self.weights += [3.0, 0.5]
        self.has_definitions = definitions
        self.complete: Flags = (
            np.array(list(map(bool, self.definitions if definitions else self.names)), bool)
            & self.named
        )
        """The concepts that have all that a query has."""
        self.phrases = self.reader.read(self.names, self.definitions)
        self.cues = self.reader.cues(self.phrases)
        self.words = np.array([len(phrase.label) for phrase in self.phrases])

    def queries(self, labels: Sequence[str], definitions: Sequence[str]) -> Queries:
        vectors = [view.vectors(labels) for view in self._label_views]
        if self._encoder:
            vectors.append(self._encoder.vectors(labels))
        if self._text_view:
            texts = _joined(labels, definitions)
            vectors += [self._text_view.vectors(texts), self._label_views[0].vectors(texts)]
            if self._encoder:
                vectors += [self._encoder.vectors(texts)] * 2
        phrases = self.reader.read(labels, definitions)
        return Queries(phrases, vectors, self.reader.cues(phrases))

    def as_queries(self, concepts: Indexes) -> Queries:
        """Concepts as if they were new: with one label, and no synonyms."""
        rows = concepts.tolist()
        return self.queries([self.names[n] for n in rows], [self.definitions[n] for n in rows])


def _firsts(texts: list[str], groups: Rows) -> list[str]:
    starts, lengths = groups.offsets[:-1].tolist(), groups.lengths.tolist()
    return [texts[groups.values[at]] if n else "" for at, n in zip(starts, lengths, strict=True)]


def _blend(labels: Vectors, groups: Rows) -> Vectors:
    """A concept's preferred label counts as much as all its synonyms together."""
    first = np.arange(len(groups.values)) == groups.offsets[groups.owners]
    return labels.mean(groups, np.where(first, 1, 1 / groups.lengths[groups.owners]))


def _joined(labels: Sequence[str], definitions: Sequence[str]) -> list[str]:
    return [
        f"{label}: {text[:_LONGEST_DEFINITION]}" if text else label
        for label, text in zip(labels, definitions, strict=True)
    ]

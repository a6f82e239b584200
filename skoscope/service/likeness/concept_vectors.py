"""The vectors of a revision's labels and definitions."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from skoscope.model.progress import Progress, silent
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision

if TYPE_CHECKING:
    from skoscope.indexing.likeness import BestOf, ConceptTexts, Encoder, TextKind, Vectors, View


@dataclass(frozen=True, eq=False)
class ConceptVectors:
    """Each tuple has one entry for each view."""

    texts: "ConceptTexts"
    views: tuple["View", ...]
    vectors: tuple["Vectors", ...]
    """A row for each text."""

    @cached_property
    def best(self) -> tuple["BestOf", ...]:
        """A row for each concept, which is as alike as its most alike text."""
        return tuple(each.best(self.texts.groups) for each in self.vectors)

    @cached_property
    def mean(self) -> tuple["Vectors", ...]:
        """A row for each concept: the mean of its texts."""
        return tuple(each.mean(self.texts.groups) for each in self.vectors)


@derived
def concept_views(
    revision: Revision, language: str | None, encoder: "Encoder | None"
) -> tuple["View", ...]:
    """A word counts as rare if it is so among the labels in the language. None stands for all."""
    from skoscope.indexing.likeness import concept_texts, views_of

    return views_of(concept_texts(revision.thesaurus, language).texts, language or "", encoder)


def concept_vectors(
    revision: Revision,
    language: str | None,
    encoder: "Encoder | None",
    kind: "TextKind" = "labels",
    *,
    progress: Progress = silent,
) -> ConceptVectors:
    return _concept_vectors(revision, language, encoder, kind, progress=progress)


@derived
def _concept_vectors(
    revision: Revision,
    language: str | None,
    encoder: "Encoder | None",
    kind: "TextKind",
    *,
    progress: Progress,
) -> ConceptVectors:
    from skoscope.indexing.likeness import concept_texts

    texts = concept_texts(revision.thesaurus, language, kind)
    views = concept_views(revision, language, encoder)
    return ConceptVectors(texts, views, tuple(v.vectors(texts.texts, progress) for v in views))

"""The ways of looking at a text. Callers take them as a list, however many there are."""

from collections.abc import Sequence
from typing import Protocol

from skoscope.indexing.likeness.encoder import Encoder
from skoscope.indexing.likeness.tfidf import letters_view, words_view
from skoscope.indexing.likeness.vectors import Vectors
from skoscope.model.progress import Progress, silent


class View(Protocol):
    @property
    def name(self) -> str: ...

    def vectors(self, texts: Sequence[str], progress: Progress = silent) -> Vectors:
        """One row for each text. Only vectors of the same view can be compared."""


def views_of(
    texts: Sequence[str], language: str = "en", encoder: Encoder | None = None
) -> tuple[View, ...]:
    """Words, letters and, with an encoder, meaning. The texts say which words are rare."""
    views = words_view(texts, language), letters_view(texts)
    return (*views, encoder) if encoder else views

"""How alike two texts are, by their words, their letters and, with a model, their meaning."""

from skoscope.indexing.likeness.concept_texts import ConceptTexts, TextKind, concept_texts
from skoscope.indexing.likeness.encoder import Encoder
from skoscope.indexing.likeness.vectors import BestOf, Neighbours, Vectors
from skoscope.indexing.likeness.views import View, views_of

__all__ = [
    "BestOf",
    "ConceptTexts",
    "Encoder",
    "Neighbours",
    "TextKind",
    "Vectors",
    "View",
    "concept_texts",
    "views_of",
]

"""How alike the words of a revision's concepts are, for placement, advice and alignment."""

from skoscope.service.likeness.concept_vectors import ConceptVectors, concept_vectors, concept_views
from skoscope.service.likeness.encoders import Embeddings, encoder_for, load_encoder

__all__ = [
    "ConceptVectors",
    "Embeddings",
    "concept_vectors",
    "concept_views",
    "encoder_for",
    "load_encoder",
]

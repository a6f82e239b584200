"""Figures for a whole annotation set."""

from dataclasses import dataclass

from skoscope.model.fit import Coverage
from skoscope.model.results import Result


@dataclass(frozen=True)
class Statistics(Result):
    annotation_set: str
    """Its name, with the conditions of a slice."""
    documents: int
    annotations: int
    annotations_per_document: float
    """The mean. The next three are per document too."""
    fewest: int
    median: float
    most: int
    distinct_concepts: int
    concepts_used_once: int
    coverage: Coverage
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Suitability(Result):
    annotation_set: str
    reference: str
    documents: int
    annotations: int
    suitability: float
    """The divergence of the concepts' use from the reference, in bits: 0 for equal use."""
    suitability_by_chance: float
    """What as many annotations would score if they were drawn from the reference."""
    coverage: Coverage
    warnings: tuple[str, ...]

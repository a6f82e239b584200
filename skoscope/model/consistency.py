"""How well several indexers agree. Every figure is from 0 to 1, and a mean over documents."""

from dataclasses import dataclass

from skoscope.model.results import Result


@dataclass(frozen=True)
class PairConsistency:
    first: str
    second: str
    documents: int
    """Those that both have indexed."""
    rolling: float
    """Twice the concepts in common, divided by the sum of both indexers' concepts."""
    hooper: float
    """The concepts in common, divided by those that either has."""
    semantic: float
    """As Rolling's, with partial credit for similar concepts."""


@dataclass(frozen=True)
class IndexerConsistency:
    """The means of one indexer's pairs. They are None where it shares no document with another."""

    name: str
    machine: bool
    """Skoscope made the set, or it was imported with scores."""
    documents: int
    concepts_per_document: float
    rolling: float | None
    hooper: float | None
    semantic: float | None
    rolling_with_people: float | None
    """Without the pairs in which the other is a machine."""


@dataclass(frozen=True)
class Consistency(Result, table="indexers"):
    corpus: str
    measure: str
    """The similarity measure of the semantic figures."""
    variant: str
    among_people: float | None
    """The mean of Rolling's consistency over the pairs without a machine."""
    indexers: tuple[IndexerConsistency, ...]
    pairs: tuple[PairConsistency, ...]
    summary: tuple[str, ...]
    warnings: tuple[str, ...] = ()

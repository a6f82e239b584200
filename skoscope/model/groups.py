"""Groups of documents, described by their combined fingerprints."""

from dataclasses import dataclass

from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept


@dataclass(frozen=True)
class TypicalConcept(Concept):
    weight: float
    """Its part of the combined fingerprint."""
    documents: int
    """Those of the group that have it."""


@dataclass(frozen=True)
class TypicalDocument:
    document_id: str
    text: str
    """Its first words."""


@dataclass(frozen=True)
class Group:
    number: int
    """From 1, the largest first."""
    name: str
    documents: int
    concepts: int
    cohesion: float
    """The mean cosine between its documents' fingerprints and the combined one."""
    typical: tuple[TypicalConcept, ...]
    examples: tuple[TypicalDocument, ...]


@dataclass(frozen=True)
class GroupPair:
    first: int
    second: int
    """The groups' numbers."""
    similarity: float
    """The cosine of the combined fingerprints."""
    overlap: float
    """The concepts that both groups use, as a share of those that either does."""
    shared_documents: int
    shared: tuple[Concept, ...]
    """The concepts that add most to the similarity."""


@dataclass(frozen=True)
class Grouping(Result, table="groups"):
    annotation_set: str
    basis: str
    """What the documents are grouped by."""
    documents: int
    ungrouped: int
    """Documents that are in no group."""
    group_count: int
    groups: tuple[Group, ...]
    """The largest, if there are more than were asked for."""
    pairs: tuple[GroupPair, ...]
    """Every two of `groups`, the most similar first."""

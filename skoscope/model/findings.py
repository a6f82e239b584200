"""What an analysis finds, and the evidence for it."""

from dataclasses import dataclass
from typing import Literal

from skoscope.model.thesaurus import Concept


@dataclass(frozen=True)
class Passage:
    """A match with the text around it."""

    document_id: str
    before: str
    match: str
    after: str


@dataclass(frozen=True)
class Words:
    """One wording that matched a concept, and how often."""

    text: str
    count: int


@dataclass(frozen=True)
class Evidence:
    words: tuple[Words, ...]
    """The most frequent first."""
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Misleading:
    """A word that matches a concept in many documents that are not about it."""

    wording: str
    other_wordings: tuple[str, ...]
    """Rarer words that mislead to the same concept."""
    reason: str
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Finding(Concept):
    """A concept or branch in a ranked list."""

    value: float
    """The analysis's value. For surprise it is in bits, and positive if rarer than expected."""
    observed: int | None = None
    expected: float | None = None
    evidence: Evidence | None = None
    misleading: Misleading | None = None
    """Set for an overused concept that most of its documents get by a misleading word."""


@dataclass(frozen=True)
class Disagreement(Concept):
    """A concept that the indexer and the manual set assign to different numbers of documents."""

    automatic: int
    manual: int
    both: int
    evidence: Evidence | None = None


@dataclass(frozen=True)
class KeyFinding:
    """One of the first things that a fit has to say, in words."""

    kind: Literal["misleading", "terms", "slices", "underused", "missed", "documents", "popular"]
    text: str
    action: str
    """What to do about it."""
    uri: str | None = None
    """The concept or branch that it is about."""

"""What a thesaurus does not cover in a corpus."""

from dataclasses import dataclass

from skoscope.model.findings import Passage


@dataclass(frozen=True)
class UncoveredTerm:
    """A distinctive word or phrase that no label matches."""

    wording: str
    documents: int
    occurrences: int
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class DocumentGap:
    id: str
    title: str
    topic_coverage: float
    terms: tuple[str, ...]
    """Its weightiest terms without a concept."""


@dataclass(frozen=True)
class SliceGap:
    """The documents that have one value in a metadata field."""

    field: str
    value: str
    documents: int
    topic_coverage: float
    terms: tuple[str, ...]
    """Terms without a concept that are typical of the slice."""


@dataclass(frozen=True)
class Gaps:
    terms: tuple[UncoveredTerm, ...] = ()
    """The commonest first. A rare word or a phrase counts for more than an ordinary word."""
    documents: tuple[DocumentGap, ...] = ()
    """The worst first. One with few distinctive terms needs a lower figure to be listed."""
    slices: tuple[SliceGap, ...] = ()
    """Those that lie below the corpus by more than chance, the most clearly first."""

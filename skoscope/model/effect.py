"""What an edit does to the indexing of a corpus."""

from dataclasses import dataclass

from skoscope.model.findings import Passage
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept


@dataclass(frozen=True)
class Shift:
    before: float
    after: float
    change: float


@dataclass(frozen=True)
class Assignment(Concept):
    """A concept that a document gains or loses."""

    manual: bool | None
    """Whether it is among the document's manual subjects. None if the document has none."""
    passage: Passage


@dataclass(frozen=True)
class DocumentEffect:
    document_id: str
    gained: tuple[Assignment, ...]
    lost: tuple[Assignment, ...]


@dataclass(frozen=True)
class ConceptEffect(Concept):
    """Numbers of documents."""

    gained: int
    lost: int
    gained_manual: int | None
    """Those gained that have it as a manual subject."""
    lost_manual: int | None


@dataclass(frozen=True)
class Effect(Result, table="concepts"):
    corpus: str
    documents: int
    documents_reindexed: int
    """Those that the edit could affect."""
    documents_changed: int
    """Those that gain or lose a concept."""
    gained: int
    lost: int
    precision: Shift | None
    """Pooled, of exact matches. It and the next four are None without manual subjects."""
    recall: Shift | None
    lin_precision: Shift | None
    lin_recall: Shift | None
    f1_at_5: Shift | None
    topic_coverage: Shift
    """The share of the corpus's distinctive wording that the thesaurus has a label for."""
    coverage: Shift
    """The share of the assignable concepts that some document has."""
    documents_without_concept: Shift
    suitability: Shift | None
    """How unevenly concepts are used, in bits. None where a side has under two annotations."""
    concepts: tuple[ConceptEffect, ...]
    """Those with the most documents gained and lost first."""
    changes: tuple[DocumentEffect, ...]
    """The first of the documents that gain or lose a concept."""
    warnings: tuple[str, ...]

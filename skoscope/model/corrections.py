"""What cataloguers decide about a document's concepts, and what they are shown to decide on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept

Named = str | Concept | Sequence[str | Concept]
"""One concept or several, each by its URI, CURIE, notation or label."""

QueueOrder = Literal["unsure", "random", "corpus"]


@dataclass(frozen=True)
class Decisions:
    """The arguments of `correct` for one document."""

    document_id: str
    accept: Named = ()
    reject: Named = ()
    add: Named = ()
    based_on: str | None = None


@dataclass(frozen=True)
class Correction(Result):
    """All that was decided about a document, as somebody saved it."""

    document_id: str
    accepted: tuple[Concept, ...]
    added: tuple[Concept, ...]
    rejected: tuple[Concept, ...]
    author: str
    time: str
    action: Literal["saved", "restored", "withdrawn"]
    """An undo restores the decisions before, or withdraws the first ones."""
    in_use: bool
    """Whether it counts: it is the document's latest, and the corpus still has that text."""
    version: str
    """Give it as `based_on` to replace these decisions."""


@dataclass(frozen=True)
class QueuedDocument:
    document_id: str
    uncertainty: float | None
    """From 0 for sure to 1. None where the document has not been indexed."""
    outdated: bool
    """It has decisions that do not count, as its text was replaced since."""


@dataclass(frozen=True)
class CorrectionQueue(Result, table="items"):
    items: tuple[QueuedDocument, ...]
    offset: int
    total: int
    """The documents that wait."""
    corrected: int
    annotation_set: str | None
    """The set that the corrected documents form, if there are any."""
    scored_by: str | None
    """The set whose scores tell how sure the indexer is."""
    warnings: tuple[str, ...]

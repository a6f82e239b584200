"""What advice proposes, and what that gains."""

from dataclasses import dataclass
from enum import StrEnum

from skoscope.model.edits import Edit
from skoscope.model.findings import Passage
from skoscope.model.placement import Parent
from skoscope.model.proposals import Queued
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept


class Section(StrEnum):
    """The two lists of advice."""

    THESAURUS = "thesaurus"
    INDEXER = "indexer"


class Kind(StrEnum):
    CONCEPT = "concept"
    SYNONYM = "synonym"
    LABEL = "label"
    MOVE = "move"
    BLOCK = "block"
    HINT = "hint"

    @property
    def section(self) -> Section:
        return Section.INDEXER if self in (Kind.BLOCK, Kind.HINT) else Section.THESAURUS


@dataclass(frozen=True)
class Gain:
    """What one proposal adds to those chosen before it, on documents that it was not mined from."""

    f1_at_5: float
    better: int
    """The documents whose F1@5 rises."""
    worse: int


@dataclass(frozen=True)
class Proposal:
    kind: Kind
    concept: Concept | None
    """For a new concept, its likely parent, if there is one."""
    wording: str | None
    description: str
    reason: str
    documents: int
    """Those that the evidence is from."""
    effect: Gain | None
    """None where no gain was measured."""
    passages: tuple[Passage, ...]
    edits: tuple[Edit, ...]
    section: Section
    parents: tuple[Parent, ...]
    """Where a new or a moved concept could stand, the likeliest first."""


@dataclass(frozen=True)
class Outcome:
    """F1@5 of some documents, indexed anew with a tried revision."""

    documents: int
    before: float
    after: float


@dataclass(frozen=True)
class Advised(Result, table="proposals"):
    thesaurus: str
    revision: int
    """The one that the advice is for."""
    corpus: str
    language: str
    documents: int
    proposals: tuple[Proposal, ...]
    """Changes to the thesaurus, then rules for the indexer. In each the surest come first."""
    held_out: Outcome | None
    """What to expect on new documents: advice from four fifths, tried on the last fifth."""
    confirmed: Outcome | None
    """The measured proposals together, on the documents they came from, so too high."""
    applied: int
    """How many proposals were saved, as the revision `saved_as`."""
    saved_as: int | None
    queued: Queued | None
    """What became of the proposals in the queue, if they were to go there."""
    warnings: tuple[str, ...]

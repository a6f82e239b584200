"""Changes that wait for a reviewer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from skoscope.model.edits import Edit
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept

ALIGNMENT = "alignment"
"""The source of proposed mappings. Those that are accepted at once make one revision."""


class ProposalState(StrEnum):
    OPEN = "open"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class Comment:
    author: str
    time: str
    action: str
    """comment, changed, accepted, rejected, withdrawn or reopened."""
    text: str


@dataclass(frozen=True)
class ChangeProposal(Result):
    id: int
    thesaurus: str
    state: ProposalState
    description: str
    author: str
    time: str
    source: str
    """Such as person, advice, sheet or alignment."""
    reason: str
    edits: tuple[dict[str, Any], ...]
    """In their JSON form. They name concepts by URI."""
    concepts: tuple[Concept, ...]
    evidence: dict[str, Any]
    based_on: int
    version: int
    """It rises when a reviewer changes the edits."""
    reviewer: str | None
    revision: int | None
    """The one that it became."""
    overtaken: str | None
    """Why an open proposal cannot be accepted as it is."""
    comments: tuple[Comment, ...]


@dataclass(frozen=True)
class Suggestion:
    """What advice or a sheet hands to the queue."""

    edits: Sequence[Edit]
    reason: str = ""
    evidence: Mapping[str, Any] = field(default_factory=dict)
    key: str | None = None
    """By this it is recognised when it comes again. By default its edits are."""


@dataclass(frozen=True)
class Queued(Result):
    ids: tuple[int, ...]
    """Of the new proposals."""
    waiting: int
    """The suggestions that were open proposals already."""
    dismissed: int
    """Those that a reviewer has rejected before."""
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Refusal:
    id: int
    reason: str


@dataclass(frozen=True)
class Decided(Result, table="done"):
    done: tuple[ChangeProposal, ...]
    refused: tuple[Refusal, ...]

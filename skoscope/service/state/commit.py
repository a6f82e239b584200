"""What a use case hands over to change a thesaurus, and what it gets back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from skoscope.cypher.graph import Graph
from skoscope.model.statements import Change
from skoscope.model.thesaurus import Thesaurus
from skoscope.service.state.revision import Revision


@dataclass(frozen=True)
class Commit:
    """One that changes no statement makes no revision."""

    change: Change
    kind: str = "edit"
    reason: str = ""
    author: str | None = None
    whole: Thesaurus | None = None
    """The thesaurus after the change, where its structure is to be computed afresh, as for a load.

    Without it, only the concepts that the change touches are worked out again.
    """
    released: Change | None = None
    """For a load, how the publisher's release differs from the one before."""
    prefixes: dict[str, str] = field(default_factory=dict)
    """Those to add."""
    overwrite: bool = False
    """Whether changes made directly in Neo4j are discarded."""
    adopt: Callable[[Graph], None] | None = None
    """For sync: what is done to the graph first, in the same transaction."""


class Committed(NamedTuple):
    revision: Revision
    change: Change
    """What was really added and removed."""

"""Where a new concept goes, and which concepts seem to be in the wrong place."""

from dataclasses import dataclass

from skoscope.errors import InputError
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept


@dataclass(frozen=True)
class NewConcept:
    label: str
    definition: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.label, str) or not self.label.strip():
            raise InputError("The new concept has no label. Give one as text.")
        if not isinstance(self.definition, str | None):
            raise InputError(f'The definition of "{self.label}" must be text.')


@dataclass(frozen=True)
class Parent(Concept):
    score: float
    """The chance that it is a right parent. Several can be, so the scores need not sum to 1."""
    siblings: tuple[Concept, ...]
    """Those of its narrower concepts that are most like the new one."""
    reason: str


@dataclass(frozen=True)
class Placement(Result, table="parents"):
    label: str
    parents: tuple[Parent, ...]
    """The most likely first."""
    existing: tuple[Concept, ...] = ()
    """The concepts that have this label already."""
    note: str | None = None


@dataclass(frozen=True)
class Misplacement:
    concept: Concept
    parent: Concept
    """The doubtful one."""
    better: Parent
    score: float
    reason: str

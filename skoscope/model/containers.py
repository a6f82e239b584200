"""Concept schemes and collections, as they are shown."""

from dataclasses import dataclass

from skoscope.model.results import Result


@dataclass(frozen=True)
class Metadatum:
    field: str
    """As `edits.SetMetadata` names it."""
    text: str
    language: str


@dataclass(frozen=True)
class Scheme(Result):
    uri: str
    label: str
    concepts: int
    top_concepts: int
    metadata: tuple[Metadatum, ...]


@dataclass(frozen=True)
class Collection(Result):
    uri: str
    label: str
    notation: str
    ordered: bool
    size: int
    """The number of its own members."""


@dataclass(frozen=True)
class Member(Result):
    uri: str
    label: str
    kind: str
    """concept, collection or scheme."""


@dataclass(frozen=True)
class CollectionDetails(Collection, table="members"):
    members: tuple[Member, ...]
    """In the collection's order, or else by label."""
    within: tuple[Member, ...]
    """The collections that hold it."""
    metadata: tuple[Metadatum, ...]

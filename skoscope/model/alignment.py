"""The mappings that are proposed between two thesauri."""

from dataclasses import dataclass
from typing import Literal

from skoscope.model.mappings import ReferenceScores
from skoscope.model.proposals import Queued
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept

Relation = Literal["exactMatch", "closeMatch", "broadMatch", "narrowMatch"]
"""As in SKOS: with broadMatch, the second concept is the broader one."""

MIN_SCORE = 0.5
"""A mapping that is less likely than this is not proposed, unless it is asked for."""


@dataclass(frozen=True)
class RunnerUp:
    """Another concept of the second thesaurus that might be the same as the first concept."""

    second: Concept
    score: float


@dataclass(frozen=True)
class ProposedMapping:
    first: Concept
    second: Concept
    relation: Relation
    score: float
    """From 0 to 1: an estimate of how likely the mapping is to be right."""
    evidence: tuple[str, ...] = ()
    """Sentences, the strongest reason first."""
    runners_up: tuple[RunnerUp, ...] = ()


@dataclass(frozen=True)
class AlignedThesaurus:
    name: str
    concepts: int
    mapped: int
    """How many of its concepts are in a proposed mapping."""


@dataclass(frozen=True, eq=False)
class ThesaurusAlignment(Result, table="mappings"):
    first: AlignedThesaurus
    second: AlignedThesaurus
    counts: dict[str, int]
    """How many mappings are proposed, by relation."""
    existing: int
    """How many mappings the two have to each other already. These are not proposed again."""
    warnings: list[str]
    mappings: list[ProposedMapping]
    """By relation, exactMatch first, and then by falling score."""
    reference: ReferenceScores | None = None
    queued: Queued | None = None

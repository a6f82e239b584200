"""What a comparison of two classifications finds."""

from dataclasses import dataclass, field
from typing import Literal

import pyarrow as pa

from skoscope.model.results import Result


@dataclass(frozen=True)
class SideSummary:
    name: str
    kind: str
    """"classes", "network", or a thesaurus's kind of class, such as "siblings"."""
    terms: int
    classes: int
    """In a network, its pairs."""
    fineness: float


@dataclass(frozen=True)
class TermDeviation:
    """How a term's neighbours in the second side differ from those in the first."""

    term: str
    """A concept's URI, or the text of any other term."""
    label: str
    similarity: float
    deviation: float
    side: Literal["both", "first", "second"]
    gained: list[str]
    lost: list[str]
    """The labels of some neighbours. The counts are of all."""
    gained_count: int
    lost_count: int


@dataclass(frozen=True, eq=False)
class Comparison(Result, table="table"):
    similarity: float
    distance: float
    first: SideSummary
    second: SideSummary
    compared: int
    """The terms that the similarity is the mean of: those of either side, or those asked for."""
    common: int
    """How many of them are on both sides."""
    differing: int
    """How many of them have a local similarity below 1."""
    terms: list[TermDeviation]
    """The greatest deviations first."""
    unknown: list[str]
    """Terms that were asked for and are on neither side."""
    warnings: list[str]
    regrouped: list[TermDeviation] = field(repr=False)
    """As `terms`, of those that are on both sides and differ."""
    one_sided: list[TermDeviation] = field(repr=False)
    """As `terms`, of those that one side lacks."""
    table: pa.Table = field(repr=False)
    """Every compared term in the order of `terms`, without the names of its neighbours."""

"""What a treemap shows."""

from dataclasses import dataclass, field

from skoscope.model.arrays import Scores
from skoscope.model.findings import Evidence, Misleading
from skoscope.model.hierarchy import Hierarchy


@dataclass(frozen=True)
class Scale:
    """How values become colours, and the legend's words for them."""

    name: str
    unit: str
    diverging: bool
    """True for blue below 0, white at 0 and red above; false for one ramp from low to high."""
    low: str
    middle: str
    high: str
    side: int = 0
    """-1 or 1 to colour only the values below or above 0. Those on the other side are grey."""
    logarithmic: bool = False
    """For one ramp: small values get more of it. The values themselves stay as they are."""


@dataclass(frozen=True, eq=False)
class ConceptMap:
    """One value for each node of a hierarchy. Every list and array has an entry for each node."""

    hierarchy: Hierarchy
    uris: list[str]
    """Empty for a virtual root."""
    labels: list[str]
    """A virtual root has the thesaurus's name."""
    order: list[int]
    """The concepts as lists show them. A virtual root is not among them."""
    values: Scores
    scale: Scale
    figures: dict[str, Scores] = field(default_factory=dict)
    """More numbers to show for a node, under their captions."""
    evidence: dict[int, Evidence] = field(default_factory=dict)
    misleading: dict[int, Misleading] = field(default_factory=dict)

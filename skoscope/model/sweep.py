"""The result of clustering terms at a series of thresholds."""

from dataclasses import dataclass

from skoscope.model.results import Result


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    similarities: int
    """The pairs of terms that are linked at the low threshold and not at the high one."""
    distance: float
    """Between the clusterings at the two."""


@dataclass(frozen=True)
class Sweep(Result, table="intervals"):
    source: str
    method: str
    measure: str
    documents: int
    terms: int
    intervals: tuple[Interval, ...]
    pearson: float | None
    """Of the intervals' similarities with their distances. None where either never varies."""
    spearman: float | None

"""The answer to the main question: how well does this thesaurus fit these documents?"""

from dataclasses import dataclass, field

from skoscope.model.concept_map import ConceptMap
from skoscope.model.evaluation import Evaluation
from skoscope.model.findings import Disagreement, Finding, KeyFinding
from skoscope.model.gaps import Gaps
from skoscope.model.reading import Reading
from skoscope.model.results import Result

WELL_MATCHED = (0.2, 0.65)
"""The topic coverage that thesauri reach in their own fields (docs/methods/topic-coverage.md)."""


@dataclass(frozen=True)
class Coverage:
    assignable: int
    used: int
    """Assignable concepts that at least one document has."""
    share_used: float
    documents_without_concept: int
    share_without_concept: float


@dataclass(frozen=True)
class Agreement:
    """The indexer against the manual subjects."""

    exact: Evaluation
    lin: Evaluation


@dataclass(frozen=True)
class Fit(Result):
    thesaurus: str
    corpus: str
    language: str
    concepts: int
    documents: int
    annotations: int
    topic_coverage: float
    """The share of the corpus's distinctive wording that the thesaurus has a label for."""
    topic_coverage_interval: tuple[float, float]
    """Its 95% interval. It is from 0 to 1 where there are too few documents to tell."""
    suitability: float
    """How unevenly the concepts are used, in bits. It does not say how well a thesaurus fits."""
    suitability_by_chance: float
    """What an even use would score with this many annotations."""
    coverage: Coverage
    evaluation: Agreement | None
    """None where the documents have no manual subjects, or a model was trained on all that have."""
    overused: tuple[Finding, ...]
    """Concepts, by their own frequency. Those with a misleading label come first."""
    underused: tuple[Finding, ...]
    """Branches, by the frequency of all that is in them."""
    indexer_adds: tuple[Disagreement, ...]
    """Concepts that the indexer assigns far more often than the manual set does."""
    indexer_misses: tuple[Disagreement, ...]
    summary: tuple[str, ...]
    """The figures above in plain sentences."""
    warnings: tuple[str, ...]
    map: ConceptMap | None = field(repr=False, compare=False)
    """The ICE-Map: each concept's surprise. It is made only for a report."""
    annotation_set: str = ""
    """The set that was measured, as `CORPUS/SET`."""
    origin: str = ""
    """Its thesauri and method, in words."""
    unmeasured: str | None = None
    """Why there is no evaluation, where the documents do have manual subjects."""
    gaps: Gaps = field(default_factory=Gaps)
    """What the thesaurus does not cover."""
    key_findings: tuple[KeyFinding, ...] = ()
    """Up to three things to look at first."""
    where: tuple[str, ...] = ()
    """The conditions of the slice that was measured. Without any, the whole corpus was."""
    readings: tuple[Reading, ...] = field(default=(), compare=False)
    """How the files were read, where files were given."""
    reading_summary: tuple[str, ...] = field(default=(), compare=False)
    """The same in plain sentences."""

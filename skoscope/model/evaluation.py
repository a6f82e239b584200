"""How well one annotation set agrees with another."""

from dataclasses import dataclass, field

from skoscope.model.arrays import Scores
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept


@dataclass(frozen=True, eq=False)
class DocumentScores:
    """Precision and recall for each evaluated document."""

    ids: list[str]
    precision: Scores
    recall: Scores


@dataclass(frozen=True)
class Interval:
    """A 95% bootstrap interval."""

    low: float
    high: float


@dataclass(frozen=True)
class AtRank:
    """Exact matches among each document's best k, as means over documents."""

    precision: float
    recall: float
    f1: float
    ndcg: float


@dataclass(frozen=True)
class Evaluation(Result):
    measure: str
    documents: int
    left_out: int
    """Documents with no reference concept."""
    precision: float
    """Pooled, as are recall and f1: sums over all documents divided by the total counts."""
    recall: float
    f1: float
    mean_precision: float
    """The mean over documents, as are mean_recall and mean_f1."""
    mean_recall: float
    mean_f1: float
    f1_at_5: float
    """Exact matches, mean over documents, as is ndcg_at_10."""
    ndcg_at_10: float
    per_document: DocumentScores = field(repr=False, compare=False)
    variant: str = "best-match"
    intervals: dict[str, Interval] = field(default_factory=dict, hash=False)
    """For each figure above, by its name. Empty where there are too few documents."""
    at: dict[int, AtRank] = field(default_factory=dict, hash=False)
    warnings: tuple[str, ...] = ()
    training_documents: int = 0
    """Documents that are left out too, because a model that made either set was trained on them."""
    origin: str = ""
    """The evaluated set's thesauri and method, in words."""
    not_covered: int = 0
    """Documents that are left out because the set says nothing about them, such as newer ones."""


@dataclass(frozen=True)
class DocumentEvaluation(Result):
    document_id: str
    found: int
    wanted: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Aligned(Result):
    """One concept of one document, with its partner on the other side."""

    document_id: str
    side: str
    """`found` for the set under test, `wanted` for the reference."""
    uri: str
    label: str
    partner_uri: str | None
    partner_label: str | None
    similarity: float


@dataclass(frozen=True)
class ConceptEvaluation(Concept):
    """The annotations with one concept, or with any concept of its branch."""

    found: int
    wanted: int
    right: int
    """Exact matches."""
    precision: float | None
    """None where nothing was found, as recall is where nothing was wanted."""
    recall: float | None
    f1: float
    lost: float
    """The credit that these annotations fell short by, on both sides together."""


@dataclass(frozen=True)
class GroupEvaluation(Result):
    """The documents that share a value of a metadata field. The figures are an Evaluation's."""

    value: str | None
    documents: int
    precision: float
    recall: float
    f1: float
    f1_low: float | None
    f1_high: float | None
    f1_at_5: float
    ndcg_at_10: float


@dataclass(frozen=True)
class Difference:
    """One figure of two sets, on the same documents."""

    baseline: float
    tested: float
    difference: float
    interval: Interval | None
    verdict: str
    """`better` or `worse` where the interval excludes 0, and otherwise `unclear`."""


@dataclass(frozen=True)
class Contest(Result, table="figures"):
    """A paired comparison of two annotation sets against one reference."""

    answer: str
    verdict: str
    """That of the pooled F1."""
    tested: str
    baseline: str
    measure: str
    documents: int
    wins: int
    """Documents on which the tested set has the higher F1."""
    losses: int
    ties: int
    figures: dict[str, Difference]
    tested_top: int | None
    """The most concepts of a document that count, as for the baseline. None where all do."""
    baseline_top: int | None
    warnings: tuple[str, ...]


FIGURES = {
    "precision": "pooled precision",
    "recall": "pooled recall",
    "f1": "pooled F1",
    "mean_precision": "mean precision",
    "mean_recall": "mean recall",
    "mean_f1": "mean F1",
    "f1_at_5": "exact F1@5",
    "ndcg_at_10": "exact nDCG@10",
}
"""The figures that have intervals, each with its name in a sentence."""

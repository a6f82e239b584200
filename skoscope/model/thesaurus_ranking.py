"""Which of several thesauri fits a corpus best."""

from dataclasses import dataclass, field
from typing import Any, Literal

from skoscope.model.results import Result

Verdict = Literal["clear", "narrow", "uncertain"]


@dataclass(frozen=True)
class RankedThesaurus:
    rank: int
    """Thesauri that cover exactly as much share a rank."""
    thesaurus: str
    concepts: int
    topic_coverage: float
    topic_coverage_interval: tuple[float, float]
    exclusive: float
    """The share of the specialist wording that no other of the thesauri covers."""
    exclusive_terms: tuple[str, ...]
    """The weightiest terms of that share."""
    note: str | None
    """Where it has labels for only a part of the corpus's languages, or of its own concepts."""


@dataclass(frozen=True)
class UnrankedThesaurus:
    """It has no labels in the corpus's language, which says nothing of its topics."""

    thesaurus: str
    concepts: int
    languages: tuple[str, ...]
    note: str


@dataclass(frozen=True)
class ThesaurusPair:
    first: str
    """The one that covers more by itself."""
    second: str
    topic_coverage: float
    topic_coverage_interval: tuple[float, float]
    gain: float
    """What the second adds to the first."""


@dataclass(frozen=True)
class Lead:
    """Of the first thesaurus over the second."""

    difference: float
    interval: tuple[float, float]
    """95%, from the difference in each document."""
    verdict: Verdict


@dataclass(frozen=True)
class ThesaurusRanking(Result, table="thesauri"):
    corpus: str
    language: str
    documents: int
    best: str | None
    """None where none is ranked, none covers anything, or the first two cover exactly as much."""
    lead: Lead | None
    """None where fewer than two are ranked."""
    thesauri: tuple[RankedThesaurus, ...]
    """The best first."""
    unranked: tuple[UnrankedThesaurus, ...]
    pairs: tuple[ThesaurusPair, ...]
    """Each two of the ranked thesauri, those that cover most first."""
    together: float
    """What all the ranked thesauri cover together."""
    summary: tuple[str, ...]
    warnings: tuple[str, ...]
    reading_summary: tuple[str, ...] = field(default=(), compare=False)
    """How the files were read."""

    def rows(self) -> list[dict[str, Any]]:
        """For a spreadsheet: a row for each thesaurus, and then one for each pair."""
        empty = dict.fromkeys(_COLUMNS)
        rows: list[dict[str, Any]] = [
            {"rank": each.rank, "thesaurus": each.thesaurus, **_figures(each)}
            | {"exclusive": each.exclusive, "exclusive_terms": "; ".join(each.exclusive_terms)}
            | {"note": each.note}
            for each in self.thesauri
        ]
        rows += [{"thesaurus": each.thesaurus, "note": each.note} for each in self.unranked]
        rows += [
            {"thesaurus": pair.first, "together_with": pair.second, "gain": pair.gain}
            | _figures(pair)
            for pair in self.pairs
        ]
        return [empty | row for row in rows]


_COLUMNS = (
    *("rank", "thesaurus", "together_with", "topic_coverage", "low", "high"),
    *("exclusive", "exclusive_terms", "gain", "note"),
)


def _figures(measured: RankedThesaurus | ThesaurusPair) -> dict[str, Any]:
    low, high = measured.topic_coverage_interval
    return {"topic_coverage": measured.topic_coverage, "low": low, "high": high}

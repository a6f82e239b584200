"""Several thesauri ranked for one corpus, as tables."""

from typing import TYPE_CHECKING

from skoscope.cli.output import print_table, print_text
from skoscope.model.wording import counted

if TYPE_CHECKING:
    from skoscope.model.thesaurus_ranking import RankedThesaurus, ThesaurusPair, ThesaurusRanking

_COVERAGE = ["Topic coverage", "95% interval"]


def print_ranking(ranking: "ThesaurusRanking") -> None:
    if ranking.reading_summary:
        print_text("\n".join(ranking.reading_summary) + "\n", "dim")
    documents = counted(ranking.documents, "document")
    print_text(
        f"Thesauri for {ranking.corpus} ({documents}, language {ranking.language})\n", "bold"
    )
    for sentence in ranking.summary:
        print_text(sentence)
    print_table(
        ["Rank", "Thesaurus", "Concepts", *_COVERAGE],
        [[t.rank, t.thesaurus, t.concepts, *_coverage(t)] for t in ranking.thesauri]
        + [[None, t.thesaurus, t.concepts, "not ranked", None] for t in ranking.unranked],
        "The ranking",
    )
    if not ranking.pairs:
        return
    print_table(
        ["Thesaurus", "Share", "For example"],
        [
            [t.thesaurus, _share(t.exclusive), ", ".join(t.exclusive_terms)]
            for t in ranking.thesauri
        ],
        "What only one of them covers",
    )
    print_table(
        ["Thesauri", *_COVERAGE, "The second adds"],
        [[f"{p.first} and {p.second}", *_coverage(p), _share(p.gain)] for p in ranking.pairs],
        "What two cover together",
    )


def _coverage(measured: "RankedThesaurus | ThesaurusPair") -> list[str]:
    low, high = measured.topic_coverage_interval
    return [_share(measured.topic_coverage), f"{_share(low)} to {_share(high)}"]


def _share(share: float) -> str:
    return f"{share:5.1%}"

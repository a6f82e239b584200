"""The findings and ranked lists of a fit, as text."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from skoscope.cli.output import print_table, print_text

if TYPE_CHECKING:
    from skoscope.model.findings import Evidence, Finding, KeyFinding, Passage
    from skoscope.model.fit import Fit
    from skoscope.model.gaps import Gaps


def words(evidence: "Evidence | None") -> str:
    return ", ".join(f"{w.text} ({w.count:,})" for w in evidence.words[:3]) if evidence else ""


def example(passages: Sequence["Passage"]) -> str:
    return "".join(f"{p.before}[{p.match}]{p.after}" for p in passages[:1])


def print_key_findings(findings: Sequence["KeyFinding"]) -> None:
    if findings:
        print_text("\nWhat to look at first", "bold")
    for number, finding in enumerate(findings, 1):
        print_text(f"{number}. {finding.text}\n   What to do: {finding.action}")


def _print_misleading(findings: Sequence["Finding"]) -> None:
    rows = [
        [f.label, f.observed, f.misleading.wording, example(f.misleading.passages)]
        for f in findings
        if f.misleading
    ]
    if rows:
        title = "Overused concepts with a misleading label"
        print_table(["Concept", "Documents", "Misleading word", "Example"], rows, title)


def print_lists(fit: "Fit") -> None:
    _print_misleading(fit.overused)
    popular = [
        [f.label, f.observed, words(f.evidence), example(f.evidence.passages if f.evidence else ())]
        for f in fit.overused
        if not f.misleading
    ]
    if popular or not fit.overused:
        print_table(
            ["Concept", "Documents", "Words that matched", "Example"],
            popular,
            "Overused concepts: probably the corpus's focus, or a concept to split",
        )
    _print_gaps(fit.gaps)
    print_table(
        ["Branch", "Annotations", "Expected"],
        [[f.label, f.observed, round(f.expected or 0)] for f in fit.underused],
        "Underused branches: off the corpus's topic, or short of synonyms",
    )
    if fit.evaluation:
        for title, concepts in (
            ("Assigned far more often by the indexer than manually", fit.indexer_adds),
            ("Assigned far more often manually than by the indexer", fit.indexer_misses),
        ):
            rows = [[c.label, c.automatic, c.manual, c.both, words(c.evidence)] for c in concepts]
            print_table(["Concept", "Indexer", "Manual", "Both", "Words that matched"], rows, title)


def _print_gaps(gaps: "Gaps") -> None:
    print_table(
        ["Term", "Documents", "Example"],
        [[term.wording, term.documents, example(term.passages)] for term in gaps.terms],
        "Terms without a concept: a synonym to add, or a new concept",
    )
    if gaps.slices:
        print_table(
            ["Slice", "Documents", "Covered", "Terms without a concept"],
            [
                [f"{s.field}={s.value}", s.documents, f"{s.topic_coverage:.0%}", ", ".join(s.terms)]
                for s in gaps.slices
            ],
            "Slices that are covered worst",
        )
    if gaps.documents:
        print_table(
            ["Document", "Title", "Covered", "Terms without a concept"],
            [
                [d.id, d.title, f"{d.topic_coverage:.0%}", ", ".join(d.terms)]
                for d in gaps.documents
            ],
            "Documents that are covered worst",
        )

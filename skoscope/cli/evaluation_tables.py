"""Evaluations as tables for people."""

from dataclasses import astuple
from typing import TYPE_CHECKING

from skoscope.cli.output import print_fields, print_table, print_text

if TYPE_CHECKING:
    from skoscope.model.consistency import Consistency
    from skoscope.model.evaluation import Aligned, Contest, Evaluation, Interval


def print_evaluation(result: "Evaluation") -> None:
    from skoscope.model.evaluation import FIGURES

    print_fields(
        [
            ("Origin", result.origin),
            ("Measure", f"{result.measure}, {result.variant}"),
            ("Documents", result.documents),
            ("Left out for lack of a reference concept", result.left_out or None),
            ("Left out as the model's training documents", result.training_documents or None),
            ("Left out as not covered by the set", result.not_covered or None),
        ]
    )
    rows = [
        (caption, getattr(result, name), _span(result.intervals.get(name), ".3f"))
        for name, caption in FIGURES.items()
    ]
    print_table(["Figure", "Value", "95% interval"], rows, "Agreement with the reference")
    print_table(
        ["k", "Precision", "Recall", "F1", "nDCG"],
        [(k, *astuple(figures)) for k, figures in result.at.items()],
        "Exact matches among the best k, mean over documents",
    )


def print_consistency(result: "Consistency") -> None:
    for sentence in result.summary:
        print_text(sentence)
    figures = ["Rolling", "Hooper", f"Semantic ({result.measure})"]
    print_table(
        ["Indexer", "Kind", "Documents", "Concepts each", *figures, "Rolling with people"],
        [
            (each.name, "machine" if each.machine else "person", *astuple(each)[2:])
            for each in result.indexers
        ],
        "Each indexer's mean agreement with the others",
    )
    rows = list(map(astuple, result.pairs))
    print_table(["Indexer", "With", "Documents", *figures], rows, "Each pair")


def print_contest(result: "Contest") -> None:
    from skoscope.model.evaluation import FIGURES

    print_text(result.answer)
    print_table(
        ["Figure", result.tested, result.baseline, "Difference", "95% interval", "Verdict"],
        [
            (
                FIGURES[name],
                f.tested,
                f.baseline,
                f.difference,
                _span(f.interval, "+.3f"),
                f.verdict,
            )
            for name, f in result.figures.items()
        ],
        f"On the same documents, by {result.measure}",
    )


def print_alignment(rows: "list[Aligned]") -> None:
    print_table(
        ["Document", "Side", "Concept", "Partner", "Similarity"],
        [(row.document_id, row.side, row.label, row.partner_label, row.similarity) for row in rows],
    )


def _span(interval: "Interval | None", style: str) -> str:
    return f"{interval.low:{style}} to {interval.high:{style}}" if interval else "too few documents"

"""The effect of edits on the indexing of a corpus."""

from typing import TYPE_CHECKING

import typer

from skoscope.cli.output import print_fields, print_table, print_text

if TYPE_CHECKING:
    from skoscope.model.effect import Effect

app = typer.Typer()

_CONCEPTS_SHOWN = 20
_FIGURES = {
    "topic_coverage": "Topic coverage",
    "precision": "Precision",
    "recall": "Recall",
    "lin_precision": "Precision (Lin)",
    "lin_recall": "Recall (Lin)",
    "f1_at_5": "F1@5",
    "coverage": "Share of concepts used",
    "documents_without_concept": "Documents without concept",
    "suitability": "Suitability (uneven use, in bits)",
}


def print_preview(effect: "Effect") -> None:
    print_fields(
        [
            ("Corpus", effect.corpus),
            ("Documents changed", f"{effect.documents_changed:,} of {effect.documents:,}"),
            ("Annotations", f"{effect.gained:,} gained, {effect.lost:,} lost"),
        ]
    )
    print_table(["Figure", "Before", "After", "Change"], _figures(effect), "Effect")
    if effect.documents_changed:
        _print_concepts(effect)
        _print_documents(effect)
    print_text("\nThis is a preview: nothing was saved.")


def _figures(effect: "Effect") -> list[tuple[str, str, str, str]]:
    rows = []
    for name, caption in _FIGURES.items():
        if shift := getattr(effect, name):
            style = ",d" if isinstance(shift.before, int) else "z.4f"
            values = f"{shift.before:{style}}", f"{shift.after:{style}}", f"{shift.change:+{style}}"
            rows.append((caption, *values))
        else:
            rows.append((caption, "", "", "unmeasured"))
    return rows


def _print_concepts(effect: "Effect") -> None:
    shown = effect.concepts[:_CONCEPTS_SHOWN]
    title = _title("Concepts", len(shown), len(effect.concepts))
    if effect.recall:
        rows = [(c.label, c.gained, c.gained_manual, c.lost, c.lost_manual) for c in shown]
        print_table(["Concept", "Gained", "Of them manual", "Lost", "Of them manual"], rows, title)
    else:
        print_table(
            ["Concept", "Gained", "Lost"], [(c.label, c.gained, c.lost) for c in shown], title
        )


def _print_documents(effect: "Effect") -> None:
    rows = [
        (
            document.document_id,
            f"{sign} {each.label}" + " (manual)" * bool(each.manual),
            f"{each.passage.before}[{each.passage.match}]{each.passage.after}",
        )
        for document in effect.changes
        for sign, side in (("+", document.gained), ("−", document.lost))
        for each in side
    ]
    title = _title("Documents", len(effect.changes), effect.documents_changed)
    print_table(["Document", "Concept", "Passage"], rows, title)


def _title(name: str, shown: int, count: int) -> str:
    return name if shown == count else f"{name}: the first {shown:,} of {count:,}"

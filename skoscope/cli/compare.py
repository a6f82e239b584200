"""Comparing classifications, releases and thesauri."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    LimitOption,
    Neo4jOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table

if TYPE_CHECKING:
    from skoscope.model.comparison import Comparison, TermDeviation

app = typer.Typer()

_SIDE = "A file of classes or pairs, a clustering, or a thesaurus: a file, NAME or NAME@REVISION."
_NEIGHBOURS_SHOWN = 4


@app.command()
def compare(
    first: Annotated[str, typer.Argument(metavar="A", help=_SIDE)],
    second: Annotated[str, typer.Argument(metavar="B", help="Another of these.")],
    classes: Annotated[
        str,
        typer.Option(
            metavar="KIND", help="A thesaurus's classes: siblings, synonyms, branches or linked."
        ),
    ] = "siblings",
    align: Annotated[
        str | None,
        typer.Option(metavar="WAY", help="Pair concepts by uri (the default), mappings or label."),
    ] = None,
    mappings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Pair concepts by a file of mappings."),
    ] = None,
    translations: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="Pair terms by a bilingual word list or thesaurus."),
    ] = None,
    terms: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TERMS", help="Compare only these terms: a file, or a list with commas."
        ),
    ] = None,
    queries: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Count only the terms in these queries, one a line."),
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="Show and match labels in this language.")
    ] = None,
    limit: LimitOption = 20,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write the report.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every term to .csv or .parquet.")
    ] = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Say how alike two classifications, networks or thesauri are, and where they differ."""

    with opened(workspace, neo4j) as session:
        result = session.compare(
            first,
            second,
            classes=classes,
            align=align,
            mappings=mappings,
            translations=translations,
            terms=terms or None,
            queries=queries,
            language=language,
            limit=limit,
            report=report,
            out=out,
        )
    emit(result, format, _print_comparison, result.terms)
    if report:
        typer.echo(f"\nThe report: {report}", err=True)


def print_deviations(terms: list["TermDeviation"], title: str) -> None:
    rows = [[term.label, term.similarity, *_changes(term)] for term in terms]
    print_table(["Term", "Similarity", "Neighbours gained", "Neighbours lost"], rows, title)


def _changes(term: "TermDeviation") -> list[str]:
    return [
        "; ".join(labels[:_NEIGHBOURS_SHOWN])
        + (f" and {count - _NEIGHBOURS_SHOWN:,} more" if count > _NEIGHBOURS_SHOWN else "")
        for labels, count in ((term.gained, term.gained_count), (term.lost, term.lost_count))
    ]


def _print_comparison(result: "Comparison") -> None:
    print_fields(
        [
            ("Similarity", result.similarity),
            ("Distance", result.distance),
            ("Terms compared", result.compared),
            ("On both sides", result.common),
            ("That differ", result.differing),
        ]
    )
    sides = {"A": result.first, "B": result.second}
    print_table(
        ["", "Name", "Kind", "Terms", "Classes", "Fineness"],
        [[key, s.name, s.kind, s.terms, s.classes, s.fineness] for key, s in sides.items()],
        "The two sides",
    )
    print_deviations(result.regrouped, "On both sides, with other neighbours in B")
    if result.one_sided:
        print_table(
            ["Term", "Only in", "Neighbours there"],
            [
                [term.label, "A" if term.side == "first" else "B", "".join(_changes(term))]
                for term in result.one_sided
            ],
            "On one side only",
        )

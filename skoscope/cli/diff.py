"""What changed between two releases."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skoscope.cli.options import Format, FormatOption, Neo4jOption, WorkspaceOption, opened
from skoscope.cli.output import emit, emit_tables, print_table, print_text, warn
from skoscope.model.wording import counted

if TYPE_CHECKING:
    from skoscope.model.difference import Difference
    from skoscope.model.release_changes import Dropped
    from skoscope.model.thesaurus import Concept

app = typer.Typer()

_SIDE = "a file, NAME, NAME@REVISION or @REVISION."
_LINES = 8


@app.command()
def diff(
    first: Annotated[str, typer.Argument(help=f"The earlier release: {_SIDE}")],
    second: Annotated[str, typer.Argument(help=f"The later release: {_SIDE}")],
    corpus: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="List the documents to reassign or review in this corpus, set CORPUS/SET or file.",
        ),
    ] = None,
    mappings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="SKOS mappings that say which URI became which."),
    ] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write a report with a treemap.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language in which to name concepts.")
    ] = None,
    limit: Annotated[
        int, typer.Option(min=1, help="Local deviations to list, and rows of each table.")
    ] = 10,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List what changed between two releases, and which documents it affects."""

    with opened(workspace, neo4j) as opened_workspace:
        result = opened_workspace.diff(
            first,
            second,
            corpus=corpus,
            mappings=mappings,
            report=report,
            language=language,
            limit=limit,
        )
    if format != Format.CSV:
        emit(result, format, partial(_table, limit=limit))
        return
    for warning in result.warnings:
        warn(warning)
    emit_tables([result.changes() if corpus is None else result.reassignments()], format)


def _table(result: "Difference", limit: int) -> None:
    from skoscope.model.release_changes import TITLES

    sides = (f"{s.name} ({counted(s.concepts, 'concept')})" for s in (result.first, result.second))
    print_text(" to ".join(sides), "bold")
    counts = {name: f"{len(rows):,}" for name, rows in result.lists.items()}
    print_text(", ".join(f"{n} {name}" for name, n in counts.items() if name not in TITLES) + ".")
    print_text(
        f"{counted(len(result.notes), 'concept')} with other notes, {counts['related']} with other "
        f"related links, {counts['mappings']} with other mappings, {counts['notations']} with "
        f"other notations. {counted(len(result.groups), 'group')} changed."
    )
    print_text(f"Similarity of siblings: {result.similarity:.3f}.")
    section = partial(_section, limit=limit)
    section("Added", ["Concept", "Under"], [[c.heading, _labels(c.parents)] for c in result.added])
    for title, dropped in ("Removed", result.removed), ("Deprecated", result.deprecated):
        section(title, ["Concept", "Reassign to", "Basis"], list(map(_advice, dropped)))
    change = ["Concept", "Before", "After"]
    section(
        "Moved", change, [[c.heading, _labels(c.before), _labels(c.after)] for c in result.moved]
    )
    rows = [[c.heading, _joined(c.before), _joined(c.after)] for c in result.relabelled]
    section("Relabelled", change, rows)
    for name, changed in result.details.items():
        rows = [[c.heading, _lines(c.before), _lines(c.after)] for c in changed]
        section(TITLES[name], ["Group" if name == "groups" else "Concept", "Before", "After"], rows)
    section(
        "Greatest local deviations",
        ["Concept", "Similarity", "Siblings gained", "Siblings lost"],
        [
            [t.label, t.similarity, _some(t.gained, t.gained_count), _some(t.lost, t.lost_count)]
            for t in result.deviations
        ],
    )
    section(
        "Documents",
        [
            "Set",
            "Documents",
            "To reassign",
            "Left without a subject",
            "With a moved subject",
            "To review",
        ],
        [list(vars(impact).values()) for impact in result.impact],
    )
    section(
        "Subjects to reassign",
        ["Set", "Document", "Concept", "Reassign to", "Basis"],
        [[row.set, row.document_id, *_advice(row)] for row in result.affected],
    )
    section(
        "Subjects to review",
        ["Set", "Document", "Concept", "Why", "Consider"],
        [
            [r.set, r.document_id, r.heading, r.why, _lines([c.label for c in r.consider])]
            for r in result.to_review
        ],
    )
    lists = *result.lists.values(), result.affected, result.to_review
    if any(len(rows) > limit for rows in lists):
        print_text("\nFor more: --limit N. For all, with URIs: --format csv or json.", "dim")


def _some(labels: list[str], count: int) -> str:
    return _joined([*labels[:2], f"{count - 2:,} more"] if count > 2 else labels)


def _lines(items: Sequence[object]) -> str:
    more = [f"and {len(items) - _LINES:,} more"] * (len(items) > _LINES)
    return _joined([*items[:_LINES], *more])


def _section(title: str, headers: list[str], rows: Sequence[Sequence[Any]], limit: int) -> None:
    if rows:
        part = f" ({limit:,} of {len(rows):,})" if len(rows) > limit else ""
        print_table(headers, rows[:limit], title + part)


def _advice(row: "Dropped") -> list[str]:
    return [row.heading, _labels(row.reassign_to), row.basis]


def _labels(concepts: Iterable["Concept"]) -> str:
    return _joined(concept.label for concept in concepts)


def _joined(items: Iterable[object]) -> str:
    return "; ".join(map(str, items))

"""The commands on thesauri and their concepts."""

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table, print_text
from skoscope.cli.readings import (
    NOTHING_STORED,
    ColumnOption,
    DryRunOption,
    SheetOption,
    column_roles,
    print_columns,
)

if TYPE_CHECKING:
    from skoscope.model.thesaurus import Concept
    from skoscope.service.admin.status import Status
    from skoscope.service.lookup.concept_details import ConceptDetails
    from skoscope.service.thesauri.load import Loaded
    from skoscope.service.thesauri.merge.conflicts import Side

app = typer.Typer()


@app.command()
def load(
    files: Annotated[
        list[Path], typer.Argument(help="SKOS, MeSH, OBO, MARC 21, a table or WordNet.")
    ],
    name: Annotated[str | None, typer.Option(help="The first file's name by default.")] = None,
    category: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RULE",
            help="Concepts that are not assigned to documents: a class, a URI, or a prefix and *.",
        ),
    ] = None,
    scheme: Annotated[
        str | None, typer.Option(metavar="URI", help='The one concept scheme to read, or "all".')
    ] = None,
    groups: Annotated[
        bool | None, typer.Option(help="Put collections above the concepts that have no parent.")
    ] = None,
    notation_order: Annotated[
        Literal["natural", "decimal"] | None, typer.Option(help="Whether 1.2 comes before 1.10.")
    ] = None,
    choose: Annotated[
        list[str] | None,
        typer.Option(metavar="ID=SIDE", help="Settle one conflict, for local or for release."),
    ] = None,
    prefer: Annotated[
        Literal["local", "release"] | None, typer.Option(help="Settle all other conflicts.")
    ] = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Take the files as the whole release, whatever they hold."),
    ] = False,
    overwrite_graph: Annotated[
        bool, typer.Option("--overwrite-graph", help="Discard changes made directly in Neo4j.")
    ] = False,
    column: ColumnOption = None,
    sheet: SheetOption = None,
    dry_run: DryRunOption = False,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Load a thesaurus, or a new release of one."""
    with _listing_conflicts(format), opened(workspace, neo4j) as session:
        result = session.load(
            *files,
            name=name,
            categories=category or (),
            scheme=scheme,
            groups=groups,
            notation_order=notation_order,
            choose=_choices(choose or []),
            prefer=prefer,
            replace=replace,
            overwrite_graph=overwrite_graph,
            columns=column_roles(column),
            sheet=sheet,
            dry_run=dry_run,
        )
    emit(result, format, _print_loaded, [dataclasses.replace(result, readings=(), first=())])
    if format == Format.TABLE and result.conflicts:
        print_text("\nConflicts, as they are settled", "bold")
        print_text("\n".join(conflict.describe() for conflict in result.conflicts))


def _choices(given: list[str]) -> "dict[str, Side]":
    choices: dict[str, Side] = {}
    for text in given:
        id, _, side = map(str.strip, text.partition("="))
        if side not in ("local", "release"):
            raise typer.BadParameter(f'Write --choose ID=local or ID=release, not "{text}".')
        chosen: Side = "local" if side == "local" else "release"
        if choices.setdefault(id, chosen) != chosen:
            raise typer.BadParameter(f"Both sides are chosen for {id}. Choose one.")
    return choices


@contextmanager
def _listing_conflicts(format: Format) -> Iterator[None]:
    """The error names the first conflicts. JSON and CSV have them all."""
    from skoscope.service.thesauri.merge.conflicts import MergeError

    try:
        yield
    except MergeError as error:
        if format != Format.TABLE:
            emit({"conflicts": error.conflicts}, format, csv_rows=error.conflicts)
        raise


def _print_loaded(loaded: "Loaded") -> None:
    print_text("\n".join(loaded.summary))
    if loaded.dry_run:
        print_columns(loaded.readings)
        rows = [
            [c.label, *map("; ".join, (c.alternative_labels, c.broader, c.notations)), c.uri]
            for c in loaded.first
        ]
        headers = ["Concept", "Alternative labels", "Broader", "Notation", "URI"]
        print_table(headers, rows, "The first concepts")
        print_text(f"\n{NOTHING_STORED}")
        return
    print_text("")
    print_fields(
        [
            ("Name", loaded.name),
            ("Revision", loaded.revision),
            ("Concepts", loaded.concepts),
            ("Categories", loaded.categories),
            ("Deprecated", loaded.deprecated),
            ("Broader", loaded.broader),
            ("Max depth", loaded.max_depth),
            ("Languages", "; ".join(loaded.languages)),
        ]
    )


@app.command()
def rename(
    thesaurus: Annotated[str, typer.Argument(help="The thesaurus's name.")],
    new_name: Annotated[str, typer.Argument(help="The new name.")],
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Give a thesaurus another name. Its history, models and annotation sets stay with it."""
    with opened(workspace, neo4j) as session:
        result = session.rename_thesaurus(thesaurus, new_name)
    emit(result, format)


@app.command()
def remove(
    thesaurus: Annotated[str, typer.Argument(help="The thesaurus's name.")],
    confirm: Annotated[
        bool,
        typer.Option(
            "--confirm", help="Really remove it. Without this, you only see what would be lost."
        ),
    ] = False,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Remove a thesaurus for good, with its history, its models and its automatic sets."""
    with opened(workspace, neo4j) as session:
        result = session.remove_thesaurus(thesaurus, confirm=confirm)
    emit(result, format)


@app.command()
def show(
    concept: Annotated[str, typer.Argument(help="A URI, CURIE, notation or label.")],
    language: Annotated[str | None, typer.Option(metavar="CODE", help="For the labels.")] = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Show a concept and its place in the hierarchy."""

    with opened(workspace, neo4j) as session:
        result = session.show(concept, language=language, thesaurus=thesaurus)
    emit(result, format, _print_concept)


@app.command()
def status(
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List what the workspace holds, and check that Neo4j holds the same."""
    with opened(workspace, neo4j) as session:
        result = session.status()
    emit(result, format, _print_status)


def _print_status(status: "Status") -> None:
    print_fields(
        [
            ("Workspace", status.workspace),
            ("Graph", status.graph),
            ("Thesauri", "; ".join(status.thesauri)),
            ("In Neo4j", "; ".join(f"{name}: {state}" for name, state in status.in_neo4j.items())),
            ("Corpora", "; ".join(status.corpora)),
        ]
    )


def _labels(concepts: Iterable["Concept"]) -> str:
    return "; ".join(concept.label for concept in concepts)


def _print_concept(concept: "ConceptDetails") -> None:
    texts: dict[str, list[str]] = {}
    for text in (*concept.labels, *concept.notes):
        texts.setdefault(f"{text.kind[0].upper()}{text.kind[1:]} {text.language}", []).append(
            text.text
        )
    kind = "deprecated" if concept.deprecated else None if concept.assignable else "category"
    print_fields(
        [
            ("Concept", concept.label),
            ("URI", concept.uri),
            ("Status", kind),
            ("Replaced by", _labels(concept.replacements)),
            ("Notations", "; ".join(concept.notations)),
            *((caption, "; ".join(items)) for caption, items in texts.items()),
            ("Depth", concept.depth),
            ("Hyponyms", concept.hyponyms),
            ("Intrinsic IC", concept.intrinsic_ic),
            ("Broader", _labels(concept.broader)),
            ("Narrower", _labels(concept.narrower)),
            ("Related", _labels(concept.related)),
            ("Subsumers", "; ".join(f"{s.label} ({s.distance})" for s in concept.subsumers[1:])),
            *((mapping.relation, mapping.uri) for mapping in concept.mappings),
        ]
    )

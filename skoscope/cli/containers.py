"""Showing a thesaurus's concept schemes and collections."""

from collections.abc import Sequence
from typing import Annotated

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    LanguageOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table, print_text
from skoscope.model.containers import Collection, CollectionDetails, Metadatum, Scheme

app = typer.Typer()


@app.command()
def schemes(
    language: LanguageOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the concept schemes with their metadata."""
    with opened(workspace, neo4j) as session:
        emit(session.schemes(language=language, thesaurus=thesaurus), format, _print_schemes)


@app.command()
def collections(
    name: Annotated[
        str | None, typer.Argument(help="One collection's URI, CURIE, notation or label.")
    ] = None,
    language: LanguageOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the collections and concept groups, or show one with its members."""
    with opened(workspace, neo4j) as session:
        if name is None:
            emit(session.collections(language=language, thesaurus=thesaurus), format, _print_all)
        else:
            one = session.collection(name, language=language, thesaurus=thesaurus)
            emit(one.members if format == Format.CSV else one, format, _print_one)


def _fields(metadata: Sequence[Metadatum]) -> list[tuple[str, str]]:
    return [
        (each.field.capitalize(), each.text + f" ({each.language})" * bool(each.language))
        for each in metadata
    ]


def _print_schemes(found: list[Scheme]) -> None:
    if not found:
        print_text("The thesaurus has no concept scheme. Make one with: edit create-scheme")
    for number, scheme in enumerate(found):
        print_text("\n" * bool(number) + scheme.label, "bold")
        size = f"{scheme.concepts:,}, with {scheme.top_concepts:,} at the top"
        print_fields([("URI", scheme.uri), ("Concepts", size), *_fields(scheme.metadata)])


def _print_all(found: list[Collection]) -> None:
    if not found:
        print_text("The thesaurus has no collection. Make one with: edit create-collection")
        return
    rows = [[c.notation, c.label, c.size, "yes" * c.ordered, c.uri] for c in found]
    print_table(["Notation", "Collection", "Members", "Ordered", "URI"], rows)


def _print_one(found: CollectionDetails) -> None:
    print_text(found.label, "bold")
    size = f"{found.size:,}" + ", in this order" * found.ordered
    within = [("Within", other.label) for other in found.within]
    print_fields([("URI", found.uri), *_fields(found.metadata), *within, ("Members", size)])
    if found.members:
        print_table(["Member", "Kind", "URI"], [[m.label, m.kind, m.uri] for m in found.members])

"""Giving a thesaurus back."""

from pathlib import Path
from typing import Annotated

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit

app = typer.Typer()


@app.command()
def export(
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE",
            help="SKOS: .ttl, .rdf, .nt or .jsonld. A table: .csv or .xlsx. Annif's vocabulary: "
            ".tsv. Solr synonyms: .txt. Mappings: .sssom.tsv. Add .gz to pack it.",
        ),
    ],
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="For .tsv and .txt; the main language by default."),
    ] = None,
    branch: Annotated[
        str | None,
        typer.Option(metavar="CONCEPT", help="For a table: only this concept and those below it."),
    ] = None,
    lacking: Annotated[
        str | None,
        typer.Option(
            metavar="TAG",
            help="For a table: only the concepts with no preferred label in this language.",
        ),
    ] = None,
    revision: Annotated[
        str | None, typer.Option(metavar="NUMBER|RELEASE", help="The latest by default.")
    ] = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Write a thesaurus to a file, in the format that its extension names."""

    with opened(workspace, neo4j) as session:
        result = session.export(
            out,
            language=language,
            branch=branch,
            lacking=lacking,
            revision=revision,
            thesaurus=thesaurus,
        )
    emit(result, format)

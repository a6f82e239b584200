"""The commands on annotation sets."""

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

app = typer.Typer(help="Add, list, export and remove annotation sets.", no_args_is_help=True)


@app.command()
def add(
    files: Annotated[
        list[Path],
        typer.Argument(help="Annif's results, or a table of document, concept and score."),
    ],
    name: Annotated[str, typer.Option(metavar="CORPUS/SET", help="The new set's name.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a set so named.")] = False,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Add another tool's results, matched to the corpus's documents by id."""
    with opened(workspace, neo4j) as session:
        result = session.add_annotations(*files, name=name, replace=replace, thesaurus=thesaurus)
    emit(result, format)


@app.command("list")
def list_sets(
    corpus: Annotated[str | None, typer.Argument(help="One corpus; all by default.")] = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the annotation sets."""
    with opened(workspace, neo4j) as session:
        result = session.annotation_sets(corpus)
    emit(result, format)


@app.command()
def export(
    name: Annotated[str, typer.Argument(metavar="CORPUS/SET")],
    out: Annotated[Path, typer.Option(help=".jsonl, .csv, .parquet, .ttl, .nt, or a new folder.")],
    base: Annotated[
        str | None,
        typer.Option(metavar="IRI", help="In triples, the start of documents' IRIs that are made."),
    ] = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Write an annotation set, as Annif's results, as a table or as dct:subject triples."""
    with opened(workspace, neo4j) as session:
        result = session.export_annotations(name, out, base=base, thesaurus=thesaurus)
    emit(result, format)


@app.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="CORPUS/SET")],
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Remove an annotation set. The manual one stays with its corpus."""
    with opened(workspace, neo4j) as session:
        session.remove_annotations(name)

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
from skoscope.cli.output import emit, print_text

app = typer.Typer(help="Add, list, export and remove annotation sets.", no_args_is_help=True)


@app.command()
def add(
    files: Annotated[
        list[Path],
        typer.Argument(help="Annif's results, a folder of .key or .tsv files, or a table."),
    ],
    name: Annotated[str, typer.Option(metavar="CORPUS/SET", help="The new set's name.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a set so named.")] = False,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Add a tool's or a person's subjects, matched to the corpus's documents by id."""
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
        typer.Option(metavar="IRI", help="For RDF: how the IRI of a document without one starts."),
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


@app.command("to-marc")
def to_marc(
    name: Annotated[str, typer.Argument(metavar="CORPUS/SET")],
    records: Annotated[Path, typer.Argument(help="The MARC 21 file that the documents came from.")],
    out: Annotated[Path, typer.Option(help="The new file: .mrc or .xml, as the records are.")],
    top: Annotated[
        int | None, typer.Option(metavar="K", help="Keep each document's best K concepts.")
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(metavar="SCORE", help="Keep the concepts that reach this score.")
    ] = None,
    source: Annotated[
        str | None, typer.Option(metavar="CODE", help="The vocabulary's MARC code, for $2.")
    ] = None,
    tag: Annotated[str | None, typer.Option(help="One field for all subjects, as in 655.")] = None,
    agency: Annotated[
        str | None, typer.Option(metavar="CODE", help="Your library's MARC code, for 883 $q.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(help="The labels' language; that of cataloguing by default.")
    ] = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Copy MARC records, with a set's subjects added as 6XX fields."""
    with opened(workspace, neo4j) as session:
        result = session.export_marc(
            name,
            records,
            out,
            top=top,
            threshold=threshold,
            source=source,
            tag=tag,
            agency=agency,
            language=language,
            thesaurus=thesaurus,
        )
    emit(result, format, lambda done: print_text("\n".join([*done.summary, f"Wrote {out}."])))


@app.command()
def remove(
    name: Annotated[str, typer.Argument(metavar="CORPUS/SET")],
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Remove an annotation set. The manual one stays with its corpus."""
    with opened(workspace, neo4j) as session:
        session.remove_annotations(name)

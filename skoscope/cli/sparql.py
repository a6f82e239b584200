"""An ad hoc query in SPARQL."""

from pathlib import Path
from typing import Annotated

import typer

from skoscope.cli.options import Format, FormatOption, Neo4jOption, WorkspaceOption, opened
from skoscope.cli.query_results import QueryArgument, TimeoutOption, emit_rows, query_text
from skoscope.model.querying import MAX_ROWS, ROWS, SECONDS


def sparql(
    query: QueryArgument,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Write the result in a standard format. Rows: .srj, .srx, .csv or .tsv. "
            "Statements: .ttl, .nt, .rdf or .jsonld.",
        ),
    ] = None,
    thesaurus: Annotated[
        str | None, typer.Option(metavar="NAME", help="Ask only this thesaurus; all by default.")
    ] = None,
    revision: Annotated[
        str | None, typer.Option(metavar="NUMBER|RELEASE", help="The latest by default.")
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(help=f"The most rows to give: {ROWS:,}, or with --out {MAX_ROWS:,}."),
    ] = None,
    timeout: TimeoutOption = SECONDS,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Ask the thesauri a question in SPARQL. It can only read."""

    text, rows = query_text(query), (MAX_ROWS if out else ROWS) if limit is None else limit
    with opened(workspace, neo4j) as session:
        if out:
            return session.export_sparql(
                text, out, thesaurus=thesaurus, revision=revision, limit=rows, timeout=timeout
            )
        result = session.sparql(
            text, thesaurus=thesaurus, revision=revision, limit=rows, timeout=timeout
        )
    return emit_rows(result, format)

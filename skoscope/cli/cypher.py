"""Ad hoc queries in Cypher and SPARQL."""

import json
from typing import Annotated, Any

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.query_results import (
    QueryArgument,
    RowsOption,
    TimeoutOption,
    emit_rows,
    query_text,
)
from skoscope.cli.sparql import sparql
from skoscope.errors import InputError
from skoscope.model.querying import ROWS, SECONDS

app = typer.Typer()


@app.command()
def cypher(
    query: QueryArgument,
    parameters: Annotated[
        list[str] | None,
        typer.Option(
            "--parameter", "-p", metavar="NAME=VALUE", help="For $NAME: JSON, or else text."
        ),
    ] = None,
    revision: Annotated[
        str | None,
        typer.Option("--revision", metavar="NUMBER", help="An earlier revision, or a release."),
    ] = None,
    limit: RowsOption = ROWS,
    timeout: TimeoutOption = SECONDS,
    embedded: Annotated[
        bool, typer.Option("--embedded", help="Ask the embedded copy even if Neo4j is set.")
    ] = False,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Ask the graph a question in Cypher. The query can only read."""

    text, values = query_text(query), dict(map(_parameter, parameters or ()))
    with opened(workspace, neo4j) as queries:
        result = queries.cypher(
            text,
            values,
            thesaurus=thesaurus,
            revision=revision,
            limit=limit,
            timeout=timeout,
            embedded=embedded,
        )
    emit_rows(result, format)


def _parameter(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not equals:
        raise InputError(f'"{given}" is not a parameter. Write it as NAME=VALUE.')
    try:
        return name, json.loads(value, parse_constant=str)
    except (ValueError, RecursionError):
        return name, value


app.command()(sparql)

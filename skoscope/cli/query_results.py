"""The options and the output that `cypher` and `sparql` share."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import Format
from skoscope.cli.output import emit, print_csv, print_table, warn
from skoscope.errors import InputError

if TYPE_CHECKING:
    from skoscope.model.querying import QueryResult

QueryArgument = Annotated[str, typer.Argument(help="The query, or - for standard input.")]
RowsOption = Annotated[int, typer.Option("--limit", help="How many rows to give at most.")]
TimeoutOption = Annotated[
    float, typer.Option("--timeout", metavar="SECONDS", help="When to stop the query.")
]

_ROWS_SHOWN = 1_000


def query_text(argument: str) -> str:
    try:
        return sys.stdin.buffer.read().decode("utf-8-sig") if argument == "-" else argument
    except UnicodeDecodeError:
        raise InputError("The query is not UTF-8 text. Save it as UTF-8.") from None


def emit_rows(result: "QueryResult", format: Format) -> None:
    if format == Format.CSV:
        print_csv(result.csv())
    else:
        emit(result, format, _table)
    if result.truncated:
        warn(f"There are more than {len(result.rows):,} rows. Raise --limit to get them.")


def _table(result: "QueryResult") -> None:
    print_table(result.columns, result.flat_rows()[:_ROWS_SHOWN])
    if len(result.rows) > _ROWS_SHOWN:
        warn(f"These are {_ROWS_SHOWN:,} of {len(result.rows):,} rows. --format csv gives all.")

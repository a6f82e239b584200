"""The options that say how to read a table, and the display of how it was read."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.output import print_table, printable
from skoscope.errors import InputError

if TYPE_CHECKING:
    from skoscope.model.reading import ColumnReading, Reading

ColumnOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME=ROLE", help="What a table's column holds. Repeatable."),
]
SheetOption = Annotated[str | None, typer.Option(metavar="NAME", help="The sheet to read.")]
DryRunOption = Annotated[
    bool, typer.Option("--dry-run", help="Show how it would be read, and store nothing.")
]

NOTHING_STORED = "This was a dry run. Nothing is stored."

_EXAMPLE_LENGTH = 70


def column_roles(given: list[str] | None) -> dict[str, str]:
    roles = {}
    for pair in given or ():
        name, _, role = pair.rpartition("=")
        if not name or not role.strip():
            raise InputError(f'Write --column as NAME=ROLE, not as "{pair}".')
        roles[name] = role.strip()
    return roles


def print_columns(readings: Iterable["Reading"]) -> None:
    for reading in readings:
        if reading.columns:
            title = f"The columns of {reading.file}" + f", {reading.sheet}" * bool(reading.sheet)
            print_table(["Column", "Role", "First values"], list(map(_row, reading.columns)), title)


def column_lines(reading: "Reading") -> list[str]:
    """To follow an error."""
    rows = map(_row, reading.columns)
    return [printable(f'  "{name}" ({role}): {values}') for name, role, values in rows]


def _row(column: "ColumnReading") -> list[str]:
    from skoscope.model.reading import shortened

    role = "@".join(filter(None, [column.role, column.language]))
    return [column.name, role, shortened(" | ".join(column.examples), _EXAMPLE_LENGTH)]

"""Copying the workspace."""

from pathlib import Path
from typing import Annotated

import typer

from skoscope.cli.options import Format, FormatOption, Neo4jOption, WorkspaceOption, opened
from skoscope.cli.output import emit

app = typer.Typer()


@app.command()
def backup(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")],
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Copy the workspace, also while it is in use. The copy opens as a workspace."""
    with opened(workspace, neo4j) as session:
        result = session.backup(folder)
    emit(result, format)

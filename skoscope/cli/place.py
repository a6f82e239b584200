"""The command that finds the parents of new concepts."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.embeddings import EmbeddingModelOption, EmbeddingsOption, chosen_embeddings
from skoscope.cli.options import (
    Format,
    FormatOption,
    LimitOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_table, print_text
from skoscope.errors import InputError

if TYPE_CHECKING:
    from skoscope.model.placement import Placement

app = typer.Typer()


@app.command()
def place(
    label: Annotated[str | None, typer.Argument(help="The new concept's label.")] = None,
    definition: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What the concept is, in a sentence.")
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--file", metavar="FILE", help="Many concepts: one {label, definition} a line."
        ),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The label's language; detected by default."),
    ] = None,
    limit: LimitOption = 5,
    embeddings: EmbeddingsOption = False,
    embedding_model: EmbeddingModelOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Find the likely parents of a new concept."""
    concepts = file or label
    if concepts is None or (file and label is not None):
        raise InputError("Give either the new concept's label, or --file with many.")
    with opened(workspace, neo4j) as here:
        found = here.place(
            concepts,
            definition=definition,
            limit=limit,
            language=language,
            embeddings=chosen_embeddings(embeddings, embedding_model),
            thesaurus=thesaurus,
        )
    emit(found, format, _tables, _rows(found))


def _tables(found: "list[Placement]") -> None:
    for each in found:
        title = f'Parents for "{each.label}"'
        rows = [(p.label, p.score, p.reason, p.uri) for p in each.parents]
        print_text(f"\n{title}", "bold")
        if each.note:
            print_text(each.note)
        if rows:
            print_table(["Parent", "Score", "Why", "URI"], rows)


def _rows(found: "list[Placement]") -> list[dict[str, object]]:
    """One for each parent, and one for a label that has none."""
    return [
        {
            "label": each.label,
            "parent": parent and parent.label,
            "uri": parent and parent.uri,
            "score": parent and parent.score,
            "reason": parent and parent.reason,
            "note": each.note,
        }
        for each in found
        for parent in each.parents or (None,)
    ]

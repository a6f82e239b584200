"""Learning to index from manual subjects."""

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
from skoscope.cli.output import emit

app = typer.Typer()
models_app = typer.Typer(help="List and remove trained models.", no_args_is_help=True)
app.add_typer(models_app, name="models")


@app.command()
def train(
    corpus: Annotated[
        list[str], typer.Argument(help="One or more corpora, or annotation sets as CORPUS/SET.")
    ],
    name: Annotated[str, typer.Option(metavar="MODEL", help="The name to keep it under.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite a model of that name.")
    ] = False,
    language: LanguageOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Learn from documents with subjects. Use the result with index or suggest --model."""
    with opened(workspace, neo4j) as session:
        result = session.train(
            corpus, name=name, language=language, thesaurus=thesaurus, replace=replace
        )
    emit(result, format)


@models_app.command("list")
def list_models(
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the trained models."""
    with opened(workspace, neo4j) as session:
        result = session.models()
    emit(result, format)


@models_app.command()
def remove(
    model: Annotated[str, typer.Argument(help="The model's name.")],
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Remove a model. The annotation sets that it made stay."""
    with opened(workspace, neo4j) as session:
        session.remove_model(model)

"""The commands that run the service and say who may use it."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.embeddings import EmbeddingModelOption, EmbeddingsOption, chosen_embeddings
from skoscope.cli.options import (
    DEFAULT_WORKSPACE,
    Format,
    FormatOption,
    Neo4jOption,
    WorkspaceOption,
    import_arrow_without_pandas,
    opened,
)
from skoscope.cli.output import emit
from skoscope.web.memory import use_one_heap

if TYPE_CHECKING:
    from skoscope.service.admin.tokens import NewToken
    from skoscope.service.views import Served
    from skoscope.web.settings import Settings

app = typer.Typer()
token = typer.Typer(help="Add, list and remove the service's access tokens.", no_args_is_help=True)
app.add_typer(token, name="token")

DEFAULT_PORT = 8750

PortOption = Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 takes any free one.")]
NameArgument = Annotated[
    str, typer.Argument(help="The token's owner, recorded as the author of edits.")
]


class Public(StrEnum):
    THESAURI = "thesauri"
    CORPORA = "corpora"


@app.command()
def serve(
    host: Annotated[
        str,
        typer.Option(help="The address to listen on. To serve other computers, add a token first."),
    ] = "127.0.0.1",
    port: PortOption = DEFAULT_PORT,
    public: Annotated[
        Public | None, typer.Option(help="Let anyone read the thesauri, or the corpora too.")
    ] = None,
    url: Annotated[
        str | None, typer.Option(help="The address of a proxy before the service.")
    ] = None,
    base: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URI",
            help="Serve concepts whose URIs start with this at their own path. Repeatable.",
        ),
    ] = None,
    embeddings: EmbeddingsOption = False,
    embedding_model: EmbeddingModelOption = None,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Start the HTTP API and the workbench."""
    use_one_heap()
    import_arrow_without_pandas()
    from skoscope.service.likeness import load_encoder
    from skoscope.service.views import Served
    from skoscope.web.protocols.linked_data.namespaces import Bases
    from skoscope.web.settings import Settings

    settings = Settings(host, port, public.value if public else None, url, Bases(base or ()))
    with Served(workspace or DEFAULT_WORKSPACE, neo4j=neo4j or None) as served:
        if chosen := chosen_embeddings(embeddings, embedding_model):
            model = load_encoder(chosen).model
            model.load()
            served.embedding_model = model.source
        _run_service(served, settings)


def serve_example(
    workspace: Path | None, neo4j: str | None, port: int, report: Path | None
) -> None:
    """Without a workspace it leaves nothing behind, and so keeps out of Neo4j."""
    use_one_heap()
    import_arrow_without_pandas()
    from tempfile import TemporaryDirectory

    from skoscope.service.views import Served
    from skoscope.web.settings import Settings

    with (
        TemporaryDirectory(prefix="skoscope-") as folder,
        Served(workspace or folder, neo4j=neo4j if workspace and neo4j else None) as served,
    ):
        served.demo(report=report)
        if not workspace:
            typer.echo("Changes last until the service stops. --workspace keeps them.", err=True)
        _run_service(served, Settings(port=port))


def _run_service(workspace: "Served", settings: "Settings") -> None:
    from skoscope.web import server

    def announce(address: str, sign_in: server.SignIn | None) -> None:
        typer.echo(f"The workbench is at {address} (Ctrl+C stops it)")
        if sign_in:
            typer.echo(f"Open this link to sign in:\n\n    {sign_in.link}\n")
            typer.echo(f"Your programs find the token in {sign_in.file}")

    server.serve(workspace, settings, announce)


@token.command("add")
def add_token(
    name: NameArgument,
    role: Annotated[
        str, typer.Option(help="reader, contributor, cataloguer or editor.")
    ] = "reader",
    languages: Annotated[
        list[str] | None,
        typer.Option(
            "--language",
            metavar="TAG",
            help="Let a contributor propose texts only in this language. Repeatable.",
        ),
    ] = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Make a token, and print it this once."""
    with opened(workspace, neo4j) as session:
        emit(session.add_token(name, role=role, languages=languages or ()), format, _print_secret)


@token.command("list")
def list_tokens(
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the tokens' names and roles."""
    with opened(workspace, neo4j) as session:
        emit(session.tokens(), format)


@token.command("remove")
def remove_token(
    name: NameArgument, workspace: WorkspaceOption = None, neo4j: Neo4jOption = None
) -> None:
    """Withdraw a token, also from a running service."""
    with opened(workspace, neo4j) as session:
        session.remove_token(name)


def _print_secret(made: "NewToken") -> None:
    typer.echo(made.secret)
    typer.echo("Save this token now. It cannot be shown again.", err=True)

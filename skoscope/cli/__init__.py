"""Arguments in; tables, JSON and progress out. The library is imported only once a command runs."""

import atexit
import gc
import signal
import sys
from typing import Annotated

import typer

from skoscope.cli import (
    advice,
    align,
    analysis,
    backup,
    check,
    compare,
    containers,
    corpora,
    corrections,
    cypher,
    diff,
    document_groups,
    edit,
    evaluation,
    export,
    fit,
    history,
    index,
    mappings,
    models,
    place,
    preview,
    proposals,
    relevance,
    search,
    serve,
    similarity,
    term_clusters,
    thesauri,
    translations,
)
from skoscope.cli.output import printable
from skoscope.cli.readings import column_lines
from skoscope.errors import SkoscopeError
from skoscope.model.reading import ColumnsError

app = typer.Typer(
    help="Measure how well a SKOS thesaurus fits a collection of documents.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (
    fit,
    thesauri,
    containers,
    corpora,
    index,
    similarity,
    evaluation,
    analysis,
    export,
    check,
    models,
    corrections,
    edit,
    compare,
    align,
    term_clusters,
    diff,
    search,
    document_groups,
    relevance,
    history,
    proposals,
    mappings,
    translations,
    preview,
    advice,
    place,
    serve,
    cypher,
    backup,
):
    app.add_typer(commands.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"skoscope {version('skoscope')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.set_threshold(50_000)  # commands make many objects and few cycles
    atexit.register(gc.freeze)  # spares a last search of them all
    # PyTorch would load this compiler for graphics cards, which then reports leaks at the exit.
    sys.modules.setdefault("triton", None)  # type: ignore[arg-type]
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # clean up on the way
    try:
        app(prog_name="skoscope")
    except SkoscopeError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        if isinstance(error, ColumnsError):
            print(*column_lines(error.reading), sep="\n", file=sys.stderr)
        sys.exit(2)

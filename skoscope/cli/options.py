"""The options that commands share, and the workspace that they open."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skoscope.model.measure_options import OPTIONS

if TYPE_CHECKING:
    from skoscope.model.progress import Progress
    from skoscope.service.workspace import Workspace


DEFAULT_WORKSPACE = Path("skoscope-workspace")


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


CorpusArgument = Annotated[str, typer.Argument(help="The corpus's name.")]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
WorkspaceOption = Annotated[
    Path | None,
    typer.Option(
        "--workspace",
        envvar="SKOSCOPE_WORKSPACE",
        metavar="DIR",
        help=f"The workspace's folder; ./{DEFAULT_WORKSPACE} by default.",
    ),
]
Neo4jOption = Annotated[
    str | None,
    typer.Option(
        "--neo4j",
        envvar="NEO4J_URI",
        metavar="URI",
        help="Keep the graph in this Neo4j, as NEO4J_USERNAME with NEO4J_PASSWORD.",
    ),
]
ThesaurusOption = Annotated[
    str | None,
    typer.Option("--thesaurus", metavar="NAME", help="The thesaurus, if there are several."),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--language", metavar="CODE", help="The documents' language; detected by default."
    ),
]
WhereOption = Annotated[
    list[str] | None,
    typer.Option(
        "--where",
        metavar="CONDITION",
        help="Only documents with, say, year=1976..1978. Repeatable.",
    ),
]
ReasonOption = Annotated[str | None, typer.Option(metavar="TEXT", help="Why, for the history.")]
AuthorOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="The name to record; your login by default.")
]
LimitOption = Annotated[int, typer.Option("--limit", min=1, help="The length of a ranked list.")]
MEASURE_OPTIONS: dict[str, Any] = {
    name: Annotated[kind, typer.Option(f"--{name}", metavar=option.metavar, help=option.help)]
    for name, (kind, option) in OPTIONS.items()
}
MeasureOption: Any = MEASURE_OPTIONS["measure"]
IcOption: Any = MEASURE_OPTIONS["ic"]


@contextmanager
def opened(
    folder: Path | None, neo4j: str | None, temporary: bool = False
) -> Iterator["Workspace"]:
    """The workspace named; or else the default one, or a temporary one if that will do."""
    import_arrow_without_pandas()
    from skoscope.service.workspace import Workspace

    path = folder or (None if temporary else DEFAULT_WORKSPACE)
    with (
        _progress() as progress,
        Workspace(path, neo4j=neo4j or None, progress=progress) as workspace,
    ):
        yield workspace


class _NoPandas:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def import_arrow_without_pandas() -> None:
    """Arrow looks for pandas once, and importing that would take longer than most commands."""
    import pyarrow as pa

    if "pandas" not in sys.modules:
        sys.meta_path.insert(0, refusal := _NoPandas())
        try:
            pa.array([])
        finally:
            sys.meta_path.remove(refusal)


@contextmanager
def _progress() -> Iterator["Progress"]:
    """A bar on standard error, if a person is watching it."""
    from skoscope.model.progress import silent

    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        "{task.description}",
        progress.BarColumn(),
        "{task.fields[count]}",
    )
    with progress.Progress(
        *columns,
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:

        def show(step: str, done: int, total: int | None) -> None:
            if not bar.tasks or bar.tasks[0].description != step:
                for task in bar.task_ids:
                    bar.remove_task(task)
                bar.add_task(step, total=total, count="")
            count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
            bar.update(bar.task_ids[0], completed=done, count=count)

        yield show

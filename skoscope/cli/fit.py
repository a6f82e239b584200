"""The commands for the main job."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.corpora import (
    IdColumnOption,
    NoSubjectsOption,
    SubjectsColumnOption,
    TextColumnOption,
)
from skoscope.cli.fit_lists import print_key_findings, print_lists
from skoscope.cli.options import (
    Format,
    FormatOption,
    LanguageOption,
    LimitOption,
    Neo4jOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_text
from skoscope.cli.readings import ColumnOption, SheetOption, column_roles
from skoscope.cli.serve import DEFAULT_PORT, PortOption, serve_example
from skoscope.cli.thesaurus_ranking import print_ranking
from skoscope.model.thesaurus_ranking import ThesaurusRanking
from skoscope.model.wording import counted

if TYPE_CHECKING:
    from skoscope.model.fit import Fit

app = typer.Typer()

_HEADLINE = 2  # sentences of the summary
_REPORT = Path("skoscope-demo.html")


@app.command()
def fit(
    thesauri: Annotated[
        list[str],
        typer.Argument(
            metavar="THESAURUS...",
            help="A thesaurus file, or a name in the workspace. Several are ranked.",
        ),
    ],
    corpus: Annotated[str, typer.Argument(help="A file, a folder, or a name in the workspace.")],
    report: Annotated[
        Path | None, typer.Option(metavar="FILE.html", help="Write the report.")
    ] = None,
    language: LanguageOption = None,
    limit: LimitOption = 10,
    text_column: TextColumnOption = None,
    id_column: IdColumnOption = None,
    subjects_column: SubjectsColumnOption = None,
    no_subjects: NoSubjectsOption = False,
    column: ColumnOption = None,
    sheet: SheetOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Say how well a thesaurus fits a corpus, and where not.

    On two files it leaves only the report behind, unless a workspace is named.
    With several thesauri it says which fits best, and stores nothing.
    """
    names = [argument for argument in (*thesauri, corpus) if not Path(argument).exists()]
    with opened(workspace, neo4j, temporary=not names) as session:
        kept = session.lasting
        result = session.fit(
            thesauri if len(thesauri) > 1 else thesauri[0],
            corpus,
            language=language,
            limit=limit,
            report=report,
            text_columns=text_column or (),
            id_column=id_column,
            subjects_column=subjects_column,
            subjects=not no_subjects,
            columns=column_roles(column),
            sheet=sheet,
        )
    if isinstance(result, ThesaurusRanking):
        emit(result, format, print_ranking, result.rows())
        if report:
            typer.echo(f"\nThe report: {report}", err=True)
        return
    emit(result, format, _print_fit)
    if kept and format == Format.TABLE:
        print_text(f"\nThe concepts {result.origin} are in the set {result.annotation_set}.")
    if report:
        typer.echo(f"\nThe report, with the map: {report}", err=True)


@app.command()
def demo(
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help=f"Where to write the report; {_REPORT} by default."),
    ] = None,
    serve: Annotated[
        bool, typer.Option("--serve", help="Start the workbench on the example instead.")
    ] = False,
    port: PortOption = DEFAULT_PORT,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Fit the bundled, model-written example, and write its report."""
    if serve:
        serve_example(workspace, neo4j, port, report)
        return
    report = report or _REPORT
    with opened(workspace, neo4j, temporary=True) as session:
        result = session.demo(report=report)
    emit(result, format, _print_fit)
    typer.echo(f"\nOpen the report in a browser to explore the map: {report.resolve()}", err=True)
    typer.echo("To try the workbench on this example, run: skoscope demo --serve", err=True)


def _print_fit(fit: "Fit") -> None:
    if fit.reading_summary:
        print_text("\n".join(fit.reading_summary) + "\n", "dim")
    print_text(
        f"{fit.thesaurus} ({counted(fit.concepts, 'concept')}) and {fit.corpus} "
        f"({counted(fit.documents, 'document')}, language {fit.language})\n",
        "bold",
    )
    print_text("\n".join(fit.summary[:_HEADLINE]))
    print_key_findings(fit.key_findings)
    print_text("\n" + "\n".join(fit.summary[_HEADLINE:]))
    print_lists(fit)

"""The commands on cataloguers' corrections."""

from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_table, print_text

if TYPE_CHECKING:
    from skoscope.model.corrections import Correction, CorrectionQueue

app = typer.Typer()
commands = typer.Typer(help="Accept, reject and add documents' concepts.", no_args_is_help=True)
app.add_typer(commands, name="corrections")

Corpus = Annotated[str, typer.Argument(help="The corpus's name.")]
Document = Annotated[str, typer.Argument(metavar="ID", help="The document's id.")]
BasedOn = Annotated[
    str | None,
    typer.Option(
        metavar="VERSION", help="Replace the decisions of this version, which you have seen."
    ),
]


@commands.command()
def save(
    corpus: Corpus,
    document: Document,
    accept: Annotated[
        list[str] | None, typer.Option(metavar="CONCEPT", help="A right suggestion. Repeatable.")
    ] = None,
    reject: Annotated[
        list[str] | None, typer.Option(metavar="CONCEPT", help="A wrong suggestion. Repeatable.")
    ] = None,
    add: Annotated[
        list[str] | None, typer.Option(metavar="CONCEPT", help="A missing subject. Repeatable.")
    ] = None,
    based_on: BasedOn = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Save decisions about one document. The thesaurus's models learn from them at once."""
    with opened(workspace, neo4j) as session:
        result = session.correct(
            corpus,
            document,
            accept=accept or (),
            reject=reject or (),
            add=add or (),
            based_on=based_on,
            thesaurus=thesaurus,
        )
    emit(result, format)


@commands.command("list")
def list_corrections(
    corpus: Corpus,
    document: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="One document; all by default.")
    ] = None,
    history: Annotated[
        bool, typer.Option("--history", help="Also those that were replaced or taken back.")
    ] = False,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the corrections with author and time, the newest first."""
    with opened(workspace, neo4j) as session:
        result = session.corrections(corpus, document, history=history, thesaurus=thesaurus)
    emit(result, format, _print_corrections)


@commands.command()
def undo(
    corpus: Corpus,
    document: Document,
    based_on: BasedOn = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Take back what was last saved for a document."""
    with opened(workspace, neo4j) as session:
        result = session.undo_correction(corpus, document, based_on=based_on, thesaurus=thesaurus)
    emit(result, format)


@commands.command()
def queue(
    corpus: Corpus,
    model: Annotated[
        str | None, typer.Option("--model", metavar="MODEL", help="By default, the labels.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many documents to list.")] = 20,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the documents that nobody has corrected yet, the least sure first."""
    with opened(workspace, neo4j) as session:
        result = session.correction_queue(corpus, model=model, limit=limit, thesaurus=thesaurus)
    emit(result, format, _print_queue, result.items)


@commands.command()
def restore(
    corpus: Corpus,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Make the corrected set again, after it or its documents were removed."""
    with opened(workspace, neo4j) as session:
        result = session.restore_corrections(corpus, thesaurus=thesaurus)
    emit(result, format)


def _print_corrections(corrections: list["Correction"]) -> None:
    if not corrections:
        return print_text("There is no correction.")
    rows = [
        [
            each.document_id,
            "; ".join(concept.label for concept in each.accepted + each.added),
            "; ".join(concept.label for concept in each.rejected),
            f"{each.action} by {each.author}, {each.time[:16].replace('T', ' ')} UTC",
            each.in_use,
        ]
        for each in corrections
    ]
    return print_table(["Document", "Subjects", "Rejected", "Who and when", "In use"], rows)


def _print_queue(queue: "CorrectionQueue") -> None:
    rows = [[each.document_id, each.uncertainty, each.outdated] for each in queue.items]
    print_table(["Document", "Uncertainty", "Outdated correction"], rows)
    print_text(f"Corrected: {queue.corrected:,}. Waiting: {queue.total:,}.")

"""The commands on corpora."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import (
    CorpusArgument,
    Format,
    FormatOption,
    LanguageOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table, print_text
from skoscope.cli.readings import (
    NOTHING_STORED,
    ColumnOption,
    DryRunOption,
    SheetOption,
    column_roles,
    print_columns,
)

if TYPE_CHECKING:
    from skoscope.service.corpora.append import CorpusChanged
    from skoscope.service.corpora.corpora import CorpusAdded

app = typer.Typer()
corpus_app = typer.Typer(help="Add, extend, list, export and remove corpora.", no_args_is_help=True)
app.add_typer(corpus_app, name="corpus")

TextColumnOption = Annotated[
    list[str] | None, typer.Option(help="A column of text. Repeat it to join several.")
]
IdColumnOption = Annotated[str | None, typer.Option(help="The column of ids.")]
SubjectsColumnOption = Annotated[str | None, typer.Option(help="The column of subjects.")]
NoSubjectsOption = Annotated[bool, typer.Option("--no-subjects", help="Leave the subjects out.")]


@corpus_app.command()
def add(
    files: Annotated[
        list[Path],
        typer.Argument(help="Annif's formats, tables, PubMed's, or folders of texts and PDFs."),
    ],
    name: Annotated[str | None, typer.Option(help="The first file's name by default.")] = None,
    text_column: TextColumnOption = None,
    id_column: IdColumnOption = None,
    subjects_column: SubjectsColumnOption = None,
    no_subjects: NoSubjectsOption = False,
    column: ColumnOption = None,
    sheet: SheetOption = None,
    dry_run: DryRunOption = False,
    language: LanguageOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Add documents. Their subjects become the annotation set NAME/manual."""
    with opened(workspace, neo4j) as session:
        result = session.add_corpus(
            *files,
            name=name,
            language=language,
            thesaurus=thesaurus,
            text_columns=text_column or (),
            id_column=id_column,
            subjects_column=subjects_column,
            subjects=not no_subjects,
            columns=column_roles(column),
            sheet=sheet,
            dry_run=dry_run,
        )
    emit(result, format, _print_added, [replace(result, readings=(), first=())])


def _print_added(added: "CorpusAdded") -> None:
    print_text("\n".join(added.summary))
    if added.dry_run:
        _print_dry_run(added)
        return
    print_text("")
    print_fields(
        [
            ("Name", added.name),
            ("Documents", added.documents),
            ("Annotations", added.annotations),
            ("Unknown subjects", added.unknown_subjects),
            ("Unknown", "; ".join(added.unknown)),
        ]
    )


def _print_dry_run(result: "CorpusAdded | CorpusChanged") -> None:
    print_columns(result.readings)
    rows = [
        [d.id, d.text, d.characters, "; ".join(d.subjects), "; ".join(d.unknown_subjects)]
        for d in result.first
    ]
    headers = ["Id", "Text", "Characters", "Subjects", "Unknown subjects"]
    print_table(headers, rows, "The first documents")
    print_text(f"\n{NOTHING_STORED}")


@corpus_app.command()
def append(
    corpus: CorpusArgument,
    files: Annotated[list[Path], typer.Argument(help="Documents in any format of corpus add.")],
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Replace documents by id, and remove deleted records."),
    ] = False,
    text_column: TextColumnOption = None,
    id_column: IdColumnOption = None,
    subjects_column: SubjectsColumnOption = None,
    no_subjects: NoSubjectsOption = False,
    column: ColumnOption = None,
    sheet: SheetOption = None,
    dry_run: DryRunOption = False,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Add documents to a corpus, or replace some by their ids."""
    with opened(workspace, neo4j) as session:
        result = session.append_documents(
            *files,
            corpus=corpus,
            replace=replace,
            thesaurus=thesaurus,
            text_columns=text_column or (),
            id_column=id_column,
            subjects_column=subjects_column,
            subjects=not no_subjects,
            columns=column_roles(column),
            sheet=sheet,
            dry_run=dry_run,
        )
    _emit_changed(result, format)


@corpus_app.command("remove-documents")
def remove_documents(
    corpus: CorpusArgument,
    ids: Annotated[list[str] | None, typer.Argument(help="The documents' ids.")] = None,
    ids_from: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A text file with one id on each line.")
    ] = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Remove documents from a corpus and from all its annotation sets."""
    from skoscope.loaders.lines import whole_text

    lines = map(str.strip, whole_text(ids_from).splitlines()) if ids_from else ()
    wanted = [*(ids or ()), *filter(None, lines)]
    with opened(workspace, neo4j) as session:
        result = session.remove_documents(corpus, wanted)
    _emit_changed(result, format)


def _emit_changed(result: "CorpusChanged", format: Format) -> None:
    def show(changed: "CorpusChanged") -> None:
        print_text("\n".join(changed.summary))
        if changed.dry_run:
            _print_dry_run(changed)

    emit(result, format, show, [replace(result, readings=(), first=())])


@corpus_app.command("list")
def list_corpora(
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the corpora, with their annotation sets."""
    with opened(workspace, neo4j) as session:
        result = session.corpora()
    emit(result, format)


@corpus_app.command()
def export(
    corpus: CorpusArgument,
    out: Annotated[Path, typer.Option(help=".jsonl, .csv, .tsv, .parquet, or a new folder.")],
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Write the documents with their manual subjects, in Annif's formats or Parquet."""
    with opened(workspace, neo4j) as session:
        result = session.export_corpus(corpus, out)
    emit(result, format)


@corpus_app.command()
def remove(
    corpus: CorpusArgument, workspace: WorkspaceOption = None, neo4j: Neo4jOption = None
) -> None:
    """Remove a corpus and all its annotation sets."""
    with opened(workspace, neo4j) as session:
        session.remove_corpus(corpus)

"""The commands that assign concepts to documents, and show where they were found."""

import io
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import (
    CorpusArgument,
    Format,
    FormatOption,
    LanguageOption,
    LimitOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table, print_text
from skoscope.errors import InputError

if TYPE_CHECKING:
    from skoscope.service.indexing.fingerprints import AnnotatedDocument
    from skoscope.service.indexing.index import Indexed
    from skoscope.service.indexing.suggest import Suggestion, Suggestions

app = typer.Typer()

_MATCHES_SHOWN, _CHARACTERS_SHOWN = 3, 5_000

ModelOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="A trained model; by default the labels are matched."),
]
ThesauriOption = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME", help="The thesaurus, if there are several. May be repeated."),
]
NoDisambiguationOption = Annotated[
    bool, typer.Option("--no-disambiguation", help="Keep every homonym of a matched label.")
]
ThresholdOption = Annotated[float, typer.Option(help="The lowest score to keep, from 0 to 1.")]


@app.command()
def index(
    corpus: CorpusArgument,
    model: ModelOption = None,
    name: Annotated[
        str | None,
        typer.Option(metavar="SET", help="The annotation set to write; auto by default."),
    ] = None,
    language: LanguageOption = None,
    no_disambiguation: NoDisambiguationOption = False,
    limit: Annotated[int | None, typer.Option(help="How many concepts a document may get.")] = None,
    threshold: ThresholdOption = 0.0,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    thesaurus: ThesauriOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Annotate a corpus. An interrupted run goes on where it stopped."""
    with opened(workspace, neo4j) as session:
        result = session.index(
            corpus,
            name=name,
            model=model,
            language=language,
            thesaurus=thesaurus,
            disambiguate=not no_disambiguation,
            limit=limit,
            threshold=threshold,
            scheduler=scheduler,
        )
    emit(result, format, _print_indexed)


@app.command()
def suggest(
    model: ModelOption = None,
    limit: LimitOption = 10,
    threshold: ThresholdOption = 0.0,
    language: LanguageOption = None,
    no_disambiguation: NoDisambiguationOption = False,
    thesaurus: ThesauriOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Suggest concepts for the text on standard input."""

    text = _standard_input()
    with opened(workspace, neo4j) as session:
        result = session.suggest(
            text,
            model=model,
            language=language,
            thesaurus=thesaurus,
            disambiguate=not no_disambiguation,
            limit=limit,
            threshold=threshold,
        )
    emit(result, format, _print_suggestions, result.results)


@app.command()
def document(
    corpus: CorpusArgument,
    document_id: Annotated[str, typer.Argument(metavar="ID", help="The document's id.")],
    annotation_set: Annotated[
        str | None,
        typer.Option(
            "--set",
            metavar="SET",
            help="The annotation set; by default the indexer's, or the only one.",
        ),
    ] = None,
    tf: Annotated[str, typer.Option(metavar="KIND", help="raw, log or bm25.")] = "raw",
    idf: Annotated[str, typer.Option(metavar="KIND", help="plain, smooth or bm25.")] = "plain",
    scaling: Annotated[str, typer.Option(metavar="KIND", help="none, unit or max.")] = "none",
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Show a document's annotations, their spans and their fingerprint weights."""
    with opened(workspace, neo4j) as session:
        result = session.document(
            corpus,
            document_id,
            annotation_set=annotation_set,
            thesaurus=thesaurus,
            tf=tf,
            idf=idf,
            scaling=scaling,
        )
    emit(result, format, _print_document, result.annotations)


def _standard_input() -> str:
    from skoscope.model.document import MAX_DOCUMENT

    if sys.stdin.isatty():
        print("Type or paste the text, and end it with Ctrl-D.", file=sys.stderr)
    try:
        return io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", newline="").read(MAX_DOCUMENT + 1)
    except UnicodeError:
        raise InputError("The standard input is not UTF-8 text. Convert it to that.") from None


def _print_indexed(result: "Indexed") -> None:
    shares = ", ".join(f"{code} ({count:,})" for code, count in result.languages.items())
    print_fields(
        [
            ("Name", result.name),
            ("Origin", result.origin),
            ("Language", shares if len(result.languages) > 1 else result.language),
            ("Documents", result.documents),
            ("Annotations", result.annotations),
            ("Documents without concept", result.documents_without_concept),
            ("Documents unread", result.documents_unread or None),
            ("Documents resumed", result.documents_resumed or None),
            ("Documents refreshed", result.documents_refreshed),
        ]
    )


def _print_suggestions(result: "Suggestions") -> None:
    rows = [(each.label, each.score, _matches(each), each.uri) for each in result.results]
    print_fields([("Language", result.language)])
    print_table(["Concept", "Score", "Matches", "URI"], rows, "Suggestions")


def _print_document(result: "AnnotatedDocument") -> None:
    print_fields([("Document", result.document_id), ("Set", result.annotation_set)])
    if not result.covered:
        print_text("The set does not cover this document, so it has no annotations there.")
    print_text(f"\n{_marked(result)}")
    rows = [(a.label, a.score, a.occurrences, a.weight, _matches(a)) for a in result.annotations]
    print_table(["Concept", "Score", "Occurrences", "Weight", "Matches"], rows, "Annotations")


def _marked(result: "AnnotatedDocument") -> str:
    """The text's opening, with each match in brackets."""
    pieces = list(result.text[:_CHARACTERS_SHOWN])
    for start, end in {(m.start, m.end) for each in result.annotations for m in each.matches}:
        if start < end <= len(pieces):
            pieces[start] = f"[{pieces[start]}"
            pieces[end - 1] += "]"
    rest = len(result.text) - len(pieces)
    return "".join(pieces) + (f" … ({rest:,} more characters in --format json)" if rest else "")


def _matches(suggestion: "Suggestion") -> str:
    from skoscope.model.wording import listed

    places = [f"{' '.join(m.text.split())} ({m.start}–{m.end})" for m in suggestion.matches]
    return listed(places, _MATCHES_SHOWN)

"""Searching documents by concept."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    IcOption,
    LimitOption,
    MeasureOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table, print_text
from skoscope.model.measure_options import DEFAULTS

if TYPE_CHECKING:
    from skoscope.service.search.hits import Hit
    from skoscope.service.search.search import SearchResult

app = typer.Typer()


def _option(metavar: str, help: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help, show_default=False)


def _weight(of: str) -> Any:
    return _option("WEIGHT", f"From 0 to 1, for {of}.")


@app.command()
def search(
    query: Annotated[list[str] | None, typer.Argument(help="What to look for.")] = None,
    corpus: Annotated[
        list[str] | None,
        _option("CORPUS[/SET]", "May be repeated; all by default.", "--corpus", "--set"),
    ] = None,
    concept: Annotated[
        list[str] | None, _option("NAME", "Look for this concept. May be repeated.")
    ] = None,
    like: Annotated[str | None, _option("ID", "Look for this document's concepts.")] = None,
    match: Annotated[
        str | None, _option("NAME", "cosine (default), dice, jaccard, scalar, bm25 or words.")
    ] = None,
    tf: Annotated[str | None, _option("KIND", "score (default), raw, log or bm25.")] = None,
    idf: Annotated[str | None, _option("KIND", "plain (default), smooth or bm25.")] = None,
    narrower: Annotated[float | None, _weight("narrower concepts, at each level; 0.2")] = None,
    related: Annotated[float | None, _weight("related concepts; 0.1")] = None,
    similar: Annotated[float | None, _weight("similar concepts, times their similarity")] = None,
    neighbours: Annotated[int | None, _option("N", "How many similar concepts; 10.")] = None,
    measure: MeasureOption = DEFAULTS["measure"],
    ic: IcOption = DEFAULTS["ic"],
    classification: Annotated[
        str | None, _option("NAME", "Expand to classmates in this file, clustering or thesaurus.")
    ] = None,
    classes: Annotated[
        str | None, _option("KIND", "Of a thesaurus: siblings, branches or linked.")
    ] = None,
    classmates: Annotated[float | None, _weight("classmates; 0.5")] = None,
    words: Annotated[float | None, _weight("words that match no concept; 1")] = None,
    label_words: Annotated[float | None, _weight("the label words of rare concepts; 0.3")] = None,
    where: Annotated[
        list[str] | None, _option("CONDITION", "Such as year=1976..1978. May be repeated.")
    ] = None,
    branch: Annotated[str | None, _option("CONCEPT", "Only documents in this branch.")] = None,
    counts: Annotated[bool, typer.Option("--counts", help="Count the hits by branch.")] = False,
    limit: LimitOption = 10,
    offset: Annotated[int, typer.Option(min=0, help="The number of hits to skip.")] = 0,
    language: Annotated[
        str | None, _option("CODE", "The query's language; detected by default.")
    ] = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Find documents by concept, in any of the thesaurus's words and languages."""

    options: dict[str, Any] = {
        "corpora": corpus, "concepts": concept, "like": like, "match": match, "tf": tf, "idf": idf,
        "narrower": narrower, "related": related, "similar": similar, "neighbours": neighbours,
        "measure": measure, "ic": ic, "classification": classification, "classes": classes,
        "classmates": classmates, "words": words, "label_words": label_words, "where": where,
        "branch": branch, "language": language, "thesaurus": thesaurus,
    }  # fmt: skip
    given = {name: value for name, value in options.items() if value is not None}
    with opened(workspace, neo4j) as session:
        text = " ".join(query or ())
        result = session.search(text, limit=limit, offset=offset, counts=counts, **given)
    emit(result, format, _print_result, [_row(hit) for hit in result.results])


def _row(hit: "Hit") -> dict[str, Any]:
    return vars(hit) | {"passage": hit.passage.marked()}


def _print_result(result: "SearchResult") -> None:
    from skoscope.model.wording import listed

    own = [each.label for each in result.concepts if each.via == "query"]
    added = [each.label for each in result.concepts if each.via != "query"]
    added += [""] * (result.expansions - len(added))
    shown = f", {result.offset + 1:,} to {result.offset + len(result.results):,} shown"
    print_fields(
        [
            ("Concepts", listed(own, 20)),
            ("Expanded to", listed(added)),
            ("Words without concept", listed(result.unmatched_words, 20)),
            ("Searched", listed(result.annotation_sets)),
            ("Documents", f"{result.total:,}{shown if result.results else ''}"),
        ]
    )
    for number, hit in enumerate(result.results, result.offset + 1):
        _print_hit(number, hit)
    if result.branches:
        rows = [(branch.label, branch.documents) for branch in result.branches]
        print_table(["Branch", "Documents"], rows, "By branch")


def _print_hit(number: int, hit: "Hit") -> None:
    earned = [
        f"{each.label}{'' if each.via == 'query' else f' ({each.via})'} {each.score:.3f}"
        for each in hit.concepts
    ] + [f'"{word.text}" {word.score:.3f}' for word in hit.words]
    print_text("")
    print_text(f"{number}. {hit.title}", "bold")
    print_fields(
        [
            ("Passage", hit.passage.marked()),
            ("Score", f"{hit.score:.3f} = {' + '.join(earned)}"),
            ("Document", f"{hit.corpus}/{hit.document_id}"),
            ("Link", hit.link),
        ]
    )

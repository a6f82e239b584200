"""How good a ranking of documents is."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    Neo4jOption,
    ThesaurusOption,
    WhereOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table

if TYPE_CHECKING:
    from skoscope.service.search.relevance import RetrievalScores

app = typer.Typer()

_AS_IN_SEARCH = "As in search."
_WORST_SHOWN = 10

NameOption = Annotated[str | None, typer.Option(metavar="NAME", help=_AS_IN_SEARCH)]
WeightOption = Annotated[float | None, typer.Option(metavar="WEIGHT", help=_AS_IN_SEARCH)]


@app.command()
def relevance(
    judgements: Annotated[Path, typer.Argument(help="TREC's qrels, or a table of them.")],
    topics: Annotated[
        Path | None, typer.Option(help="The queries: TREC's topics, or a file of ids and queries.")
    ] = None,
    run: Annotated[
        Path | None, typer.Option(help="Score this TREC run, and do not search.")
    ] = None,
    cutoff: Annotated[int, typer.Option(help="The rank for precision, recall and nDCG.")] = 10,
    depth: Annotated[int, typer.Option(help="How many results count for each topic.")] = 1_000,
    out: Annotated[Path | None, typer.Option(help="Write the run: .run, .trec or .txt.")] = None,
    corpora: Annotated[
        list[str] | None, typer.Option("--corpus", metavar="CORPUS[/SET]", help=_AS_IN_SEARCH)
    ] = None,
    match: NameOption = None,
    tf: NameOption = None,
    idf: NameOption = None,
    narrower: WeightOption = None,
    related: WeightOption = None,
    similar: WeightOption = None,
    measure: NameOption = None,
    classification: NameOption = None,
    classmates: WeightOption = None,
    words: WeightOption = None,
    label_words: WeightOption = None,
    language: NameOption = None,
    where: WhereOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Score searches against relevance judgements: precision, recall, MAP and nDCG."""
    search = {
        "corpora": corpora,
        "match": match,
        "tf": tf,
        "idf": idf,
        "narrower": narrower,
        "related": related,
        "similar": similar,
        "measure": measure,
        "classification": classification,
        "classmates": classmates,
        "words": words,
        "label_words": label_words,
        "language": language,
        "where": where,
        "thesaurus": thesaurus,
    }
    given = {name: value for name, value in search.items() if value is not None}
    with opened(workspace, neo4j) as session:
        result = session.relevance(
            judgements, topics=topics, run=run, cutoff=cutoff, depth=depth, out=out, **given
        )
    emit(result, format, _print_scores, result.per_topic)


def _print_scores(result: "RetrievalScores") -> None:
    print_fields(
        [
            ("Topics", result.topics),
            (f"Precision@{result.cutoff}", result.precision),
            (f"Recall@{result.cutoff}", result.recall),
            (f"nDCG@{result.cutoff}", result.ndcg),
            ("MAP", result.map),
            ("MRR", result.mrr),
        ]
    )
    worst = sorted(result.per_topic, key=lambda each: (each.ndcg, -each.relevant))[:_WORST_SHOWN]
    rows = [(t.topic, t.query, t.relevant, t.relevant_retrieved, t.ndcg) for t in worst]
    print_table(["Topic", "Query", "Relevant", "Found", "nDCG"], rows, "Worst topics")

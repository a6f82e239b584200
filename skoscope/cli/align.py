"""Mapping one thesaurus to another."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.embeddings import EmbeddingModelOption, EmbeddingsOption, chosen_embeddings
from skoscope.cli.options import (
    AuthorOption,
    Format,
    FormatOption,
    Neo4jOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table, print_text
from skoscope.cli.proposals import queued_in_words

if TYPE_CHECKING:
    from skoscope.model.alignment import ThesaurusAlignment
    from skoscope.model.mappings import ReferenceScores

app = typer.Typer()


@app.command()
def align(
    first: Annotated[
        str, typer.Argument(metavar="A", help="A thesaurus: a file, NAME or NAME@REVISION.")
    ],
    second: Annotated[str, typer.Argument(metavar="B", help="The thesaurus to map it to.")],
    min_score: Annotated[
        float, typer.Option(metavar="SCORE", help="Leave out mappings that are less likely.")
    ] = 0.5,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="Show labels in this language.")
    ] = None,
    embeddings: EmbeddingsOption = False,
    embedding_model: EmbeddingModelOption = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write .sssom.tsv, .ttl (SKOS) or .rdf (Alignment)."),
    ] = None,
    reference: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score the result against known mappings.")
    ] = None,
    propose: Annotated[
        bool, typer.Option("--propose", help="Put the mappings in the review queue of A.")
    ] = False,
    author: AuthorOption = None,
    limit: Annotated[
        int, typer.Option(min=1, help="How many of each relation to show. JSON and CSV have all.")
    ] = 20,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Propose mappings from one thesaurus to another."""

    with opened(workspace, neo4j) as session:
        result = session.align(
            first,
            second,
            min_score=min_score,
            language=language,
            embeddings=chosen_embeddings(embeddings, embedding_model),
            reference=reference,
            out=out,
            propose=propose,
            author=author,
        )
    emit(result, format, partial(_print_alignment, limit=limit), result.mappings)


def _scores(scores: "ReferenceScores | None") -> list[tuple[str, str]]:
    if scores is None:
        return []
    return [
        ("Precision", f"{scores.precision:.3f} ({scores.correct:,} of {scores.found:,} found)"),
        ("Recall", f"{scores.recall:.3f} ({scores.correct:,} of {scores.expected:,} expected)"),
        ("F1", f"{scores.f1:.3f}"),
    ]


def _print_alignment(result: "ThesaurusAlignment", limit: int) -> None:
    sides = {"A": result.first, "B": result.second}
    print_fields(
        [
            *(
                (key, f"{side.name}: mappings for {side.mapped:,} of {side.concepts:,} concepts")
                for key, side in sides.items()
            ),
            *result.counts.items(),
            ("Mapped already", result.existing or None),
            *_scores(result.reference),
            ("Proposals", result.queued and queued_in_words(result.queued)),
        ]
    )
    for relation, count in result.counts.items():
        shown = [each for each in result.mappings if each.relation == relation][:limit]
        if shown:
            rows = [[m.first.label, m.second.label, m.score, " ".join(m.evidence)] for m in shown]
            print_table(["A", "B", "Score", "Evidence"], rows, relation)
        if count > limit:
            print_text(f"And {count - limit:,} more. See them all with --format csv.", "dim")

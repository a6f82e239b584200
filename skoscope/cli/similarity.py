"""The commands that say how similar concepts are."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skoscope.cli.options import (
    MEASURE_OPTIONS,
    Format,
    FormatOption,
    LimitOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, emit_tables, print_fields, print_table, print_text, warn
from skoscope.errors import InputError
from skoscope.model.measure_options import taking

if TYPE_CHECKING:
    import pyarrow as pa

    from skoscope.model.thesaurus import Concept
    from skoscope.service.similarity.concepts import PairSimilarity
    from skoscope.service.similarity.sets import SetSimilarity

app = typer.Typer()

OutOption = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write a .csv or .parquet file.")
]

_MISTAKES_SHOWN = 100


@app.command()
@taking(MEASURE_OPTIONS)
def similarity(
    first: Annotated[
        str, typer.Argument(metavar="[A]", help="A URI, CURIE, notation or label.")
    ] = "",
    second: Annotated[str, typer.Argument(metavar="[B]")] = "",
    pairs: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A table with two concepts in each row.")
    ] = None,
    words: Annotated[
        bool, typer.Option("--words", help="Take the most similar concepts that have these labels.")
    ] = False,
    sets: Annotated[
        bool, typer.Option("--sets", help='A and B are sets of concepts, separated by ";".')
    ] = False,
    *,
    out: OutOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
    **options: Any,
) -> None:
    """Say how similar two concepts, words or sets are, and why."""
    from skoscope.service.output_files import require_apart

    require_apart(out, pairs, options["ic"])
    if (first or sets) if pairs else (not second or out or (sets and words)):
        raise InputError(
            "Give two concepts, words or sets; or --pairs FILE, which --out goes with."
        )
    options["thesaurus"] = thesaurus
    with opened(workspace, neo4j) as session:
        if pairs:
            emit_tables(
                _with_warnings(session.score_pairs(pairs, words=words, **options)), format, out
            )
        elif sets:
            sides = ([n.strip() for n in side.split(";") if n.strip()] for side in (first, second))
            emit(session.set_similarity(*sides, **options), format, _print_sets)
        else:
            emit(
                session.similarity(first, second, words=words, explain=True, **options),
                format,
                _print_pair,
            )


@app.command()
@taking(MEASURE_OPTIONS)
def nearest(
    concept: Annotated[str, typer.Argument(help="A URI, CURIE, notation or label.")],
    limit: LimitOption = 10,
    *,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
    **options: Any,
) -> None:
    """List the concepts that are most similar to one."""

    with opened(workspace, neo4j) as session:
        result = session.nearest(concept, limit=limit, thesaurus=thesaurus, **options)
    if not result and format == Format.TABLE:
        print_text("No other concept has a similarity above 0.")
    else:
        emit(result, format)


@app.command()
@taking(MEASURE_OPTIONS)
def matrix(
    rows: Annotated[
        Path | None, typer.Argument(help="A file with a concept on each line; all by default.")
    ] = None,
    columns: Annotated[
        Path | None,
        typer.Argument(help="The same for the columns; by default, the rows' concepts."),
    ] = None,
    long: Annotated[bool, typer.Option("--long", help="A row for each pair.")] = False,
    threshold: Annotated[
        float | None, typer.Option(help="Only pairs whose similarity reaches this value.")
    ] = None,
    *,
    out: OutOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
    **options: Any,
) -> None:
    """Score every concept of one list against every concept of another."""
    from skoscope.service.output_files import require_apart
    from skoscope.service.similarity.matrices import listed_concepts

    require_apart(out, rows, columns, options["ic"])
    axes = [listed_concepts(file) if file else None for file in (rows, columns)]
    with opened(workspace, neo4j) as session:
        options["thesaurus"] = thesaurus
        emit_tables(
            session.matrix_tables(*axes, long=long, threshold=threshold, **options), format, out
        )


def _with_warnings(tables: Iterable["pa.Table"]) -> Iterator["pa.Table"]:
    mistakes = 0
    for table in tables:
        bad = table.select(["line", "error"]).drop_null()
        for row in bad[: max(0, _MISTAKES_SHOWN - mistakes)].to_pylist():
            warn(f"line {row['line']}: {row['error']}")
        mistakes += len(bad)
        yield table
    if mistakes > _MISTAKES_SHOWN:
        warn(f'{mistakes:,} rows have no score. The column "error" says why.')


def _print_pair(result: "PairSimilarity") -> None:
    def joined(concepts: Iterable["Concept"], by: str) -> str:
        return by.join(concept.label for concept in concepts)

    why = result.explanation
    assert why
    print_fields(
        [
            (
                f"{'Similarity' if result.inverse is None else 'Distance'} ({result.measure})",
                result.score,
            ),
            ("Inverse", result.inverse),
            (
                "Subsumer",
                result.subsumer.label if result.subsumer else "none: they are unconnected",
            ),
            ("First path", joined(why.first_path, " → ")),
            ("Second path", joined(why.second_path, " → ")),
            ("Least common subsumers", joined(why.least_common_subsumers, "; ")),
        ]
    )


def _print_sets(result: "SetSimilarity") -> None:
    print_fields([(f"Best-match average ({result.measure})", result.score)])
    for title, matches in ("First set", result.first), ("Second set", result.second):
        rows = [[match.label, match.partner.label, match.score] for match in matches]
        print_table(["Concept", "Best match", "Score"], rows, title)

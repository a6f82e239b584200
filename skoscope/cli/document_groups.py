"""Groups of documents: by their metadata, or by clustering."""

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
from skoscope.cli.term_clusters import cluster

if TYPE_CHECKING:
    from skoscope.model.groups import Grouping

app = typer.Typer()

SetArgument = Annotated[str, typer.Argument(help="CORPUS/SET, or CORPUS for its auto set.")]
ConceptsOption = Annotated[int, typer.Option(help="How many typical concepts to give for each.")]
ReportOption = Annotated[Path | None, typer.Option(help="Write a map to this .html file.")]

_PAIRS_SHOWN = 10


@app.command()
def groups(
    annotation_set: SetArgument,
    by: Annotated[
        str | None, typer.Option(metavar="FIELD", help="A group for each value of this field.")
    ] = None,
    slices: Annotated[
        list[str] | None,
        typer.Option(
            "--slice", metavar="CONDITION", help="A group, such as year=1976..1978. Repeatable."
        ),
    ] = None,
    where: WhereOption = None,
    limit: Annotated[int, typer.Option(help="Describe this many groups, the largest.")] = 20,
    concepts: ConceptsOption = 10,
    out: Annotated[
        Path | None, typer.Option(help="Every group's fingerprint, as .csv or .parquet.")
    ] = None,
    report: ReportOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Show what groups of documents are about, and how alike they are."""
    with opened(workspace, neo4j) as session:
        result = session.groups(
            annotation_set,
            by=by,
            slices=slices or (),
            where=where or (),
            limit=limit,
            concepts=concepts,
            out=out,
            report=report,
            thesaurus=thesaurus,
        )
    emit(result, format, _print_grouping, result.groups)


@cluster.command()
def documents(
    annotation_set: SetArgument,
    clusters: Annotated[int, typer.Option(help="How many to form.")] = 20,
    seed: Annotated[int, typer.Option(help="The same seed gives the same clusters.")] = 0,
    where: WhereOption = None,
    concepts: ConceptsOption = 10,
    out: Annotated[
        Path | None, typer.Option(help="Each document's cluster, as .csv or .parquet.")
    ] = None,
    report: ReportOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Cluster documents by their concepts."""
    with opened(workspace, neo4j) as session:
        result = session.cluster_documents(
            annotation_set,
            clusters=clusters,
            seed=seed,
            where=where or (),
            concepts=concepts,
            out=out,
            report=report,
            thesaurus=thesaurus,
        )
    emit(result, format, _print_grouping, result.groups)


def _print_grouping(result: "Grouping") -> None:
    print_fields(
        [
            ("Set", result.annotation_set),
            ("Documents", result.documents),
            (f"Groups by {result.basis}", result.group_count),
            ("In no group", result.ungrouped or None),
        ]
    )
    groups = [
        (g.number, g.name, g.documents, g.cohesion, "; ".join(c.label for c in g.typical))
        for g in result.groups
    ]
    title = "Groups" if len(groups) == result.group_count else "Largest groups"
    print_table(["No.", "Name", "Documents", "Cohesion", "Typical concepts"], groups, title)
    pairs = [
        (p.first, p.second, p.similarity, p.overlap, "; ".join(c.label for c in p.shared))
        for p in result.pairs[:_PAIRS_SHOWN]
    ]
    if pairs:
        print_table(["No.", "No.", "Similarity", "Overlap", "Shared"], pairs, "Most alike")

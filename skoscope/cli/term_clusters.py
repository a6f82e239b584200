"""Building classifications from a corpus."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    LanguageOption,
    LimitOption,
    Neo4jOption,
    ThesaurusOption,
    WhereOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table

if TYPE_CHECKING:
    from skoscope.model.sweep import Sweep
    from skoscope.service.clusters.term_clusters import TermClustering

app = typer.Typer()
cluster = typer.Typer(help="Build classifications from a corpus.", no_args_is_help=True)
app.add_typer(cluster, name="cluster")

SourceArgument = Annotated[
    str, typer.Argument(help="CORPUS for its words, or CORPUS/SET for that set's concepts.")
]
MethodOption = Annotated[str, typer.Option(metavar="NAME", help="single-link, cliques or network.")]
CoefficientOption = Annotated[str, typer.Option(metavar="NAME", help="tanimoto, cosine or dice.")]
MinDocumentsOption = Annotated[int, typer.Option(help="Leave out terms of fewer documents.")]
PairedOption = Annotated[
    str | None,
    typer.Option(metavar="CORPUS", help="Link words to those of translations with the same ids."),
]
PairedLanguageOption = Annotated[
    str | None, typer.Option(metavar="CODE", help="The translations' language.")
]


@cluster.command()
def terms(
    source: SourceArgument,
    method: MethodOption = "single-link",
    measure: CoefficientOption = "tanimoto",
    threshold: Annotated[float, typer.Option(help="The least similarity of a link.")] = 0.5,
    name: Annotated[str | None, typer.Option(help="Store the result under this name.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite one so named.")] = False,
    out: Annotated[Path | None, typer.Option(help=".txt, .csv or .parquet.")] = None,
    limit: LimitOption = 10,
    min_documents: MinDocumentsOption = 2,
    where: WhereOption = None,
    language: LanguageOption = None,
    paired_with: PairedOption = None,
    paired_language: PairedLanguageOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Cluster words or concepts by the documents that they share."""

    with opened(workspace, neo4j) as session:
        result = session.cluster_terms(
            source,
            method=method,
            measure=measure,
            threshold=threshold,
            name=name,
            replace=replace,
            out=out,
            limit=limit,
            min_documents=min_documents,
            where=where or (),
            language=language,
            paired_with=paired_with,
            paired_language=paired_language,
            thesaurus=thesaurus,
        )
    emit(result, format, _print_clustering)


@cluster.command()
def sweep(
    source: SourceArgument,
    method: MethodOption = "single-link",
    measure: CoefficientOption = "tanimoto",
    start: Annotated[float, typer.Option(help="The lowest threshold.")] = 0.35,
    stop: Annotated[float, typer.Option(help="The highest threshold.")] = 1.0,
    step: Annotated[float, typer.Option(help="The distance between thresholds.")] = 0.05,
    out: Annotated[
        Path | None, typer.Option(help="The plot (.svg, .png) or the table (.csv, .parquet).")
    ] = None,
    min_documents: MinDocumentsOption = 2,
    where: WhereOption = None,
    language: LanguageOption = None,
    paired_with: PairedOption = None,
    paired_language: PairedLanguageOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Show how far a clustering of terms changes from one threshold to the next."""

    with opened(workspace, neo4j) as session:
        result = session.sweep_thresholds(
            source,
            method=method,
            measure=measure,
            start=start,
            stop=stop,
            step=step,
            out=out,
            min_documents=min_documents,
            where=where or (),
            language=language,
            paired_with=paired_with,
            paired_language=paired_language,
            thesaurus=thesaurus,
        )
    emit(result, format, _print_sweep, result.intervals)


@cluster.command("list")
def list_clusterings(
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the stored clusterings."""

    with opened(workspace, neo4j) as session:
        result = session.clusterings()
    emit(result, format)


@cluster.command()
def remove(name: str, workspace: WorkspaceOption = None, neo4j: Neo4jOption = None) -> None:
    """Remove a stored clustering."""

    with opened(workspace, neo4j) as session:
        session.remove_clustering(name)


def _print_clustering(result: "TermClustering") -> None:
    network = result.classification.network
    print_fields(
        [
            ("Stored as", result.name),
            ("Source", result.source),
            ("Method", f"{result.method}, {result.measure} of {result.threshold:g} or more"),
            ("Documents", result.documents),
            ("Terms", result.terms),
            ("Links", result.links),
            ("Classes", None if network else result.classes),
            ("Lone terms", result.lone_terms),
        ]
    )
    rows = [
        (c.similarity or c.size, "; ".join(c.terms) + "; …" * (c.size > len(c.terms)))
        for c in result.leading
    ]
    title = "Strongest links" if network else "Largest classes"
    print_table(["Similarity" if network else "Size", "Terms"], rows, title)


def _print_sweep(result: "Sweep") -> None:
    print_fields(
        [
            ("Source", result.source),
            ("Method", f"{result.method}, {result.measure}"),
            ("Documents", result.documents),
            ("Terms", result.terms),
            ("Pearson's correlation", result.pearson),
            ("Rank correlation", result.spearman),
        ]
    )
    rows = [(r.low, r.high, r.similarities, r.distance) for r in result.intervals]
    print_table(["From", "Below", "Similarities", "Distance"], rows, "Intervals")

"""The commands that say how good an indexing is."""

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skoscope.cli import annotations
from skoscope.cli.evaluation_tables import (
    print_alignment,
    print_consistency,
    print_contest,
    print_evaluation,
)
from skoscope.cli.options import (
    Format,
    FormatOption,
    IcOption,
    MeasureOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_text, warn
from skoscope.errors import InputError
from skoscope.model.measure_options import DEFAULTS

if TYPE_CHECKING:
    from skoscope.service.evaluation.set_pair import Scoring

app = typer.Typer()
app.add_typer(annotations.app, name="annotations")

_TABLE_ROWS = 20


class By(StrEnum):
    DOCUMENT = "document"
    ANNOTATION = "annotation"
    CONCEPT = "concept"
    BRANCH = "branch"


@app.command()
def evaluate(
    annotation_set: Annotated[
        str, typer.Argument(metavar="SET", help="CORPUS/SET, or CORPUS with --agreement.")
    ],
    reference: Annotated[
        str | None,
        typer.Option(metavar="SET", help="The set with the right subjects; manual by default."),
    ] = None,
    measure: MeasureOption = DEFAULTS["measure"],
    ic: IcOption = DEFAULTS["ic"],
    variant: Annotated[
        str, typer.Option(metavar="NAME", help="best-match, one-to-one or augmented.")
    ] = "best-match",
    top: Annotated[
        int | None, typer.Option(metavar="K", help="Keep each document's best K concepts.")
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(metavar="SCORE", help="Keep the concepts that reach this score.")
    ] = None,
    at: Annotated[
        list[int] | None,
        typer.Option(metavar="K", help="A rank for the figures at k; 1, 3, 5 and 10 by default."),
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="SET", help="Say whether SET beats this baseline.")
    ] = None,
    agreement: Annotated[
        bool, typer.Option("--agreement", help="Give the agreement among the corpus's indexers.")
    ] = False,
    indexer: Annotated[
        list[str] | None,
        typer.Option(metavar="SET", help="An indexer for --agreement; all sets by default."),
    ] = None,
    by: Annotated[
        By | None, typer.Option(help="Give a row for each document, concept or branch.")
    ] = None,
    under: Annotated[
        str | None, typer.Option(metavar="CONCEPT", help="Only concepts or branches below this.")
    ] = None,
    group_by: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Give one row for each metadata value.")
    ] = None,
    document: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Show this document's alignment.")
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Rows to give; 20 in a table, and otherwise all.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The bootstrap's seed.")] = 0,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Give an annotation set's precision and recall, or the agreement among indexers."""
    from skoscope.service.evaluation.set_pair import trial_warnings

    views: dict[str, object] = {
        "--against": against,
        "--by": by,
        "--group-by": group_by,
        "--document": document,
    }
    if agreement or indexer:
        views = {"--agreement": True, "--reference": reference, **views}
    if len(chosen := [name for name, given in {**views, "--at": at}.items() if given]) > 1:
        raise InputError(
            f"{chosen[0]} and {chosen[1]} ask for different results. Give one of them."
        )
    if under and by not in (By.CONCEPT, By.BRANCH):
        raise InputError("--under narrows a list of concepts. Add --by concept or --by branch.")
    scoring: Scoring = {
        "reference": reference,
        "measure": measure,
        "ic": ic,
        "variant": variant,
        "top": top,
        "threshold": threshold,
        "thesaurus": thesaurus,
    }
    result: Any
    table: Callable[[Any], None] | None = None
    with opened(workspace, neo4j) as session:
        if agreement or indexer:
            corpus, _, own = annotation_set.partition("/")
            result = session.evaluate_agreement(
                corpus,
                [*[own] * bool(own), *indexer] if indexer else (),
                measure=measure,
                ic=ic,
                variant=variant,
                top=top,
                threshold=threshold,
                thesaurus=thesaurus,
            )
            return emit(result, format, print_consistency, list(result.pairs))
        if against:
            result = session.evaluate_against(annotation_set, against, seed=seed, **scoring)
            table = print_contest
        elif group_by:
            result = session.evaluate_groups(annotation_set, group_by, seed=seed, **scoring)
        elif document or by == By.ANNOTATION:
            result = session.alignment(annotation_set, *document or (), **scoring)
            table = print_alignment
        elif by == By.DOCUMENT:
            result = session.evaluate_documents(annotation_set, **scoring)
        elif by == By.CONCEPT:
            result = session.evaluate_concepts(annotation_set, under=under, **scoring)
        elif by == By.BRANCH:
            result = session.evaluate_branches(annotation_set, under=under, **scoring)
        else:
            result = session.evaluate(annotation_set, at=at, seed=seed, **scoring)
            table = print_evaluation
        if isinstance(result, list):  # a list has no place for warnings
            for warning in trial_warnings(session, annotation_set, reference, thesaurus):
                warn(warning)
    if not isinstance(result, list):
        return emit(result, format, table)
    shown = result[: limit or (_TABLE_ROWS if format == Format.TABLE and not document else None)]
    emit(shown, format, table)
    if format == Format.TABLE and len(shown) < len(result):
        print_text(f"The first {len(shown):,} of {len(result):,}. Choose how many with --limit.")
    return None

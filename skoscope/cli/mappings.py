"""The commands on a thesaurus's mappings to other vocabularies."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skoscope.cli.options import (
    AuthorOption,
    Format,
    FormatOption,
    LimitOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_fields, print_table, print_text
from skoscope.cli.proposals import IdArgument, queued_in_words

if TYPE_CHECKING:
    from skoscope.service.alignment.annotations import AnnotationsTranslated
    from skoscope.service.alignment.imported_mappings import MappingsImported
    from skoscope.service.alignment.proposals import MappingReview
    from skoscope.service.mappings.contexts import ConceptContext
    from skoscope.service.mappings.release_check import ChangedMapping

app = typer.Typer()
mappings = typer.Typer(help="Review, exchange, check and use mappings.", no_args_is_help=True)
app.add_typer(mappings, name="mappings")

ToOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="Only mappings to this thesaurus.")
]
LabelsOption = Annotated[
    str | None, typer.Option("--language", metavar="CODE", help="The language of the labels.")
]


@mappings.command("list")
def list_mappings(
    to: ToOption = None,
    language: LabelsOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Count a thesaurus's mappings to each vocabulary. JSON and CSV list them all."""
    with opened(workspace, neo4j) as session:
        if format != Format.TABLE:
            emit(session.mappings(to=to, language=language, thesaurus=thesaurus), format)
            return
        name = to and session.entry(to).thesaurus
        found = session.mapped_vocabularies(thesaurus=thesaurus)
    relations = list(dict.fromkeys(relation for each in found for relation in each.counts))
    shown = (each for each in found if name in (None, each.name))
    rows = [[each.name, *(each.counts.get(r, 0) for r in relations)] for each in shown]
    print_table(["To", *relations], rows)


@mappings.command()
def show(
    id: IdArgument,
    language: LabelsOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Show a proposed mapping's two concepts side by side, with the evidence and runners-up."""
    with opened(workspace, neo4j) as session:
        review = session.proposed_mapping(id, language=language, thesaurus=thesaurus)
    emit(review, format, _print_review)


@mappings.command()
def accept(
    min_score: Annotated[
        float, typer.Option(metavar="SCORE", help="The lowest score to accept.")
    ] = 0.9,
    relation: Annotated[
        list[str] | None, typer.Option(help="exactMatch by default. Repeatable.")
    ] = None,
    to: ToOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count them.")] = False,
    author: AuthorOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Accept the proposed mappings that are sure, as one revision."""
    options: dict[str, Any] = {"relations": relation} if relation else {}
    with opened(workspace, neo4j) as session:
        result = session.accept_mappings(
            min_score=min_score,
            to=to,
            dry_run=dry_run,
            author=author,
            thesaurus=thesaurus,
            **options,
        )
    emit(result, format)


@mappings.command()
def export(
    out: Annotated[
        Path, typer.Option(metavar="FILE", help=".sssom.tsv, .ttl (SKOS) or .rdf (Alignment).")
    ],
    to: ToOption = None,
    language: LabelsOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Write a thesaurus's mappings as SSSOM, as SKOS or in the Alignment format."""
    with opened(workspace, neo4j) as session:
        result = session.export_mappings(out, to=to, language=language, thesaurus=thesaurus)
    emit(result, format)


@mappings.command("import")
def import_mappings(
    file: Annotated[Path, typer.Argument(help="SSSOM, SKOS, the Alignment format or a table.")],
    propose: Annotated[
        bool, typer.Option("--propose", help="Put them in the review queue instead.")
    ] = False,
    author: AuthorOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Add the mappings in a file to a thesaurus, as one revision."""
    with opened(workspace, neo4j) as session:
        result = session.import_mappings(file, propose=propose, author=author, thesaurus=thesaurus)
    emit(result, format, _print_import)


@mappings.command()
def check(
    language: LabelsOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """List the mappings in which a concept is gone, deprecated, renamed, redefined or moved."""
    with opened(workspace, neo4j) as session:
        found = session.check_mappings(language=language, thesaurus=thesaurus)
    emit(found, format, _print_changed)


@mappings.command()
def settle(
    action: Annotated[str, typer.Argument(help="keep, remove or replace.")],
    concept: Annotated[
        str | None, typer.Argument(help="Only this concept's mappings; a label or URI.")
    ] = None,
    target: Annotated[str | None, typer.Argument(help="Only the mapping to this concept.")] = None,
    every: Annotated[bool, typer.Option("--all", help="All that check lists.")] = False,
    author: AuthorOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Keep or remove mappings that check lists, or move them to a concept's replacement."""
    if every == (concept is not None):
        raise typer.BadParameter("Name a concept, or give --all.")
    with opened(workspace, neo4j) as session:
        result = session.settle_mappings(
            action, concept, target, author=author, thesaurus=thesaurus
        )
    emit(result, format)


@mappings.command()
def translate(
    annotation_set: Annotated[str, typer.Argument(metavar="CORPUS/SET")],
    to: Annotated[str, typer.Option(metavar="NAME", help="The thesaurus to translate it into.")],
    file: Annotated[
        Path | None,
        typer.Option(
            "--mappings", metavar="FILE", help="Use this file's mappings, not the stored ones."
        ),
    ] = None,
    relation: Annotated[
        list[str] | None, typer.Option(help="exactMatch and closeMatch by default. Repeatable.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(metavar="SET", help="The new set's name; SET-NAME by default.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite a set so named.")] = False,
    limit: LimitOption = 20,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Copy an annotation set into another thesaurus, and say what is lost."""
    options: dict[str, Any] = {"relations": relation} if relation else {}
    with opened(workspace, neo4j) as session:
        result = session.translate_annotations(
            annotation_set,
            to=to,
            mappings=file,
            name=name,
            replace=replace,
            limit=limit,
            thesaurus=thesaurus,
            **options,
        )
    emit(result, format, _print_translation, result.unmapped)


def _print_review(review: "MappingReview") -> None:
    def column(concept: "ConceptContext") -> list[str]:
        more = concept.narrower_count - len(concept.narrower)
        return [
            concept.label,
            " | ".join(" > ".join(path) for path in concept.paths),
            "; ".join(concept.narrower) + f" and {more:,} more" * bool(more),
            "; ".join(concept.synonyms),
            " ".join(concept.notes),
            concept.uri,
        ]

    evidence = " ".join(review.evidence)
    print_fields([("Relation", review.relation), ("Score", review.second.score), ("Why", evidence)])
    captions = "Concept", "Below", "Narrower", "Other labels", "Notes", "URI"
    rows = zip(captions, column(review.first), column(review.second), strict=True)
    headers = ["", review.first.thesaurus or "", review.vocabulary]
    print_table(headers, [row for row in rows if any(row[1:])], "Side by side")
    others = [(c.label, c.score, column(c)[1], c.uri) for c in review.runners_up]
    print_table(["Concept", "Score", "Below", "URI"], others, "Runners-up")


def _print_import(result: "MappingsImported") -> None:
    print_fields(
        [
            ("Thesaurus", result.thesaurus),
            ("Proposals", queued_in_words(result.queued))
            if result.queued
            else ("Added", result.added),
            ("There already", result.present or None),
            ("Rejected before", result.rejected or None),
            ("Refused", result.refused or None),
            ("Revision", result.revision and str(result.revision)),
        ]
    )


def _print_changed(found: "list[ChangedMapping]") -> None:
    if not found:
        print_text("No mapping needs another look.")
        return
    rows = [
        (
            m.thesaurus,
            m.first.label,
            m.relation,
            m.second.label,
            " ".join(c.text for c in m.changes),
        )
        for m in found
    ]
    print_table(["In", "Concept", "Relation", "Mapped to", "What has changed"], rows)
    print_text("\nDecide on them with: mappings settle", "dim")


def _print_translation(result: "AnnotationsTranslated") -> None:
    def share(part: int, whole: int) -> str:
        return f"{part:,} of {whole:,} ({part / whole:.1%})"

    def by_relation(counts: dict[str, int]) -> str:
        return ", ".join(f"{count:,} by {relation}" for relation, count in counts.items())

    print_fields(
        [
            ("New set", result.name),
            ("Subjects translated", by_relation(result.carried)),
            ("Subjects lost", share(result.lost, result.subjects)),
            ("Of those, mapped", by_relation(result.lost_by_relation)),
            ("Documents that lose some", share(result.documents_with_losses, result.documents)),
            ("Documents that lose all", share(result.documents_emptied, result.documents)),
            ("Concepts not translated", result.unmapped_concepts),
        ]
    )
    if rows := [(c.label, c.documents, ", ".join(c.other_relations)) for c in result.unmapped]:
        headers = ["Concept", "Documents", "Mappings not followed"]
        print_table(headers, rows, "The most used concepts that were not translated")

"""The commands that say where a thesaurus and its use stand out."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from skoscope.cli.fit_lists import words
from skoscope.cli.options import (
    Format,
    FormatOption,
    LimitOption,
    Neo4jOption,
    ThesaurusOption,
    WhereOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_table, warn

if TYPE_CHECKING:
    from skoscope.model.findings import Finding

app = typer.Typer()

_NAMES = (
    "Of annotations: overused, underused, surprise, ic-difference, frequency, ic. Of the "
    "structure: intrinsic-ic, depth, height, hyponyms, ic-variance, height-variance, "
    "ic-deviation, height-deviation."
)
_SET = "CORPUS/SET; it may be left out where one corpus has annotations."


def _option(name: str, metavar: str | None, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help)


SetOption = Annotated[str | None, _option("--set", "SET", _SET)]
SetArgument = Annotated[str | None, typer.Argument(metavar="SET", help=_SET)]
SameSetOption = Annotated[str | None, _option("--set", "SET", "The annotation set, as CORPUS/SET.")]
ReferenceOption = Annotated[
    str | None, _option("--reference", "SET", "Compare with this set, not with the structure.")
]
ReferenceWhereOption = Annotated[
    list[str] | None,
    _option(
        "--reference-where", "CONDITION", "Compare with the documents that meet this condition."
    ),
]


@app.command()
def analyze(
    name: Annotated[str, typer.Argument(help=_NAMES)],
    annotation_set: SetOption = None,
    where: WhereOption = None,
    reference: ReferenceOption = None,
    reference_where: ReferenceWhereOption = None,
    branches: Annotated[
        bool | None,
        _option("--branches/--concepts", None, "List separate branches, or assignable concepts."),
    ] = None,
    lowest: Annotated[bool, _option("--lowest", None, "List the lowest values first.")] = False,
    occurrences: Annotated[
        bool, _option("--occurrences", None, "Count occurrences, not documents.")
    ] = False,
    cumulative: Annotated[
        bool, _option("--cumulative", None, "frequency: include all that is below.")
    ] = False,
    log: Annotated[bool, _option("--log", None, "frequency: give ln(1 + count).")] = False,
    raw: Annotated[bool, _option("--raw", None, "ic, intrinsic-ic: do not normalise.")] = False,
    out: Annotated[
        list[Path] | None,
        _option(
            "--out",
            "FILE",
            "Write the treemap (.html, .svg, .png) or all values (.csv, .parquet). Repeatable.",
        ),
    ] = None,
    top: Annotated[
        str | None, _option("--top", "CONCEPT", "Draw only this branch in an SVG or PNG.")
    ] = None,
    language: Annotated[str | None, _option("--language", "CODE", "The labels' language.")] = None,
    limit: LimitOption = 20,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Rank concepts or branches by an analysis, and draw its treemap."""
    from skoscope.service.fit.analysis_result import EXTENSIONS, Among
    from skoscope.service.output_files import require_writable

    for file in out or ():
        require_writable(file, *EXTENSIONS)
    with opened(workspace, neo4j) as session:
        analysis = session.analysis(
            name,
            annotation_set=annotation_set,
            where=where or (),
            reference=reference,
            reference_where=reference_where or (),
            occurrences=occurrences,
            cumulative=cumulative,
            log=log,
            raw=raw,
            language=language,
            thesaurus=thesaurus,
        )
        among: Among = None if branches is None else "branches" if branches else "concepts"
        findings = analysis.ranked(limit, among=among, lowest=lowest)
        for file in out or ():
            analysis.save(file, top=top, among=among, lowest=lowest)
    for warning in analysis.warnings:
        warn(warning)
    emit(findings, format, lambda _: _print_findings(findings, analysis.title))


@app.command()
def suitability(
    name: SetArgument = None,
    annotation_set: SameSetOption = None,
    where: WhereOption = None,
    reference: ReferenceOption = None,
    reference_where: ReferenceWhereOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Say in bits how far the use of concepts is from even, or from another set's."""

    with opened(workspace, neo4j) as session:
        result = session.suitability(
            annotation_set=name or annotation_set,
            where=where or (),
            reference=reference,
            reference_where=reference_where or (),
            thesaurus=thesaurus,
        )
    emit(result, format)


@app.command()
def stats(
    name: SetArgument = None,
    annotation_set: SameSetOption = None,
    where: WhereOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Count a set's documents, annotations per document and distinct concepts."""

    with opened(workspace, neo4j) as session:
        result = session.stats(name or annotation_set, where=where or (), thesaurus=thesaurus)
    emit(result, format)


def _print_findings(findings: list["Finding"], title: str) -> None:
    whole = all(finding.value.is_integer() for finding in findings)
    columns: dict[str, list[Any]] = {
        "Concept": [finding.label for finding in findings],
        "Value": [int(finding.value) if whole else finding.value for finding in findings],
        "Observed": [finding.observed for finding in findings],
        "Expected": [finding.expected for finding in findings],
        "Misleading word": [f.misleading and f.misleading.wording for f in findings],
        "Words that matched": [words(finding.evidence) or None for finding in findings],
        "URI": [finding.uri for finding in findings],
    }
    shown = {name: cells for name, cells in columns.items() if set(cells) - {None}}
    print_table(list(shown), list(zip(*shown.values(), strict=True)), title)

"""Checking a thesaurus's integrity and quality."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from skoscope.cli.options import (
    AuthorOption,
    Format,
    FormatOption,
    Neo4jOption,
    ReasonOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_table, print_text, warn
from skoscope.errors import InputError
from skoscope.model.wording import counted

if TYPE_CHECKING:
    from skoscope.model.checked import Checked, Findings

app = typer.Typer()

_CHOICE = "checks, by name, SKOS number (S14), qSKOS id or severity; separated by commas."
_STYLES = {"error": "bold red", "warning": "bold yellow", "info": "bold"}


@app.command()
def check(
    files: Annotated[
        list[Path] | None,
        typer.Argument(help="The files of one thesaurus; by default, the workspace's thesaurus."),
    ] = None,
    corpus: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Order findings by the documents that they touch."),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="CHECKS", help=f"Run only these {_CHOICE}")
    ] = None,
    skip: Annotated[
        list[str] | None, typer.Option(metavar="CHECKS", help=f"Leave out these {_CHOICE}")
    ] = None,
    limit: Annotated[
        int, typer.Option(min=0, help="How many findings to show for each check.")
    ] = 3,
    language: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language of the labels.")
    ] = None,
    fix: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="First make this finding's fix.")
    ] = None,
    intended: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="First mark this finding as intended, with a --reason."),
    ] = None,
    not_intended: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="First take this finding's mark back.")
    ] = None,
    reason: ReasonOption = None,
    author: AuthorOption = None,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Check a thesaurus's integrity and quality. The exit status is 1 if there are errors."""
    if files and (fix or intended or not_intended):
        raise InputError("A file is only read. Load it, to mend its findings or to mark them.")
    with opened(workspace, neo4j, temporary=bool(files) and not corpus) as session:
        mending = session.fixes(*fix, thesaurus=thesaurus) if fix else []
        if intended:
            session.mark_intended(
                *intended, reason=reason or "", author=author, thesaurus=thesaurus
            )
        if not_intended:
            session.unmark_intended(*not_intended, thesaurus=thesaurus)
        if mending:
            done = session.edit(*mending, reason=reason or "", author=author, thesaurus=thesaurus)
            if format == Format.TABLE:
                print_text(f"Saved as revision {done.revision}: {done.reason}\n")
        result = session.check(
            *files or (),
            thesaurus=thesaurus,
            corpus=corpus,
            only=only or (),
            skip=skip or (),
            language=language,
        )
    if format == Format.CSV:
        _csv(result)
    else:
        emit(result, format, partial(_table, limit=limit, with_info=bool(only), loaded=not files))
    if result.errors:
        raise typer.Exit(1)


def _csv(result: "Checked") -> None:
    from skoscope.model.checks import FINDING_COLUMNS

    for warning in result.warnings:
        warn(warning)
    if result.findings:
        rows = [{name: getattr(f, name) for name in FINDING_COLUMNS} for f in result.findings]
        emit(rows, Format.CSV)
    else:
        print(",".join(FINDING_COLUMNS))


def _table(result: "Checked", limit: int, with_info: bool, loaded: bool) -> None:
    """The counts, and then examples. Those of mere information are shown only on request."""
    total = {s: sum(row.findings for row in result.summary if row.severity == s) for s in _STYLES}
    checks = len({*result.passed, *(row.check for row in result.summary)})
    print_text(
        f"{result.name}, {counted(result.concepts, 'concept')}: {counted(result.errors, 'error')}, "
        f"{counted(total['warning'], 'warning')}, {total['info']:,} for information. "
        f"{len(result.passed)} of {counted(checks, 'check')} passed.",
        "bold",
    )
    if result.findings:
        _findings(result, limit, with_info, loaded)
    if result.intended:
        print_text(f"\nMarked as intended: {len(result.intended):,}", "bold")
    for marked in result.intended[:limit]:
        print_text(f"  {marked.id}  {marked.message}")
        print_text(f"    {marked.author}, {marked.time[:10]}: {marked.reason}", "dim")


def _findings(result: "Checked", limit: int, with_info: bool, loaded: bool) -> None:
    print_text("")
    print_table(
        ["Severity", "Check", "Findings"],
        [[row.severity, row.check, row.findings] for row in result.summary],
    )
    sections = {
        (severity, check): findings
        for (check, severity), findings in result.findings.by_check().items()
        if limit and (with_info or severity != "info")
    }
    for severity in _STYLES:
        for key, findings in sections.items():
            if key[0] == severity:
                _section(findings, limit, loaded)
    if sum(min(len(findings), limit) for findings in sections.values()) < len(result.findings):
        print_text("\nFor more: --only CHECK --limit N. For all, with URIs: --format csv.", "dim")
    if loaded and sections:
        print_text(
            "To make a fix: --fix ID. To accept a finding: --intended ID --reason TEXT.", "dim"
        )


def _section(findings: "Findings", limit: int, loaded: bool) -> None:
    first = findings[0]
    part = f" ({limit:,} of {len(findings):,})" if len(findings) > limit else ""
    print_text(f"\n{first.severity}: {first.check}{part}", _STYLES[first.severity])
    for finding in findings[:limit]:
        reach = "" if finding.documents is None else f" [{counted(finding.documents, 'document')}]"
        print_text(f"  {f'{finding.id}  ' * loaded}{finding.message}{reach}")
        if loaded and finding.fix:
            print_text(f"    Fix: {finding.fix_description}.", "dim")
    print_text(f"  Remedy: {first.remedy}", "dim")

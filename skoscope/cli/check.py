"""Checking a thesaurus's integrity and quality."""

from collections import defaultdict
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from skoscope.cli.options import (
    Format,
    FormatOption,
    Neo4jOption,
    ThesaurusOption,
    WorkspaceOption,
    opened,
)
from skoscope.cli.output import emit, print_table, print_text, warn
from skoscope.model.checks import Checked, CheckFinding
from skoscope.model.wording import counted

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
    limit: Annotated[int, typer.Option(min=0, help="Examples of each check in the table.")] = 3,
    thesaurus: ThesaurusOption = None,
    format: FormatOption = Format.TABLE,
    workspace: WorkspaceOption = None,
    neo4j: Neo4jOption = None,
) -> None:
    """Check a thesaurus's integrity and quality. The exit status is 1 if there are errors."""

    with opened(workspace, neo4j, temporary=bool(files) and not corpus) as opened_workspace:
        result = opened_workspace.check(
            *files or (), thesaurus=thesaurus, corpus=corpus, only=only or (), skip=skip or ()
        )
    if format == Format.CSV:
        _csv(result)
    else:
        emit(result, format, partial(_table, limit=limit, with_info=bool(only)))
    if result.errors:
        raise typer.Exit(1)


def _csv(result: Checked) -> None:
    for warning in result.warnings:
        warn(warning)
    if result.findings:
        emit(result.findings, Format.CSV)
    else:
        print(",".join(field.name for field in fields(CheckFinding)))


def _table(result: Checked, limit: int, with_info: bool) -> None:
    """The counts, and then examples. Those of mere information are shown only on request."""
    total = {s: sum(row.findings for row in result.summary if row.severity == s) for s in _STYLES}
    checks = len({*result.passed, *(row.check for row in result.summary)})
    print_text(
        f"{result.name}, {counted(result.concepts, 'concept')}: {counted(result.errors, 'error')}, "
        f"{counted(total['warning'], 'warning')}, {total['info']:,} for information. "
        f"{len(result.passed)} of {counted(checks, 'check')} passed.",
        "bold",
    )
    if not result.findings:
        return
    print_text("")
    print_table(
        ["Severity", "Check", "Findings"],
        [[row.severity, row.check, row.findings] for row in result.summary],
    )
    sections = defaultdict(list)
    for finding in result.findings:
        if limit and (with_info or finding.severity != "info"):
            sections[finding.severity, finding.check].append(finding)
    for severity in _STYLES:
        for key, findings in sections.items():
            if key[0] == severity:
                _section(findings, limit)
    if sum(min(len(findings), limit) for findings in sections.values()) < len(result.findings):
        print_text("\nFor more: --only CHECK --limit N. For all, with URIs: --format csv.", "dim")


def _section(findings: list[CheckFinding], limit: int) -> None:
    first = findings[0]
    part = f" ({limit:,} of {len(findings):,})" if len(findings) > limit else ""
    print_text(f"\n{first.severity}: {first.check}{part}", _STYLES[first.severity])
    for finding in findings[:limit]:
        reach = "" if finding.documents is None else f" [{counted(finding.documents, 'document')}]"
        print_text(f"  {finding.message}{reach}")
    print_text(f"  Remedy: {first.remedy}", "dim")

"""Checking a thesaurus, in files or in the workspace. Nothing is written to either."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.skos.interpreting import interpret
from skoscope.loaders.sources import read_source
from skoscope.model.checked import Checked, Findings, Section
from skoscope.model.progress import Progress, silent
from skoscope.model.settings import Neo4jSettings
from skoscope.model.source import Source, merge_sources
from skoscope.model.statements import Statements
from skoscope.model.wording import listed
from skoscope.service.checks.affected_documents import by_documents
from skoscope.service.checks.catalogue import Check, chosen
from skoscope.service.checks.findings import sections_of
from skoscope.service.checks.intended import set_apart
from skoscope.service.checks.statements import Survey
from skoscope.service.checks.structure import GraphSurvey
from skoscope.service.corpora.annotations import find_set
from skoscope.service.state.session import Location, Session


def check(
    session: Session,
    *files: Location,
    thesaurus: str | None = None,
    corpus: str | None = None,
    only: str | Sequence[str] = (),
    skip: str | Sequence[str] = (),
    language: str | None = None,
) -> Checked:
    """Check the files as one thesaurus, or else the workspace's thesaurus.

    `corpus`, a corpus or a set `CORPUS/SET`, orders the findings by the documents that they touch.
    `only` and `skip` take checks' names, SKOS numbers such as S14, qSKOS ids, or severities.
    The messages name the concepts by their labels in `language`.
    """
    checked = every_finding(session, files, thesaurus, corpus, chosen(only, skip), language)
    return checked if files else set_apart(session, checked)


def every_finding(
    session: Session,
    files: Sequence[Location],
    thesaurus: str | None,
    corpus: str | None,
    checks: Sequence[Check],
    language: str | None = None,
) -> Checked:
    """Those that are marked as intended are among the others."""
    annotation_set = find_set(session, corpus, thesaurus) if corpus else None
    name, source = _source(session, files, thesaurus)
    survey, findings = examine(source.statements, checks, session.neo4j, session.progress, language)
    if annotation_set:
        session.progress("Counting documents", 0, None)
        interpreted, _ = interpret(source.statements, name)
        findings = by_documents(session, findings, interpreted, annotation_set)
    failed = {row.check for row in findings.summary}
    empty = f"{name} has no concept in SKOS. If it should, check the file and its SKOS prefix."
    return Checked(
        name=name,
        concepts=len(survey.concepts),
        schemes=len(survey.schemes),
        collections=len(survey.collections),
        annotation_set=annotation_set.name if annotation_set else None,
        errors=findings.errors,
        summary=findings.summary,
        passed=tuple(check.name for check in checks if check.name not in failed),
        findings=findings,
        warnings=(*source.warnings, *([] if len(survey.involved) else [empty])),
    )


def examine(
    statements: Statements,
    checks: Sequence[Check],
    neo4j: Neo4jSettings | None = None,
    progress: Progress = silent,
    language: str | None = None,
) -> tuple[Survey, Findings]:
    """The findings in any statements, the gravest first. Only structural checks start a graph."""
    found: dict[str, list[Section]] = {}
    graphs = ExitStack()
    survey = GraphSurvey(statements, neo4j, graphs, language)

    def run(structural: bool) -> None:
        for check in checks:
            if check.structural == structural:
                progress("Checking", len(found), len(checks))
                found[check.name] = list(sections_of(survey, check))

    with graphs:  # the other checks can then use the graph's memory
        run(structural=True)
    run(structural=False)
    return survey, Findings.of(section for check in checks for section in found[check.name])


def _source(
    session: Session, files: Sequence[Location], thesaurus: str | None
) -> tuple[str, Source]:
    if not files:
        entry = session.entry(thesaurus)
        return entry.thesaurus, Source(session.record.statements(entry), entry.prefixes, ())
    if thesaurus is not None:
        raise InputError("Name either files or a thesaurus of the workspace, not both.")
    paths = [Path(file) for file in files]
    source = merge_sources([read_source(path, session.progress) for path in paths])
    return listed([path.name for path in paths]), source

"""A check's findings as a person reads them: by check, each with its concepts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow.compute as pc

from skoscope.loaders.lookup import strings
from skoscope.model.checked import Checked
from skoscope.model.checks import CheckFinding, Severity
from skoscope.model.thesaurus import Concept
from skoscope.service.checks.catalogue import CHECKS
from skoscope.service.checks.check import every_finding
from skoscope.service.checks.intended import set_apart
from skoscope.service.corpora.annotations import find_set
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

MOST_EXAMPLES = 200
MOST_CONCEPTS = 10


@dataclass(frozen=True)
class Example:
    message: str
    concepts: tuple[Concept, ...]
    """Those of its resources that are current concepts."""
    documents: int | None
    id: str
    fix_description: str
    fix: tuple[dict[str, Any], ...]


@dataclass(frozen=True)
class IntendedExample(Example):
    check: str
    author: str
    time: str
    reason: str


@dataclass(frozen=True)
class Issue:
    check: str
    severity: Severity
    remedy: str
    findings: int
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Overview:
    issues: tuple[Issue, ...]
    passed: tuple[str, ...]
    warnings: tuple[str, ...]
    intended: tuple[IntendedExample, ...]


def overview(
    session: Session,
    thesaurus: str,
    corpus: str | None = None,
    offset: int = 0,
    language: str | None = None,
) -> Overview:
    """Every check that finds something, with its first findings from `offset` on."""
    checked = full_check(session, thesaurus, corpus, language)
    return _by_check(checked, session.revision(thesaurus), offset, language)


def full_check(
    session: Session, thesaurus: str, corpus: str | None = None, language: str | None = None
) -> Checked:
    """It is kept with the revision, for those who read it page by page."""
    file = corpus and find_set(session, corpus, thesaurus).file
    revision = session.revision(thesaurus)
    language = revision.language(language) or next(iter(revision.thesaurus.languages), None)
    return set_apart(session, _checked(session, revision, corpus, language, version=file))


@derived
def _checked(
    session: Session,
    revision: Revision,
    corpus: str | None,
    language: str | None,
    *,
    version: object,
) -> Checked:
    return every_finding(session, (), revision.name, corpus, CHECKS, language)


def _by_check(checked: Checked, revision: Revision, offset: int, language: str | None) -> Overview:
    groups = checked.findings.by_check()

    def issue(name: str, severity: Severity) -> Issue:
        found = groups[name, severity]
        examples = _examples(found[offset : offset + MOST_EXAMPLES], revision, language)
        return Issue(name, severity, found[0].remedy, len(found), examples)

    issues = tuple(issue(row.check, row.severity) for row in checked.summary)
    intended = tuple(
        IntendedExample(
            **vars(example), check=own.check, author=own.author, time=own.time, reason=own.reason
        )
        for example, own in zip(
            _examples(checked.intended, revision, language), checked.intended, strict=True
        )
    )
    return Overview(issues, checked.passed, checked.warnings, intended)


def _examples(
    findings: Sequence[CheckFinding], revision: Revision, language: str | None
) -> tuple[Example, ...]:
    named = [finding.resources[:MOST_CONCEPTS] for finding in findings]
    uris = strings([uri for resources in named for uri in resources])
    nodes = pc.index_in(uris, revision.thesaurus.uris).drop_null().to_pylist()
    concepts = (revision.concept(node, language) for node in nodes)
    known = {concept.uri: concept for concept in concepts}
    return tuple(
        Example(
            each.message,
            tuple(known[u] for u in resources if u in known),
            each.documents,
            each.id,
            each.fix_description,
            each.fix,
        )
        for each, resources in zip(findings, named, strict=True)
    )

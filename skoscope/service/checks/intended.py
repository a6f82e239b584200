"""Setting apart the findings that are marked as intended."""

from dataclasses import fields, replace

from skoscope.loaders.lookup import strings
from skoscope.model.checked import Checked
from skoscope.model.checks import CheckFinding, IntendedFinding
from skoscope.service.state.session import Session
from skoscope.storage.intended_findings import Mark, marks_of
from skoscope.storage.public_record import PublicRecord


def set_apart(session: Session, checked: Checked) -> Checked:
    """Marks name people and their reasons, so the public sees none."""
    public = isinstance(session.record, PublicRecord)
    if public or not (marks := marks_of(session.database, checked.name)):
        return checked
    checks = {mark.check for mark in marks.values()}
    intended, findings = checked.findings.parted(strings(marks), checks)
    cleared = {row.check for row in checked.summary} - {row.check for row in findings.summary}
    return replace(
        checked,
        errors=findings.errors,
        summary=findings.summary,
        passed=(*checked.passed, *sorted(cleared)),
        findings=findings,
        intended=tuple(with_mark(finding, marks[finding.id]) for finding in intended),
    )


def with_mark(finding: CheckFinding, mark: Mark) -> IntendedFinding:
    values = {field.name: getattr(finding, field.name) for field in fields(CheckFinding)}
    return IntendedFinding(**values, author=mark.author, time=mark.time, reason=mark.reason)

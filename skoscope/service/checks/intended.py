"""Setting apart the findings that are marked as intended."""

from collections import Counter
from dataclasses import fields, replace

from skoscope.model.checks import CheckCount, Checked, CheckFinding, IntendedFinding, Severity
from skoscope.service.state.session import Session
from skoscope.storage.intended_findings import Mark, marks_of
from skoscope.storage.public_record import PublicRecord


def set_apart(session: Session, checked: Checked) -> Checked:
    """Marks name people and their reasons, so the public sees none."""
    public = isinstance(session.record, PublicRecord)
    if public or not (marks := marks_of(session.database, checked.name)):
        return checked
    findings = tuple(finding for finding in checked.findings if finding.id not in marks)
    counts = Counter((finding.check, finding.severity) for finding in findings)
    summary = tuple(
        CheckCount(row.check, row.severity, counts[row.check, row.severity])
        for row in checked.summary
        if counts[row.check, row.severity]
    )
    cleared = {row.check for row in checked.summary} - {row.check for row in summary}
    return replace(
        checked,
        errors=sum(finding.severity == Severity.ERROR for finding in findings),
        summary=summary,
        passed=(*checked.passed, *sorted(cleared)),
        findings=findings,
        intended=tuple(with_mark(f, marks[f.id]) for f in checked.findings if f.id in marks),
    )


def with_mark(finding: CheckFinding, mark: Mark) -> IntendedFinding:
    values = {field.name: getattr(finding, field.name) for field in fields(CheckFinding)}
    return IntendedFinding(**values, author=mark.author, time=mark.time, reason=mark.reason)

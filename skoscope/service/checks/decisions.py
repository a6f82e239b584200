"""What can be done with a finding: mend it, or mark it as intended."""

from collections.abc import Sequence
from datetime import UTC, datetime

from skoscope.errors import InputError, NotFoundError
from skoscope.loaders.lookup import strings
from skoscope.model.checks import CheckFinding, IntendedFinding
from skoscope.model.edits import Edit
from skoscope.model.messages import with_options
from skoscope.model.texts import tidy
from skoscope.service.checks.intended import with_mark
from skoscope.service.checks.overview import full_check
from skoscope.service.state.concept_names import spelt
from skoscope.service.state.session import Session
from skoscope.storage.intended_findings import Mark, add_marks, marks_of, remove_marks


def fixes(session: Session, *findings: str, thesaurus: str | None = None) -> list[Edit]:
    """The edits that mend the findings with these ids, for `edit`, `propose` or `preview`."""
    found = _named(session, session.entry(thesaurus).thesaurus, findings)
    for finding in found:
        if not finding.fix:
            raise InputError(f"The finding {finding.id} has no ready fix. {finding.remedy}")
    return [edit for fix in dict.fromkeys(finding.edits for finding in found) for edit in fix]


def mark_intended(
    session: Session,
    *findings: str,
    reason: str,
    author: str | None = None,
    thesaurus: str | None = None,
) -> list[IntendedFinding]:
    """Mark the findings with these ids as intended. They are listed apart, and are no errors."""
    if not reason.strip():
        raise InputError(with_options("Say why it is intended, with {reason}."))
    name, time = session.entry(thesaurus).thesaurus, datetime.now(UTC).isoformat(timespec="seconds")
    found = _named(session, name, findings)
    who = tidy(author or "") or session.author
    marks = [Mark(finding.check, finding.id, who, time, reason.strip()) for finding in found]
    add_marks(session.database, name, marks)
    return list(map(with_mark, found, marks))


def unmark_intended(session: Session, *findings: str, thesaurus: str | None = None) -> None:
    """Take the marks back, so that the findings count again."""
    name = session.entry(thesaurus).thesaurus
    marks = marks_of(session.database, name)
    for finding in findings:
        if finding not in marks:
            raise NotFoundError(f'No finding "{finding}" is marked as intended in "{name}".')
    remove_marks(session.database, name, findings)


def _named(session: Session, thesaurus: str, ids: Sequence[str]) -> list[CheckFinding]:
    if not ids:
        raise InputError("Give the id of at least one finding, as check shows it.")
    checked = full_check(session, thesaurus)
    named, _ = checked.findings.parted(strings(spelt(name) for name in ids))
    found = {finding.id: finding for finding in (*named, *checked.intended)}
    for name in ids:
        if name not in found:
            raise NotFoundError(
                f'"{thesaurus}" has no finding "{name}". It may be mended already: check again.'
            )
    return [found[name] for name in dict.fromkeys(ids)]

"""What a proposal would do: to the concepts, to the findings of `check`, and to a corpus."""

from dataclasses import dataclass

import pyarrow as pa

from skoscope.model.checked import Findings
from skoscope.model.checks import CheckFinding
from skoscope.model.effect import Effect
from skoscope.model.proposals import ChangeProposal, ProposalState
from skoscope.model.statements import Change
from skoscope.service.checks.catalogue import CHECKS
from skoscope.service.checks.check import examine
from skoscope.service.edits.draft import Draft
from skoscope.service.history.change_descriptions import Difference, differences
from skoscope.service.history.history import about as change_about
from skoscope.service.preview.preview import effect_of
from skoscope.service.proposals.queue import find_proposal, presented
from skoscope.service.proposals.trial import REFUSALS, try_content
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.proposals import Proposals

_LISTED = 20
_STRUCTURAL = tuple(check for check in CHECKS if check.structural)
_OTHERS = tuple(check for check in CHECKS if check not in _STRUCTURAL)


@dataclass(frozen=True)
class ProposalReview(ChangeProposal):
    changes: tuple[Difference, ...]
    """What it would change today, or what it changed when it was accepted."""
    findings: tuple[CheckFinding, ...] | None
    """Those that it would add. None if not asked for, or if it is accepted or overtaken."""
    more_findings: int
    """Those left out, after the first 20 of each check."""
    effect: Effect | None
    accepted_with: int = 0
    """How many other proposals its revision has accepted."""


def proposal(
    session: Session,
    id: int,
    *,
    corpus: str | None = None,
    check: bool = True,
    thesaurus: str | None = None,
) -> ProposalReview:
    """One proposal with before and after, new findings of `check`, and its effect on a corpus."""
    entry = find_proposal(session, id, thesaurus)
    latest, about = session.revision(entry.thesaurus), vars(presented(session, [entry])[0])
    if entry.revision:
        change = session.record.change(session.entry(latest.name, entry.revision))
        if others := Proposals(session.database).accepted_with(entry):
            about, change = (
                about | {"accepted_with": others},
                change_about(change, {*entry.concepts}),
            )
        changes = differences(session, latest, change)
        return ProposalReview(**about, changes=changes, findings=None, more_findings=0, effect=None)
    try:
        draft = try_content(session, latest, entry)
    except REFUSALS as error:
        about = about | {"overtaken": str(error) if entry.state == ProposalState.OPEN else None}
        return ProposalReview(**about, changes=(), findings=None, more_findings=0, effect=None)
    change = draft.change()
    found = _new_findings(draft, change) if check else Findings.of([])
    shown = tuple(finding for same in found.by_check().values() for finding in same[:_LISTED])
    return ProposalReview(
        **about,
        changes=differences(session, latest, change),
        findings=shown if check else None,
        more_findings=len(found) - len(shown),
        effect=None if corpus is None else effect_of(session, latest, change, corpus),
    )


def _new_findings(draft: Draft, change: Change) -> Findings:
    """A change to texts alone needs none of the checks that start a graph."""
    links_change = bool(draft.gone) or not all(s[3] for s in draft.added | draft.removed)
    before = [_finding_ids(draft.revision, False)]
    if links_change:
        before.append(_finding_ids(draft.revision, True))
    statements = draft.revision.statement_index.changed(change).statements
    _, findings = examine(statements, CHECKS if links_change else _OTHERS)
    return findings.parted(pa.concat_arrays(before))[1]


@derived
def _finding_ids(revision: Revision, structural: bool) -> pa.Array:
    _, findings = examine(revision.statements, _STRUCTURAL if structural else _OTHERS)
    return findings.ids()

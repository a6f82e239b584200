"""Proposed mappings whose target has gone while they waited."""

from skoscope.errors import ConflictError
from skoscope.model.proposals import ALIGNMENT
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.proposals import ProposalEntry


def require_current_target(session: Session, entry: ProposalEntry) -> None:
    """Only the concept that the matcher found is known to be of the other thesaurus."""
    if entry.source != ALIGNMENT or not session.record.latest(entry.evidence["vocabulary"]):
        return
    other, target = session.revision(entry.evidence["vocabulary"]), entry.evidence["second"]
    is_proposed = any(edit.get("uri") == target["uri"] for edit in entry.edits)
    if is_proposed and target["uri"] not in _current(other):
        if target["uri"] in other.names.deprecated:
            raise ConflictError(f'"{target["label"]}" is deprecated in "{other.name}".')
        if "contexts" not in entry.evidence:  # or else it was a file that has the same name
            raise ConflictError(f'"{other.name}" has no concept "{target["label"]}" any more.')


@derived
def _current(revision: Revision) -> frozenset[str]:
    return frozenset(revision.thesaurus.uris.to_pylist())

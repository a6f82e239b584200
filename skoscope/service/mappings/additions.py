"""Adding many mappings in one revision, without those that would be refused."""

from collections import defaultdict
from collections.abc import Sequence

from skoscope.model.edits import AddMapping
from skoscope.model.thesaurus import MAPPINGS
from skoscope.service.edits.draft import Draft
from skoscope.service.edits.plan import refusals
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

Refused = dict[AddMapping, str]


def add_together(
    session: Session, revision: Revision, edits: Sequence[AddMapping]
) -> tuple[Draft, Refused]:
    """The edits name concepts by URI. Of two that contradict each other, the closer match stays."""
    draft, suspects = _tried(session, revision, edits)
    refused: Refused = {}
    kept = defaultdict[str, list[AddMapping]](list)
    for edit in sorted(suspects, key=lambda edit: MAPPINGS.index(edit.relation)):
        if found := _tried(session, revision, [*kept[edit.concept], *kept[edit.uri], edit])[1]:
            refused[edit] = found.get(edit) or min(found.values())
        else:
            kept[edit.concept].append(edit)
            kept[edit.uri].append(edit)
    while suspects:  # a long chain of exact matches shows only in the whole
        draft, suspects = _tried(session, revision, [e for e in edits if e not in refused])
        inexact = {edit: why for edit, why in suspects.items() if edit.relation != "exactMatch"}
        refused |= inexact or suspects
    return draft, refused


def _tried(
    session: Session, revision: Revision, edits: Sequence[AddMapping]
) -> tuple[Draft, Refused]:
    """With each edit that has a part in a refusal."""
    draft, found, wronged = Draft(session, revision), Refused(), dict[str, str]()
    draft.read(uri for edit in edits for uri in (edit.concept, edit.uri))
    for error, position, concepts in refusals(draft, edits):
        if position is None:
            wronged |= dict.fromkeys(concepts, str(error))
        else:
            found[edits[position]] = str(error)
    return draft, {e: wronged[e.concept] for e in edits if e.concept in wronged} | found

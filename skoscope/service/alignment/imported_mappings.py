"""Taking a file of mappings into a thesaurus, or into its review queue."""

from dataclasses import dataclass, replace
from pathlib import Path

from skoscope.errors import InputError
from skoscope.model.edits import AddMapping
from skoscope.model.mappings import ConceptMapping
from skoscope.model.proposals import Queued
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import counted
from skoscope.service.alignment.proposals import propose_mappings
from skoscope.service.mappings.additions import Refused, add_together
from skoscope.service.mappings.files import mappings_in
from skoscope.service.mappings.rejections import verdicts
from skoscope.service.mappings.stated import labels_beside, neighbours, stated_by
from skoscope.service.state.revision import Revision
from skoscope.service.state.revision_store import Commit
from skoscope.service.state.session import Location, Session

_REFUSALS_SHOWN = 5


@dataclass(frozen=True)
class MappingsImported(Result):
    thesaurus: str
    added: int
    present: int
    """Those that the thesaurus has already."""
    rejected: int
    """Those that were left out because somebody has rejected or removed them."""
    refused: int
    """Those that would break the thesaurus's integrity, or whose concept is deprecated."""
    revision: int | None
    queued: Queued | None
    warnings: tuple[str, ...]


def import_mappings(
    session: Session,
    file: Location,
    *,
    propose: bool = False,
    author: str | None = None,
    thesaurus: str | None = None,
) -> MappingsImported:
    """Add the mappings in a file as one revision, or with `propose` queue them for review.

    The file is SSSOM, SKOS, the Alignment format or a table, and may run in either direction.
    """
    own, name = session.revision(thesaurus), Path(file).name
    read, present = mappings_in(file, own), {each.triple for each in stated_by(own)}
    known = verdicts(session, *session.record.thesauri())
    absent = [each for each in read.mappings if each.triple not in present]
    new = {AddMapping(m.first.uri, m.second.uri, m.relation): m for m in absent}
    new = {edit: each for edit, each in new.items() if each.pair not in known.rejected}
    refused: Refused = {}

    def prepare() -> Commit:
        draft, left_out = add_together(session, session.revision(own.name), [*new])
        refused.update(left_out)
        if new and len(refused) == len(new) == len(read.mappings):
            raise InputError(f"No mapping of {name} can be added. " + min(refused.values()))
        reason = f"Import {counted(len(new) - len(refused), 'mapping')} from {name}"
        return Commit(draft.change(), reason=reason, author=author)

    revision, queued = None, None
    if propose:
        prepare()
        fit = _labelled(session, own, [each for edit, each in new.items() if edit not in refused])
        queued = propose_mappings(session, own, name, fit, known, author)
    elif (made := session.commit(own.name, prepare)).change:
        revision = made.revision.entry.number
    warnings = [*read.warnings]
    if refused:
        reasons = [*dict.fromkeys(refused.values())][:_REFUSALS_SHOWN]
        warnings += [f"Left out {counted(len(refused), 'mapping')}. For example:", *reasons]
    counts = len(read.mappings) - len(absent), len(absent) - len(new), len(refused)
    added = len(new) - len(refused) if revision else 0
    return MappingsImported(own.name, added, *counts, revision, queued, tuple(warnings))


def _labelled(
    session: Session, own: Revision, mappings: list[ConceptMapping]
) -> list[ConceptMapping]:
    labels = labels_beside(own, neighbours(session, own))

    def named(concept: Concept) -> Concept:
        return Concept(concept.uri, labels.get(concept.uri) or concept.label[:500] or concept.uri)

    return [replace(each, first=named(each.first), second=named(each.second)) for each in mappings]

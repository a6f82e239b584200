"""Which of the loaded thesauri a URI belongs to."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import NotFoundError
from skoscope.model.arrays import Flags
from skoscope.service.linked_data.resources import place_of, resources_of
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session


def loaded(session: Session) -> list[Revision]:
    return [session.revision(name) for name in session.record.thesauri()]


def has_concept(revision: Revision, uri: str) -> bool:
    """Deprecated ones count."""
    return place_of(revision.thesaurus.uris, uri) is not None or uri in revision.names.deprecated


def are_concepts(session: Session, uris: pa.Array) -> Flags:
    """For each URI, whether some thesaurus has it as a concept, current or deprecated."""
    found = np.zeros(len(uris), bool)
    for revision in loaded(session):
        for known in revision.thesaurus.uris, revision.thesaurus.deprecated["uri"]:
            found |= np.asarray(pc.is_in(uris, known))
    return found


def holder_of(
    session: Session, uris: list[str], thesaurus: str | None = None
) -> tuple[Revision, str]:
    """The thesaurus that answers for one of these spellings of a URI, and that spelling.

    One that has it as a concept comes before one that only says something of it or its fragments.
    """
    revisions = [session.revision(thesaurus)] if thesaurus else loaded(session)
    pairs = [(revision, uri) for uri in uris for revision in revisions]
    if found := next((pair for pair in pairs if has_concept(*pair)), None):
        return found

    def extent(pair: tuple[Revision, str]) -> int:
        return resources_of(session, pair[0]).extent(pair[1])

    if not (found := max(pairs, key=extent, default=None)) or not extent(found):
        raise NotFoundError(f"No thesaurus here says anything of {uris[0]}. Check the URI.")
    return found

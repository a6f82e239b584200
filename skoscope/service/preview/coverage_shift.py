"""What a change does to topic coverage, from the matches that a preview has anyway."""

import numpy as np

from skoscope.indexing.matching import Matches
from skoscope.indexing.terms import covered_by
from skoscope.measures.coverage import covered_share
from skoscope.model.arrays import Flags
from skoscope.model.effect import Shift
from skoscope.service.fit.topic_coverage import Reading, covered, distinctive_terms
from skoscope.service.state.cache import at_hand, supply
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry


def coverage_shift(
    session: Session,
    revision: Revision,
    corpus: CorpusEntry,
    reading: Reading,
    before: Matches,
    after: Matches,
    affected: Flags,
) -> Shift:
    """`before` has the matches of all documents, and `after` those of the affected ones."""
    terms = distinctive_terms(session, corpus, reading)
    if (flags := at_hand(covered, session, revision, corpus, reading)) is None:
        supply(flags := covered_by(terms, before), covered, session, revision, corpus, reading)
    later = np.where(affected[terms.documents], covered_by(terms, after), flags)
    old, new = covered_share(terms, flags), covered_share(terms, later)
    return Shift(old, new, new - old)

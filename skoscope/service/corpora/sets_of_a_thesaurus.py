"""Which of a corpus's annotation sets belong to a thesaurus."""

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.model.messages import with_options
from skoscope.service.corpora.annotations import AnnotationSet, sets_for
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry


def own_sets(session: Session, revision: Revision, corpus: CorpusEntry) -> list[AnnotationSet]:
    """The manual set if it has one of the thesaurus's URIs, and then those made for it."""
    stored = session.catalogue.sets(corpus.name)
    names = sets_for(session, corpus, revision.name)
    sets = (AnnotationSet(corpus, stored.get(name)) for name in names)
    return [each for each in sets if each.stored or _has_a_concept(session, revision, each)]


def require_own(session: Session, revision: Revision, source: AnnotationSet) -> None:
    """Refuse another thesaurus's set, which would pass for an empty one."""
    if revision.name in source.origin.thesauri or _has_a_concept(session, revision, source):
        return
    held = f"the concepts {source.origin}" if source.stored else "subjects of another thesaurus"
    raise InputError(
        f'{source.name} has no concept of "{revision.name}": it holds {held}. '
        + with_options("Name another set, or another thesaurus with {thesaurus}.")
    )


@derived
def _has_a_concept(session: Session, revision: Revision, source: AnnotationSet) -> bool:
    """Labels do not count: a stored label is one that the corpus's own thesaurus did not know."""
    thesaurus = revision.thesaurus
    uris = pa.chunked_array([thesaurus.uris, *thesaurus.deprecated["uri"].chunks])
    batches = session.catalogue.batches(source.file, ["subjects"])
    used = (pc.list_flatten(batch["subjects"]).unique() for batch in batches)
    return any(pc.any(pc.is_in(uris, subjects)).as_py() for subjects in used)

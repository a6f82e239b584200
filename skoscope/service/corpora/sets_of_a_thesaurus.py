"""Which annotation sets belong to a thesaurus, and so which is meant where none is named."""

from skoscope.errors import AmbiguousError, InputError, NotFoundError
from skoscope.model.messages import with_options
from skoscope.model.wording import listed
from skoscope.service.corpora.annotations import AnnotationSet, find_set, has_a_concept, sets_for
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry


def own_sets(session: Session, revision: Revision, corpus: CorpusEntry) -> list[AnnotationSet]:
    """The manual set if it has one of the thesaurus's URIs, and then those made for it."""
    stored = session.catalogue.sets(corpus.name)
    names = sets_for(session, corpus, revision.name)
    sets = (AnnotationSet(corpus, stored.get(name)) for name in names)
    return [each for each in sets if each.stored or has_a_concept(session, revision, each)]


def require_own(session: Session, revision: Revision, source: AnnotationSet) -> None:
    """Refuse another thesaurus's set, which would pass for an empty one."""
    if revision.name in source.origin.thesauri or has_a_concept(session, revision, source):
        return
    held = f"the concepts {source.origin}" if source.stored else "subjects of another thesaurus"
    raise InputError(
        f'{source.name} has no concept of "{revision.name}": it holds {held}. '
        + with_options("Name another set, or another thesaurus with {thesaurus}.")
    )


def revision_for(session: Session, thesaurus: str | None, name: str | None) -> Revision:
    """Of the thesaurus that is named, or else of the one that the set was indexed with."""
    if thesaurus is None and name and len(session.record.thesauri()) > 1:
        thesaurus = find_set(session, name).thesaurus
    return session.revision(thesaurus)


def only_corpus(session: Session, revision: Revision) -> str:
    entries = session.catalogue.corpora()
    sets = {name: own_sets(session, revision, entry) for name, entry in entries.items()}
    corpora = [name for name in sets if sets[name]]
    if not corpora:
        raise NotFoundError(
            f'The workspace has no annotations for "{revision.name}". '
            "Add a corpus that has subjects, or index one."
        )
    if len(corpora) > 1:
        names = [each.name for corpus in corpora for each in sets[corpus]]
        raise AmbiguousError(
            f"The workspace has the sets {listed(names, 20)}. "
            + with_options("Name one with {annotation_set}.")
        )
    return corpora[0]

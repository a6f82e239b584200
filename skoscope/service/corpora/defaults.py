"""The thesaurus and the corpus that are meant where the user names none."""

from skoscope.errors import AmbiguousError, NotFoundError
from skoscope.model.messages import with_options
from skoscope.model.wording import listed
from skoscope.service.corpora.annotations import find_set
from skoscope.service.corpora.sets_of_a_thesaurus import own_sets
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session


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

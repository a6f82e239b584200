"""A thesaurus's concept schemes and collections. They are changed by edits."""

from skoscope.model.containers import Collection, CollectionDetails, Member, Scheme
from skoscope.web.inputs.parameters import Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(prefix="/thesauri/{thesaurus}", tags=["Schemes and collections"])


@router.get("/schemes", dependencies=HEAVY)
def schemes(
    workspace: Seen, thesaurus: str, window: Paging, language: Text | None = None
) -> Page[Scheme]:
    """The concept schemes with their metadata, the largest first."""
    return window.of(workspace.schemes(language=language, thesaurus=thesaurus))


@router.get("/collections", dependencies=HEAVY)
def collections(
    workspace: Seen, thesaurus: str, window: Paging, language: Text | None = None
) -> Page[Collection]:
    """The collections, concept groups and arrays, by notation and label."""
    return window.of(workspace.collections(language=language, thesaurus=thesaurus))


@router.get("/collection", dependencies=HEAVY)
def collection(
    workspace: Seen, thesaurus: str, collection: Text, language: Text | None = None
) -> CollectionDetails:
    """One collection with its members, named by URI, CURIE, notation or label."""
    return workspace.collection(collection, language=language, thesaurus=thesaurus)


@router.get("/memberships")
def memberships(
    workspace: Seen, thesaurus: str, concept: Text, window: Paging, language: Text | None = None
) -> Page[Member]:
    """The schemes and the collections that a concept is in."""
    return window.of(workspace.memberships(concept, language=language, thesaurus=thesaurus))

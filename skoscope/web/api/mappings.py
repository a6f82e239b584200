"""Mappings between the loaded thesauri."""

from skoscope.service.linked_data.mappings import Counterpart, counterparts
from skoscope.web.api.concepts import Language, Name
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.roles import Seen

router = Router(prefix="/thesauri/{thesaurus}", tags=["Concepts"])


@router.get("/counterparts")
def list_counterparts(
    workspace: Seen, thesaurus: str, concept: Name, window: Paging, language: Language = None
) -> Page[Counterpart]:
    """The concepts of other loaded thesauri that this one is mapped to, or that map to it."""
    return window.of(counterparts(workspace, concept, language=language, thesaurus=thesaurus))

"""Mappings between the loaded thesauri."""

from skoscope.service.publishing.mappings import Counterpart, counterparts
from skoscope.web.admission.access import Seen
from skoscope.web.answers.routing import Page, Paging, Router
from skoscope.web.api.concepts import Language, Name

router = Router(prefix="/thesauri/{thesaurus}", tags=["Concepts"])


@router.get("/counterparts")
def list_counterparts(
    workspace: Seen, thesaurus: str, concept: Name, window: Paging, language: Language = None
) -> Page[Counterpart]:
    """The concepts of other loaded thesauri that this one is mapped to, or that map to it."""
    return window.of(counterparts(workspace, concept, language=language, thesaurus=thesaurus))

"""What steers the indexer: a concept's rules, and the options that made each set."""

from skoscope.service.corpora.set_origins import SetOrigin, set_origins
from skoscope.service.lookup.concept_details import Text as Rule
from skoscope.service.lookup.concept_details import rules_of
from skoscope.web.inputs.parameters import Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.roles import Private, Seen

router = Router()


@router.get("/thesauri/{thesaurus}/rules", tags=["Concepts"])
def rules(workspace: Private, thesaurus: str, concept: Text, window: Paging) -> Page[Rule]:
    """A concept's blocks and hints, and whether it is excluded from indexing."""
    return window.of(rules_of(workspace.revision(thesaurus), concept))


@router.get("/corpora/{corpus}/origins", tags=["Corpora"])
def origins(workspace: Seen, corpus: str, window: Paging) -> Page[SetOrigin]:
    """How each annotation set was made. Its `recipe`, sent to /jobs/index, refreshes it."""
    return window.of(set_origins(workspace, corpus))

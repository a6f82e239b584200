"""The likely parents of new concepts."""

from typing import Annotated

from pydantic import FailFast, Field

from skoscope.model.placement import NewConcept, Placement
from skoscope.web.inputs.embeddings import EmbeddingsFlag
from skoscope.web.inputs.parameters import Body, Text
from skoscope.web.responses.router import Page, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Private

router = Router(prefix="/thesauri/{thesaurus}")


class ConceptToPlace(Body):
    label: Text
    definition: Text | None = None


class ConceptsToPlace(Body):
    concepts: Annotated[list[ConceptToPlace], Field(min_length=1, max_length=1_000), FailFast()]
    language: Annotated[str, Field(max_length=50)] | None = None
    """Of the labels, both given and shown."""
    limit: Annotated[int, Field(ge=1, le=20)] = 5
    """How many parents for each."""
    embeddings: EmbeddingsFlag = False


@router.post("/place", tags=["Concepts"], dependencies=HEAVY)
def place(workspace: Private, thesaurus: str, body: ConceptsToPlace) -> Page[Placement]:
    """The likely parents of each new concept, with the likely siblings. Nothing is changed."""
    concepts = [NewConcept(each.label, each.definition) for each in body.concepts]
    return Page(workspace.place(concepts, thesaurus=thesaurus, **body.given("concepts")), 0, None)

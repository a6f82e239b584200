"""Single concepts: their details, paths, mappings and rules, and where they were found."""

from typing import Annotated

from fastapi import Query

from skoscope.service.indexing.evidence import Sightings
from skoscope.service.linked_data.mappings import Counterpart, counterparts
from skoscope.service.lookup.completion import Completion
from skoscope.service.lookup.concept_details import ConceptDetails, rules_of
from skoscope.service.lookup.concept_details import Text as Rule
from skoscope.service.lookup.concept_paths import Paths
from skoscope.web.inputs.parameters import Conditions, Language, Limit, Name, SetName, Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Private, Seen

router = Router(prefix="/thesauri/{thesaurus}", tags=["Concepts"])


@router.get("/concept")
def concept(
    workspace: Seen, thesaurus: str, concept: Name, language: Language = None
) -> ConceptDetails:
    """A concept's labels, notes, mappings and place in the hierarchy."""
    return workspace.show(concept, language=language, thesaurus=thesaurus)


@router.get("/complete")
def complete(
    workspace: Seen,
    thesaurus: str,
    q: Text,
    language: Language = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
    deprecated: Annotated[bool, Query(description="Whether deprecated concepts follow.")] = True,
) -> Page[Completion]:
    """The concepts with a label, a word in a label or a notation that begins with `q`."""
    found = workspace.complete(
        q, language=language, limit=limit, deprecated=deprecated, thesaurus=thesaurus
    )
    return Page(found, 0, None)


@router.get("/paths")
def paths(
    workspace: Seen,
    thesaurus: str,
    concept: Name,
    language: Language = None,
    limit: Limit = 100,
) -> Paths:
    """The paths from the top down to a concept. All are counted, and `limit` are listed."""
    return workspace.paths(concept, limit=limit, language=language, thesaurus=thesaurus)


@router.get("/evidence", dependencies=HEAVY)
def evidence(
    workspace: Seen,
    thesaurus: str,
    concept: Name,
    window: Paging,
    annotation_set: SetName = None,
    where: Conditions = (),
) -> Sightings:
    """The words that matched a concept, and a page of passages, one from each document."""
    return workspace.evidence(
        concept,
        annotation_set=annotation_set,
        where=where,
        offset=window.offset,
        limit=window.limit,
        thesaurus=thesaurus,
    )


@router.get("/counterparts")
def list_counterparts(
    workspace: Seen, thesaurus: str, concept: Name, window: Paging, language: Language = None
) -> Page[Counterpart]:
    """The concepts of other loaded thesauri that this one is mapped to, or that map to it."""
    return window.of(counterparts(workspace, concept, language=language, thesaurus=thesaurus))


@router.get("/rules")
def rules(workspace: Private, thesaurus: str, concept: Text, window: Paging) -> Page[Rule]:
    """A concept's blocks and hints, and whether it is excluded from indexing."""
    return window.of(rules_of(workspace.revision(thesaurus), concept))

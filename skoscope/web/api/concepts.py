"""Single concepts: looking them up, comparing them and seeing where they were found."""

from typing import Annotated

from fastapi import Query

from skoscope.service.indexing.evidence import Sightings
from skoscope.service.lookup.completion import Completion
from skoscope.service.lookup.concept_details import ConceptDetails
from skoscope.service.lookup.concept_paths import Paths
from skoscope.service.similarity.concepts import Neighbour, PairSimilarity
from skoscope.web.inputs.parameters import Conditions, Limit, SetName, Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(prefix="/thesauri/{thesaurus}", tags=["Concepts"])

Name = Annotated[str, Query(max_length=2000, description="A URI, CURIE, notation or label.")]
Language = Annotated[str | None, Query(max_length=50, description="Of the labels to show.")]
Smoothing = Annotated[float, Query(ge=0, le=1e9)]
Total = Annotated[float | None, Query(gt=0, le=1e18)]
Alpha = Annotated[float, Query(ge=0, le=100)]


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
) -> Page[Completion]:
    """The concepts with a label, a word in a label or a notation that begins with `q`."""
    return Page(workspace.complete(q, language=language, limit=limit, thesaurus=thesaurus), 0, None)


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


@router.get("/nearest")
def nearest(
    workspace: Seen,
    thesaurus: str,
    concept: Name,
    measure: Text = "lin",
    ic: Text = "intrinsic",
    raw: bool = False,
    language: Language = None,
    limit: Limit = 10,
) -> Page[Neighbour]:
    """The other concepts that are most similar. `ic` is intrinsic or an annotation set."""
    found = workspace.nearest(
        concept,
        limit=limit,
        language=language,
        measure=measure,
        ic=ic,
        raw=raw,
        thesaurus=thesaurus,
    )
    return Page(found, 0, None)


@router.get("/similarity")
def similarity(
    workspace: Seen,
    thesaurus: str,
    first: Name,
    second: Name,
    measure: Text = "lin",
    ic: Text = "intrinsic",
    raw: bool = False,
    smoothing: Smoothing = 1,
    total: Total = None,
    alpha: Alpha = 1,
    occurrences: bool = False,
    words: bool = False,
    explain: bool = False,
) -> PairSimilarity:
    """The similarity of two concepts. `ic` is intrinsic or an annotation set."""
    return workspace.similarity(
        first,
        second,
        words=words,
        explain=explain,
        measure=measure,
        ic=ic,
        raw=raw,
        smoothing=smoothing,
        total=total,
        alpha=alpha,
        occurrences=occurrences,
        thesaurus=thesaurus,
    )

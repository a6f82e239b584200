"""The treemap."""

from typing import Annotated

from fastapi import Query

from skoscope.service.maps import MapStructure, MapValues, map_structure, map_values
from skoscope.web.access import Seen
from skoscope.web.api.concepts import Conditions, Language, SetName, Word
from skoscope.web.routing import Router

router = Router(prefix="/thesauri/{thesaurus}", tags=["Treemap"])


@router.get("/map")
def treemap(workspace: Seen, thesaurus: str, language: Language = None) -> MapStructure:
    """The hierarchy with its labels and layout. It changes only with the revision."""
    return map_structure(workspace.revision(thesaurus), language)


@router.get("/map/values")
def treemap_values(
    workspace: Seen,
    thesaurus: str,
    analysis: Word = "surprise",
    annotation_set: SetName = None,
    reference: Annotated[str | None, Query(max_length=500)] = None,
    where: Conditions = (),
    reference_where: Conditions = (),
    log: bool = False,
    cumulative: bool = False,
    occurrences: bool = False,
    raw: bool = False,
) -> MapValues:
    """One analysis's value, colour and figures for each node of the treemap."""
    return map_values(
        workspace.analysis(
            analysis,
            thesaurus=thesaurus,
            annotation_set=annotation_set or None,
            reference=reference or None,
            where=where,
            reference_where=reference_where,
            log=log,
            cumulative=cumulative,
            occurrences=occurrences,
            raw=raw,
        )
    )

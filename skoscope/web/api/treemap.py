"""The treemap."""

from skoscope.service.fit.treemap import MapStructure, MapValues, map_structure, map_values
from skoscope.web.inputs.parameters import Conditions, Language, SetName, Text
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(prefix="/thesauri/{thesaurus}", tags=["Treemap"])


@router.get("/map")
def treemap(workspace: Seen, thesaurus: str, language: Language = None) -> MapStructure:
    """The hierarchy with its labels and layout. It changes only with the revision."""
    return map_structure(workspace.revision(thesaurus), language)


@router.get("/map/values", dependencies=HEAVY)
def treemap_values(
    workspace: Seen,
    thesaurus: str,
    analysis: Text = "surprise",
    annotation_set: SetName = None,
    reference: Text | None = None,
    where: Conditions = (),
    reference_where: Conditions = (),
    log: bool = False,
    cumulative: bool = False,
    occurrences: bool = False,
    raw: bool = False,
    log_colours: bool | None = None,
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
            log_colours=log_colours,
        )
    )

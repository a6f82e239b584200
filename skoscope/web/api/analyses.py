"""Analyses of a thesaurus and of its use, and the fit."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Depends, Query

from skoscope.model.concept_map import Scale
from skoscope.model.findings import Finding
from skoscope.model.fit import Fit
from skoscope.model.statistics import Statistics, Suitability
from skoscope.service.fit.analysis_result import Among, Analysis
from skoscope.service.fit.analyze import AnalysisKind, analysis_kinds
from skoscope.web.inputs.parameters import Conditions, Language, Limit, Selected, SetName, Text
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(tags=["Analyses"])


async def _analysing(
    workspace: Seen,
    thesaurus: str,
    analysis: str,
    selection: Selected,
    occurrences: bool = False,
    cumulative: bool = False,
    log: bool = False,
    raw: bool = False,
    log_colours: bool | None = None,
    language: Text | None = None,
) -> Callable[[], Analysis]:
    return partial(
        workspace.analysis,
        analysis,
        occurrences=occurrences,
        cumulative=cumulative,
        log=log,
        raw=raw,
        log_colours=log_colours,
        language=language,
        thesaurus=thesaurus,
        **selection,
    )


Analysing = Annotated[Callable[[], Analysis], Depends(_analysing)]
IndexersSet = Annotated[Text, Query(alias="set", description="An indexer's set: CORPUS/SET.")]


@dataclass(frozen=True)
class Ranking:
    """A page of an analysis's ranked list."""

    title: str
    scale: Scale
    items: list[Finding]
    offset: int
    total: None
    warnings: tuple[str, ...]


@router.get("/analyses")
def analyses(_: Seen, window: Paging) -> Page[AnalysisKind]:
    """The kinds of analysis, and the options that each takes."""
    return window.of(analysis_kinds())


@router.get("/thesauri/{thesaurus}/analyses/{analysis}", dependencies=HEAVY)
def analyze(
    analysing: Analysing, window: Paging, among: Among = None, lowest: bool = False
) -> Ranking:
    """An analysis's ranked list."""
    found = analysing()
    items = found.ranked(window.end, among=among, lowest=lowest)[window.offset :]
    return Ranking(found.title, found.scale, items, window.offset, None, found.warnings)


@router.get("/thesauri/{thesaurus}/suitability", dependencies=HEAVY)
def suitability(workspace: Seen, thesaurus: str, selection: Selected) -> Suitability:
    """How far the use of the concepts is from an even one, or from that in another set."""
    return workspace.suitability(thesaurus=thesaurus, **selection)


@router.get("/thesauri/{thesaurus}/stats", dependencies=HEAVY)
def stats(
    workspace: Seen, thesaurus: str, annotation_set: SetName = None, where: Conditions = ()
) -> Statistics:
    """The documents, annotations and distinct concepts of a set."""
    return workspace.stats(annotation_set, where=where, thesaurus=thesaurus)


@router.get("/thesauri/{thesaurus}/fit", dependencies=HEAVY)
def fit_of(
    workspace: Seen,
    thesaurus: str,
    annotation_set: IndexersSet,
    limit: Limit = 10,
    where: Conditions = (),
    labels: Language = None,
) -> Fit:
    """The fit that an existing set shows. Nothing is indexed."""
    return workspace.fit_of(
        annotation_set, limit=limit, where=where, labels=labels, thesaurus=thesaurus
    )

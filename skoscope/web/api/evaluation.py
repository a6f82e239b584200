"""An annotation set against a reference, by default its corpus's manual subjects."""

from typing import Annotated

from fastapi import Depends, HTTPException, Query

from skoscope.model.evaluation import (
    Aligned,
    ConceptEvaluation,
    Contest,
    DocumentEvaluation,
    Evaluation,
    GroupEvaluation,
)
from skoscope.model.measure_options import DEFAULTS
from skoscope.service.corpora.annotations import find_set
from skoscope.service.evaluation import scatter_plot
from skoscope.service.evaluation.set_pair import Scoring
from skoscope.web.inputs.labels import Relabelling
from skoscope.web.inputs.parameters import Finite, Limit, Seed, SetInPath, Text
from skoscope.web.responses.router import Item, Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(
    prefix="/corpora/{corpus}/sets/{set}/evaluation", tags=["Evaluation"], dependencies=HEAVY
)


async def _scoring(
    reference: Text | None = None,
    measure: Text = DEFAULTS["measure"],
    ic: Text = DEFAULTS["ic"],
    variant: Text = "best-match",
    top: Limit | None = None,
    threshold: Finite | None = None,
    thesaurus: Text | None = None,
) -> Scoring:
    return Scoring(
        reference=reference,
        measure=measure,
        ic=ic,
        variant=variant,
        top=top,
        threshold=threshold,
        thesaurus=thesaurus,
    )


Scored = Annotated[Scoring, Depends(_scoring)]
Ranks = Annotated[tuple[Limit, ...], Query(max_length=20, description="For the figures at k.")]
Ids = Annotated[list[Text], Query(alias="id", min_length=1, max_length=100)]


def _relabelled(page: Page[Item], relabel: Relabelling, name: str, scoring: Scoring) -> Page[Item]:
    return relabel(page, scoring["thesaurus"] or find_set(relabel.workspace, name).thesaurus)


@router.get("")
def evaluate(
    workspace: Seen, name: SetInPath, scoring: Scored, at: Ranks = (), seed: Seed = 0
) -> Evaluation:
    """Precision and recall, with their intervals."""
    return workspace.evaluate(name, at=at or None, seed=seed, **scoring)


@router.get("/documents")
def evaluate_documents(
    workspace: Seen, name: SetInPath, scoring: Scored, window: Paging
) -> Page[DocumentEvaluation]:
    """Each document's precision and recall, the lowest F1 first."""
    return window.of(workspace.evaluate_documents(name, **scoring))


@router.get("/concepts")
def evaluate_concepts(
    workspace: Seen,
    name: SetInPath,
    scoring: Scored,
    window: Paging,
    relabel: Relabelling,
    under: Text | None = None,
) -> Page[ConceptEvaluation]:
    """Each concept that either set uses, the costliest first."""
    page = window.of(workspace.evaluate_concepts(name, under=under, **scoring))
    return _relabelled(page, relabel, name, scoring)


@router.get("/branches")
def evaluate_branches(
    workspace: Seen,
    name: SetInPath,
    scoring: Scored,
    window: Paging,
    relabel: Relabelling,
    under: Text | None = None,
) -> Page[ConceptEvaluation]:
    """The branches right below the top or a concept, the costliest first."""
    page = window.of(workspace.evaluate_branches(name, under=under, **scoring))
    return _relabelled(page, relabel, name, scoring)


@router.get("/groups")
def evaluate_groups(
    workspace: Seen, name: SetInPath, field: Text, scoring: Scored, window: Paging, seed: Seed = 0
) -> Page[GroupEvaluation]:
    """The figures for each value of a metadata field, the largest group first."""
    return window.of(workspace.evaluate_groups(name, field, seed=seed, **scoring))


@router.get("/against")
def evaluate_against(
    workspace: Seen, name: SetInPath, baseline: Text, scoring: Scored, seed: Seed = 0
) -> Contest:
    """Whether the set is better than a baseline set, beyond chance."""
    return workspace.evaluate_against(name, baseline, seed=seed, **scoring)


@router.get("/alignment")
def alignment(
    workspace: Seen,
    name: SetInPath,
    ids: Ids,
    scoring: Scored,
    window: Paging,
    relabel: Relabelling,
) -> Page[Aligned]:
    """Each concept's partner on the other side, in the documents with these ids."""
    page = window.of(workspace.alignment(name, *ids, **scoring))
    return _relabelled(page, relabel, name, scoring)


Score = Annotated[float | None, Query(ge=0, le=1)]


@router.get("/plot")
def plot(workspace: Seen, name: SetInPath, scoring: Scored) -> scatter_plot.Plot:
    """The documents gathered into dots, by their rounded precision and recall."""
    return scatter_plot.plot(workspace, name, **scoring)


@router.get("/plot/documents")
def plotted_documents(
    workspace: Seen,
    name: SetInPath,
    scoring: Scored,
    window: Paging,
    precision: Score = None,
    recall: Score = None,
) -> Page[scatter_plot.PlottedDocument]:
    """The documents of one dot, or else all, with their titles. The lowest F1 is first."""
    if (precision is None) != (recall is None):
        raise HTTPException(422, "A dot has a precision and a recall. Give both, or neither.")
    at = None if precision is None or recall is None else (precision, recall)
    part = slice(window.offset, window.end)
    documents, total = scatter_plot.plotted_documents(workspace, name, part, at, **scoring)
    return Page(documents, window.offset, total)

"""The scatter plot of an evaluation, at a size that does not grow with the corpus."""

from typing import Annotated

from fastapi import HTTPException, Query

from skoscope.service.evaluation import scatter_plot
from skoscope.web.api.evaluation import Scored
from skoscope.web.inputs.parameters import SetInPath
from skoscope.web.responses.router import Page, Paging, Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(
    prefix="/corpora/{corpus}/sets/{set}/evaluation/plot", tags=["Evaluation"], dependencies=HEAVY
)

Score = Annotated[float | None, Query(ge=0, le=1)]


@router.get("")
def plot(workspace: Seen, name: SetInPath, scoring: Scored) -> scatter_plot.Plot:
    """The documents gathered into dots, by their rounded precision and recall."""
    return scatter_plot.plot(workspace, name, **scoring)


@router.get("/documents")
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

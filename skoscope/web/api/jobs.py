"""Long work: start it, watch it, cancel it."""

from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request, Response

from skoscope.model.advice import Advised
from skoscope.model.fit import Fit
from skoscope.model.sweep import Sweep
from skoscope.service.clusters.document_clusters import DocumentClusters
from skoscope.service.clusters.term_clusters import TermClustering
from skoscope.service.corpora.annotation_sets import AnnotationsAdded
from skoscope.service.corpora.corpora import CorpusAdded
from skoscope.service.indexing.index import Indexed
from skoscope.service.indexing.train import Trained
from skoscope.service.thesauri.load import Loaded
from skoscope.web.jobs import orders
from skoscope.web.jobs.queue import Job, Jobs
from skoscope.web.responses.router import Page, Paging, Router, answer
from skoscope.web.responses.schemas import described
from skoscope.web.security.roles import Calling, Private

router = Router(tags=["Jobs"])

AnyResult = (
    Loaded
    | CorpusAdded
    | AnnotationsAdded
    | Indexed
    | Trained
    | Fit
    | Advised
    | TermClustering
    | Sweep
    | DocumentClusters
)


async def _jobs(_: Private, request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


Queue = Annotated[Jobs, Depends(_jobs)]


def _offer(kind: type[orders.Order], result: Any, summary: str) -> None:
    def start(jobs: Queue, caller: Calling, order: Any = None) -> Response:
        order = order or kind()
        if order.changes() and caller.role != "editor":
            raise HTTPException(403, "This job changes the workspace, which takes an editor.")
        job = jobs.start(order, caller.name)
        response = answer(job, 202)
        response.headers["Location"] = f"/api/v1/jobs/{job.id}"
        return response

    start.__annotations__["order"] = kind if kind.model_fields else kind | None
    start.__defaults__ = None if kind.model_fields else (None,)
    router.add_api_route(
        f"/jobs/{kind.kind}",
        start,
        methods=["POST"],
        status_code=202,
        name=f"start_{kind.use_case}",
        summary=summary,
        response_model=described(Job[result]),
    )


_offer(orders.LoadOrder, Loaded, "Load a thesaurus, or a new release of one")
_offer(orders.CorpusOrder, CorpusAdded, "Add a corpus")
_offer(orders.AnnotationsOrder, AnnotationsAdded, "Add an annotation set")
_offer(orders.IndexOrder, Indexed, "Index a corpus")
_offer(orders.TrainOrder, Trained, "Train a model")
_offer(orders.FitOrder, Fit, "Measure how well a thesaurus fits a corpus")
_offer(orders.AdviseOrder, Advised, "Propose edits")
_offer(orders.DemoOrder, Fit, "Load and fit the bundled example")
_offer(orders.ClusterTermsOrder, TermClustering, "Cluster terms")
_offer(orders.SweepOrder, Sweep, "Cluster terms at a series of thresholds")
_offer(orders.ClusterDocumentsOrder, DocumentClusters, "Cluster documents")


@router.get("/jobs")
async def list_jobs(jobs: Queue, caller: Calling, window: Paging) -> Page[Job[AnyResult]]:
    """The newest first. An editor sees all, and a reader their own."""
    return window.of(jobs.seen_by(caller))


@router.get("/jobs/{id}")
async def job(jobs: Queue, caller: Calling, id: str) -> Job[AnyResult]:
    return jobs.find(id, caller)


@router.delete("/jobs/{id}")
def cancel_job(jobs: Queue, caller: Calling, id: str) -> Job[AnyResult]:
    """Stop it. The steps that it has finished stay done, and an ended job stays as it is."""
    jobs.cancel(jobs.find(id, caller).id)
    return jobs.find(id, caller)

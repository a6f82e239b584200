"""Long work: start it, watch it, cancel it."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request, Response

from skoscope.web.jobs.orders import ORDERS, Order
from skoscope.web.jobs.queue import Job, Jobs
from skoscope.web.responses.router import Page, Paging, Router, answer
from skoscope.web.responses.schemas import described
from skoscope.web.security.roles import Calling, Private

router = Router(tags=["Jobs"])

AnyResult: Any = reduce(or_, (kind.result for kind in ORDERS))


async def _jobs(_: Private, request: Request) -> Jobs:
    jobs: Jobs = request.app.state.jobs
    return jobs


Queue = Annotated[Jobs, Depends(_jobs)]


def _offer(kind: type[Order]) -> None:
    def start(jobs: Queue, caller: Calling, order: Any = None) -> Response:
        order = order or kind()
        if order.changes() and caller.role != "editor":
            raise HTTPException(403, "This job changes the workspace, which takes an editor.")
        job = jobs.start(order, caller.name)
        response = answer(job, 202)
        response.headers["Location"] = f"/api/v1/jobs/{job.id}"
        return response

    result: Any = kind.result
    start.__annotations__["order"] = kind if kind.model_fields else kind | None
    start.__defaults__ = None if kind.model_fields else (None,)
    router.add_api_route(
        f"/jobs/{kind.kind}",
        start,
        methods=["POST"],
        status_code=202,
        name=f"start_{kind.use_case}",
        summary=kind.summary,
        response_model=described(Job[result]),
    )


for _kind in ORDERS:
    _offer(_kind)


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

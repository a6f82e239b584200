"""The jobs, done one after another in the order of their arrival."""

import secrets
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

import orjson
from fastapi import HTTPException
from prometheus_client import Counter

from skoscope.errors import NotFoundError
from skoscope.model.reading import Reading
from skoscope.service.thesauri.merge.conflicts import MergeConflict
from skoscope.service.views import Served
from skoscope.web.inputs.uploads import Uploads
from skoscope.web.jobs.orders import Order
from skoscope.web.jobs.process import Process, order_for
from skoscope.web.monitoring.logs import log
from skoscope.web.responses.messages import worded
from skoscope.web.security.roles import Caller
from skoscope.web.settings import KEPT_JOBS, MAX_QUEUED

Result = TypeVar("Result")
State = Literal["queued", "running", "done", "failed", "cancelled"]

_BROKE = "The job ended unexpectedly, perhaps for lack of memory. The service's log has details."


@dataclass(frozen=True)
class Job(Generic[Result]):
    id: str
    kind: str
    author: str
    state: State = "queued"
    step: str = ""
    done: int = 0
    total: int | None = None
    """The step's units, where they are known."""
    result: Result | None = None
    error: str | None = None
    reading: Reading | None = None
    """With an error: the columns of the table that could not be read."""
    conflicts: list[MergeConflict] | None = None
    """With an error: those between a new release and the edits made here."""


@dataclass
class _Work:
    order: bytes
    uploads: list[str]
    dry_run: bool
    process: Process | None = None
    cancelled: bool = False


class Jobs:
    def __init__(self, workspace: Served, uploads: Uploads) -> None:
        self._workspace, self._uploads = workspace, uploads
        self._jobs: dict[str, Job[Any]] = {}
        self._open: dict[str, _Work] = {}
        self._changed = threading.Condition()
        self._runner = ThreadPoolExecutor(1, "jobs")
        self._spare: Process | None = None
        """Started after a job, so that the next does not wait for imports."""
        self._closing = False
        self.ended = Counter("skoscope_jobs", "Ended jobs.", ("kind", "state"), registry=None)

    def __len__(self) -> int:
        """Those that wait or run."""
        return len(self._open)

    def start(self, order: Order, author: str) -> Job[Any]:
        job, work = Job[Any](secrets.token_hex(8), order.kind, author), self._work(order, author)
        with self._changed:
            if len(self._open) >= MAX_QUEUED:
                refusal = f"{MAX_QUEUED} jobs are waiting already. Cancel one, or try again later."
                raise HTTPException(429, refusal, {"Retry-After": "10"})
            self._jobs[job.id], self._open[job.id] = job, work
            self._runner.submit(self._run, job.id, work)
        return job

    def seen_by(self, caller: Caller) -> list[Job[Any]]:
        """The newest first. Another's job may quote an upload, so a reader sees only their own."""
        jobs = list(self._jobs.values())[::-1]
        return [job for job in jobs if caller.role == "editor" or job.author == caller.name]

    def find(self, id: str, caller: Caller) -> Job[Any]:
        if not (job := next((job for job in self.seen_by(caller) if job.id == id), None)):
            raise NotFoundError(f'There is no job "{id}". The last {KEPT_JOBS} are kept.')
        return job

    def cancel(self, id: str) -> None:
        """Returns once it has stopped."""
        with self._changed:
            if work := self._open.get(id):
                work.cancelled = True
                if work.process:
                    work.process.stop()
                    self._changed.wait_for(lambda: id not in self._open)
                else:
                    self._end(id, state="cancelled")

    def needed_uploads(self) -> set[str]:
        return {id for work in list(self._open.values()) for id in work.uploads}

    def close(self) -> None:
        self._closing = True
        for id in list(self._open)[::-1]:
            self.cancel(id)
        self._runner.shutdown()
        if self._spare:
            self._spare.stop()
            self._spare.end()

    def _work(self, order: Order, author: str) -> _Work:
        files = order.files()
        paths = {name: [str(self._uploads.path(id)) for id in files[name]] for name in files}
        options = order.model_dump(mode="json")
        message = order_for(self._workspace, author, order.use_case, options=options, files=paths)
        return _Work(
            message, [id for ids in files.values() for id in ids], options.get("dry_run", False)
        )

    def _run(self, id: str, work: _Work) -> None:
        outcome: dict[str, Any] = {}
        try:
            with self._changed:
                if work.cancelled:
                    return
                work.process = self._process()
                self._jobs[id] = replace(self._jobs[id], state="running", step="Starting")
            for report in work.process.reports(work.order):
                if "state" in report:
                    outcome = self._outcome(report)
                    break
                self._jobs[id] = replace(self._jobs[id], **report)
        except Exception:
            log("error", "job broke", job=id, traceback=traceback.format_exc())
        complaint = work.process.end() if work.process else ""
        if not outcome and not work.cancelled:
            log("error", "job broke", job=id, traceback=complaint)
            outcome = {"state": "failed", "error": _BROKE}
        with self._changed:
            self._end(id, **outcome or {"state": "cancelled"})
        if not self._closing:
            self._spare = Process()

    def _process(self) -> Process:
        spare, self._spare = self._spare, None
        if spare and spare.alive:
            return spare
        if spare:
            spare.end()
        return Process()

    def _outcome(self, report: dict[str, Any]) -> dict[str, Any]:
        """Errors and warnings name an upload as its sender did, and no folder of the server."""
        folder = self._workspace.path
        if "result" not in report:
            return report | {"error": worded(report["error"], folder)}
        if "warnings" in (result := report["result"]):
            result["warnings"] = [worded(warning, folder) for warning in result["warnings"]]
        return report | {"result": orjson.Fragment(orjson.dumps(result))}

    def _end(self, id: str, **outcome: Any) -> None:
        work, job = self._open.pop(id), replace(self._jobs[id], **outcome)
        if job.state == "done" and not work.dry_run:  # else they may be tried with other options
            self._uploads.remove(set(work.uploads) - self.needed_uploads())
        self._jobs[id] = job
        for old in [id for id in self._jobs if id not in self._open][:-KEPT_JOBS]:
            del self._jobs[old]
        self.ended.labels(job.kind, job.state).inc()
        log("info", "job ended", job=id, kind=job.kind, state=job.state, caller=job.author)
        self._changed.notify_all()

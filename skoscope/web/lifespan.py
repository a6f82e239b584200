"""What starts and stops with the service, and runs beside its requests."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from fastapi import FastAPI

from skoscope.service.views import Served
from skoscope.web.inputs.uploads import Uploads
from skoscope.web.jobs.queue import Jobs
from skoscope.web.monitoring.graph_watch import GraphWatch
from skoscope.web.monitoring.metrics import Metrics
from skoscope.web.monitoring.warm_up import Warmer

_SECONDS_BETWEEN_SWEEPS = 600


class Lifespan:
    def __init__(self, workspace: Served) -> None:
        self.uploads = Uploads(workspace.path / "uploads")
        self.jobs = Jobs(workspace, self.uploads)
        self.warmer, self.graph = Warmer(workspace), GraphWatch(workspace)
        self.metrics = Metrics(self.jobs, self.graph)

    @asynccontextmanager
    async def running(self, _: FastAPI) -> AsyncIterator[None]:
        with ExitStack() as stack:
            stack.callback(asyncio.create_task(self._sweep()).cancel)
            for part in self.warmer, self.graph, self.uploads:
                part.start()
                stack.callback(part.close)
            stack.callback(self.jobs.close)
            yield

    async def _sweep(self) -> None:
        while True:
            await asyncio.to_thread(self.uploads.remove_old, self.jobs.needed_uploads())
            await asyncio.sleep(_SECONDS_BETWEEN_SWEEPS)

"""The routes that tell an operator how the service is."""

import asyncio
from dataclasses import dataclass
from time import monotonic

from fastapi import HTTPException, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from skoscope.errors import GraphError, WorkspaceError
from skoscope.service.admin.status import holdings
from skoscope.service.history.neo4j_sync.watch import GraphState
from skoscope.service.views import Served
from skoscope.web.monitoring.graph_watch import GraphWatch
from skoscope.web.monitoring.metrics import Metrics
from skoscope.web.monitoring.warm_up import Warmer
from skoscope.web.responses.router import Router
from skoscope.web.security.roles import Private

_SECONDS_BETWEEN_PROBES = 0.2


@dataclass(frozen=True)
class Health:
    status: str = "ok"


@dataclass(frozen=True)
class Readiness(Health):
    warm: bool = False
    """Whether the thesauri and models are in memory. Until then, a request may be slower."""


class HealthChecks:
    def __init__(
        self, workspace: Served, warmer: Warmer, graph: GraphWatch, metrics: Metrics
    ) -> None:
        self._workspace, self._warmer = workspace, warmer
        self._graph, self._metrics = graph, metrics
        self._probing = asyncio.Lock()
        self._probed: tuple[float, Readiness | str] = 0.0, ""

    def routes(self) -> Router:
        router = Router(tags=["Operations"])

        @router.get("/health")
        async def health() -> Health:
            """The process answers."""
            return Health()

        @router.get("/ready")
        async def ready() -> Readiness:
            """The workspace and Neo4j answer. Otherwise the status is 503."""
            async with self._probing:  # anyone may ask, and a dead Neo4j takes seconds to tell
                if monotonic() - self._probed[0] > _SECONDS_BETWEEN_PROBES:
                    found = await asyncio.to_thread(self._probe)
                    self._probed = monotonic(), found
            if isinstance(readiness := self._probed[1], str):
                raise HTTPException(503, readiness)
            return readiness

        @router.get("/metrics", response_class=PlainTextResponse)
        async def metrics(_: Private) -> Response:
            """For Prometheus."""
            return Response(generate_latest(self._metrics), media_type=CONTENT_TYPE_LATEST)

        @router.get("/api/v1/graph")
        async def graph(_: Private) -> GraphState:
            """What the last look for direct changes in Neo4j found."""
            return self._graph.state

        return router

    def _probe(self) -> Readiness | str:
        try:
            holdings(self._workspace)
            return Readiness(warm=self._warmer.warm)
        except GraphError:
            return "Neo4j cannot be used. The service's log says why."
        except WorkspaceError:
            return "The workspace cannot be read."

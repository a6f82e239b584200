"""The process that looks for direct changes in Neo4j, and what it last found."""

import threading
import traceback

from pydantic import TypeAdapter

from skoscope.service.history.neo4j_sync.watch import GraphState
from skoscope.service.views import Served
from skoscope.web.jobs.process import Process, order_for
from skoscope.web.monitoring.logs import log

_SECONDS_TO_RESTART = 30
_STATE = TypeAdapter(GraphState)


class GraphWatch:
    """Reading a large graph takes seconds, in which a thread would slow the requests down."""

    def __init__(self, workspace: Served) -> None:
        self.state = GraphState()
        self._workspace = workspace
        self._process: Process | None = None
        self._stop, self._starting = threading.Event(), threading.Lock()
        self._thread = threading.Thread(target=self._keep_watching, name="graph")

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        with self._starting:
            self._stop.set()
        if self._process:
            self._process.stop()
        self._thread.join()

    def _keep_watching(self) -> None:
        while self._workspace.neo4j and not self._stop.is_set():
            try:
                complaint = self._watch()
            except OSError:
                complaint = traceback.format_exc()
            if not self._stop.is_set():
                self.state = GraphState("The watch on Neo4j broke. The service's log has details.")
                log("error", "graph watch broke", traceback=complaint)
                self._stop.wait(_SECONDS_TO_RESTART)

    def _watch(self) -> str:
        with self._starting:
            if self._stop.is_set():
                return ""
            self._process = Process()
        for report in self._process.reports(order_for(self._workspace, "Neo4j", "watch")):
            if (state := _STATE.validate_python(report)) != self.state:
                self.state = state
                log("warning" if state.error or state.waiting else "info", "graph", **report)
        return self._process.end()

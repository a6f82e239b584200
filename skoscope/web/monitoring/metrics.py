"""The metrics for Prometheus."""

from prometheus_client import (
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)

from skoscope.web.jobs.queue import Jobs
from skoscope.web.monitoring.graph_watch import GraphWatch

disable_created_metrics()  # type: ignore[no-untyped-call]


class Metrics(CollectorRegistry):
    def __init__(self, jobs: Jobs, graph: GraphWatch) -> None:
        super().__init__()
        self.requests = Histogram(
            "skoscope_request_duration_seconds",
            "Requests, by the time until they were answered.",
            ("method", "route", "status"),
            buckets=(0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 5.0, 30.0),
            registry=self,
        )
        self.register(jobs.ended)
        gauges = {
            "jobs_open": ("Queued or running.", lambda: len(jobs)),
            "graph_up": ("0 if Neo4j fails.", lambda: not graph.state.error),
            "graph_waiting": (
                "Thesauri with changes to confirm.",
                lambda: len(graph.state.waiting),
            ),
        }
        for name, (meaning, value) in gauges.items():
            Gauge(f"skoscope_{name}", meaning, registry=self).set_function(value)
        ProcessCollector(registry=self)

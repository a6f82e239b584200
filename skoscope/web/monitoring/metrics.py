"""Counts for Prometheus. They are kept in plain lists, as its client's locks cost too much."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from prometheus_client import ProcessCollector
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)

from skoscope.web.jobs.queue import Jobs
from skoscope.web.monitoring.graph_watch import GraphWatch

_BOUNDS = (0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 5.0, 30.0)


class Metrics:
    """For the event loop's thread alone."""

    def __init__(self, jobs: Jobs, graph: GraphWatch) -> None:
        self._jobs, self._graph = jobs, graph
        self._process = ProcessCollector(registry=None)
        self._requests: dict[tuple[str, str, int], list[float]] = defaultdict(
            lambda: [0.0] * (len(_BOUNDS) + 2)  # each bucket's count, then the sum
        )

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        counts = self._requests[method, route, status]
        counts[bisect_left(_BOUNDS, seconds)] += 1
        counts[-1] += seconds

    def collect(self) -> Iterator[Metric]:
        requests = HistogramMetricFamily(
            "skoscope_request_duration_seconds",
            "Requests, by the time until they were answered.",
            labels=("method", "route", "status"),
        )
        for labels, (*counts, seconds) in self._requests.items():
            buckets = zip([*map(str, _BOUNDS), "+Inf"], accumulate(counts), strict=True)
            requests.add_metric([*map(str, labels)], [*buckets], seconds)
        yield requests
        ended = CounterMetricFamily("skoscope_jobs", "Ended jobs.", labels=("kind", "state"))
        for kind_and_state, count in list(self._jobs.ended.items()):
            ended.add_metric(kind_and_state, count)
        yield ended
        graph = self._graph.state
        yield GaugeMetricFamily("skoscope_jobs_open", "Queued or running.", len(self._jobs))
        yield GaugeMetricFamily("skoscope_graph_up", "0 if Neo4j fails.", int(not graph.error))
        yield GaugeMetricFamily(
            "skoscope_graph_waiting", "Thesauri with changes to confirm.", len(graph.waiting)
        )
        yield from self._process.collect()

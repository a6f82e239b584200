"""Jobs at two sizes, ten times apart, so that it shows how their cost grows."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from benchmarks.features import Call, Feature
from benchmarks.harness import Bench, Figures, expect
from benchmarks.harness.table import duration
from benchmarks.interfaces import as_a_command, sent, service, wait_until_warm

_MEASURABLE = 0.025


@dataclass(frozen=True)
class Cost:
    job: str
    cpu_seconds: float
    megabytes: float | None = None
    """A command's peak, or what the service holds afterwards."""
    again: float | None = None

    def __str__(self) -> str:
        again = "" if self.again is None else f", then {duration(self.again)}"
        memory = "" if self.megabytes is None else f"; {self.megabytes:,.0f} MB"
        return duration(self.cpu_seconds) + again + memory


def at_two_sizes(
    bench: Bench, costs: Callable[[Bench, int], Iterator[Cost]], size: int, unit: str
) -> Iterator[Figures]:
    """In CPU time, which the system counts in hundredths of a second for the service."""
    columns = [[*map(_told, costs(bench, each))] for each in (size // 10, size)]
    for small, large in zip(*columns, strict=True):
        known = small.again is None or small.cpu_seconds > _MEASURABLE
        yield Figures(
            {
                "Job": small.job,
                f"{size // 10:,} {unit}": str(small),
                f"{size:,} {unit}": str(large),
                "Growth": f"{large.cpu_seconds / small.cpu_seconds:.1f}×" if known else "",
            }
        )


def command(bench: Bench, folder: Path, job: str, *words: object) -> Cost:
    run = bench.skoscope(*words, "--workspace", folder)
    return Cost(job, run.cpu_seconds, run.megabytes)


def commands(bench: Bench, folder: Path, features: list[Feature]) -> Iterator[Cost]:
    for feature in features:
        run, answer = as_a_command(bench, folder, feature)
        expect(f"{feature.name} has an answer", answer in (0, None), False)
        yield Cost(f"`{feature.name}`", run.cpu_seconds, run.megabytes)


def named(features: list[Feature], *names: str) -> list[Feature]:
    return [feature for feature in features if feature.name in names]


@contextmanager
def serving(bench: Bench, folder: Path) -> Iterator["Meter"]:
    with service(bench, folder) as started:
        yield Meter(started.http, psutil.Process(started.pid))


@dataclass(frozen=True)
class Meter:
    http: httpx.Client
    process: psutil.Process

    def start(self) -> Cost:
        wait_until_warm(self.http)
        return Cost("`serve`, until warm", self._used(), self._held())

    def request(self, job: str, call: Call, again: Call | None = None) -> Cost:
        first, second = self._cost(call), self._cost(again or call)
        return Cost(f"HTTP: {job}", first, self._held(), second)

    def requests(self, features: list[Feature]) -> Iterator[Cost]:
        return (self.request(feature.name, feature.call) for feature in features)

    def _cost(self, call: Call) -> float:
        wait_until_warm(self.http)
        before = self._used()
        sent(self.http, call)
        return self._used() - before

    def _used(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system

    def _held(self) -> float:
        return self.process.memory_info().rss / 1e6


def _told(cost: Cost) -> Cost:
    print(f"{cost.job}: {cost}", file=sys.stderr)
    return cost

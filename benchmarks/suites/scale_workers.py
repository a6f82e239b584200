"""`index` with a corrected model, over threads and over Dask workers on loopback. For Linux.

Every way must give the same set. CPU time is that of this process, the scheduler and the workers.
"""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import psutil
from threadpoolctl import threadpool_limits

from benchmarks.annif_projects import STW
from benchmarks.feature_tour import corpus_of, records
from benchmarks.harness import Bench, Figures, expect
from benchmarks.synthetic import write_titles
from skoscope import Decisions, Workspace

CHARACTERS_PER_CORE = 2_000_000
"""Two batches, so that the work divides evenly."""
TRAINING, CORRECTIONS = 1_000, 200


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float
    annotations: list[Any]


def run(bench: Bench) -> Iterator[Figures]:
    cores = sorted(os.sched_getaffinity(0))
    counts = sorted({len(cores), *(2**n for n in range(len(cores).bit_length()))})
    costs = {}
    with Workspace(bench.folder()) as workspace, threadpool_limits(1):
        documents = _prepare(bench, workspace, CHARACTERS_PER_CORE * len(cores))
        _cost(workspace, "opening")
        for count in counts:
            os.sched_setaffinity(0, cores[:count])  # which `index` starts as many threads for
            costs[f"Threads: {count}"] = _cost(workspace, "titles")
        with _cluster(bench) as (cluster, client):
            address = cluster.scheduler_address
            for count in counts:
                cluster.scale(count)
                client.wait_for_workers(count)
                _cost(workspace, "opening", address)
                costs[f"Workers: {count}"] = _cost(workspace, "titles", address)
            if len(cores) > 1:
                victims = list(client.run(os.getpid).values())[:1]
                workspace.progress = _killing(victims)
                costs[f"Workers: {len(cores)}, one killed"] = _cost(workspace, "titles", address)
                expect("Workers left to kill", victims, [])
    first = costs["Threads: 1"]
    for way, cost in costs.items():
        expect(f"{way} gives the same set", cost.annotations == first.annotations, True)
        yield Figures(
            {
                f"{documents:,} documents": way,
                "Documents a second": f"{documents / cost.seconds:,.0f}",
                "Speed-up": f"{first.seconds / cost.seconds:.2f}×",
                "CPU time": f"{cost.cpu_seconds:.1f} s",
                "Memory afterwards": f"{cost.megabytes:,.0f} MB",
            }
        )


def _prepare(bench: Bench, workspace: Workspace, characters: int) -> int:
    """Gives the number of documents to index."""
    real = records(bench, STW.train)
    workspace.load(bench.data(STW.thesaurus))
    workspace.add_corpus(corpus_of(bench, real[:TRAINING]), name="training", language="en")
    workspace.train("training", name="m")
    workspace.add_corpus(corpus_of(bench, real[-CORRECTIONS:]), name="opening", language="en")
    known = set(workspace.revision().thesaurus.uris.to_pylist())
    decisions = [
        Decisions(each["document_id"], add=tuple({s["uri"] for s in each["subjects"]} & known))
        for each in real[-CORRECTIONS:]
    ]
    workspace.correct_many("opening", decisions)
    documents = round(0.98 * characters / (2 * fmean(len(each["text"]) + 1 for each in real)))
    titles = write_titles(bench.data(STW.train), documents, bench.folder() / "titles.jsonl")
    workspace.add_corpus(titles, language="en")
    return documents


def _cost(workspace: Workspace, corpus: str, scheduler: str | None = None) -> Cost:
    used, start = _cpu_seconds(), time.perf_counter()
    workspace.index(corpus, name="timed", model="m", scheduler=scheduler)
    seconds, cpu_seconds = time.perf_counter() - start, _cpu_seconds() - used
    megabytes = _total(lambda process: process.memory_info().rss) / 1e6
    file = workspace.catalogue.sets(corpus)["timed"].file
    annotations = list(workspace.catalogue.batches(file, ["subjects", "scores"]))
    workspace.remove_annotations(f"{corpus}/timed")
    print(f"{corpus}: {seconds:.1f} s, {cpu_seconds:.1f} CPU s", file=sys.stderr)
    return Cost(seconds, cpu_seconds, megabytes, annotations)


def _cpu_seconds() -> float:
    """A process that has ended counts among its parent's children."""
    return _total(lambda process: sum(process.cpu_times()[:4]))


def _total(figure: Callable[[psutil.Process], float]) -> float:
    total, own = 0.0, psutil.Process()
    for process in own, *own.children(recursive=True):
        with suppress(psutil.Error):
            total += figure(process)
    return total


def _killing(victims: list[int]) -> Callable[[str, int, int | None], None]:
    def progress(step: str, done: int, total: int | None) -> None:
        if step == "Indexing" and done and victims:
            os.kill(victims.pop(), signal.SIGKILL)

    return progress


@contextmanager
def _cluster(bench: Bench) -> Iterator[tuple[Any, Any]]:
    from distributed import Client, LocalCluster

    with (
        LocalCluster(
            n_workers=1,
            threads_per_worker=1,
            host="127.0.0.1",
            scheduler_port=0,
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=bench.folder(),
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield cluster, client

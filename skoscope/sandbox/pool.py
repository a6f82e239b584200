"""A workspace's pool of warm workers. One query that runs away holds up no other."""

import threading
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa

from skoscope.errors import BusyError, InputError, LimitError
from skoscope.model.querying import MAX_SERVED_SECONDS
from skoscope.sandbox.cancellation import Cancellation, cancellation
from skoscope.sandbox.messages import Message
from skoscope.sandbox.process import WorkerProcess

RUNNING, WAITING, WORKERS = 3, 8, 4


@dataclass(frozen=True)
class Dataset:
    """What a worker holds."""

    engine: str
    """`module:function`. In the worker, it takes the tables and gives a `worker.Answer`."""
    name: Hashable
    version: Hashable
    """A new one ends the idle workers that hold another under the same name."""
    tables: Callable[[], Mapping[str, pa.Table]] = field(compare=False)


class WorkerPool:
    def __init__(self) -> None:
        self._idle: list[tuple[Dataset, WorkerProcess]] = []
        self._working: set[WorkerProcess] = set()
        self._choosing = threading.Lock()
        self._admitted = threading.Semaphore(RUNNING + WAITING)
        self._running = threading.Semaphore(RUNNING)

    def ask(self, dataset: Dataset, request: Mapping[str, Any], seconds: float) -> Message:
        """The engine's answer. Waiting for a turn and filling a worker do not count as time."""
        with _turn(self._admitted, 0), _turn(self._running, MAX_SERVED_SECONDS):
            worker, warm = self._take(dataset)
            sound = False
            try:
                if not warm:
                    worker.fill(dataset.engine, dataset.tables())
                    warm = True
                with (cancellation.get() or Cancellation()).stopping(worker.kill):
                    answer = worker.ask(request, seconds)
                sound = True
            except InputError as error:
                sound = warm and not isinstance(error, LimitError)
                raise
            finally:
                self._give_back(dataset, worker, sound)
            return answer

    def close(self) -> None:
        with self._choosing:
            for worker in self._working:
                worker.kill()
            self._working.clear()
            while self._idle:
                self._idle.pop()[1].stop()

    def _take(self, dataset: Dataset) -> tuple[WorkerProcess, bool]:
        with self._choosing:
            for held, worker in self._idle[:]:
                outdated = held != dataset and held.name == dataset.name
                if (outdated and held.engine == dataset.engine) or not worker.alive:
                    self._idle.remove((held, worker))
                    worker.stop()
            warm = [worker for held, worker in self._idle if held == dataset]
            if warm:
                self._idle.remove((dataset, warm[-1]))
            elif len(self._idle) + len(self._working) >= WORKERS:
                self._idle.pop(0)[1].stop()
            worker = warm[-1] if warm else WorkerProcess()
            self._working.add(worker)
            return worker, bool(warm)

    def _give_back(self, dataset: Dataset, worker: WorkerProcess, sound: bool) -> None:
        with self._choosing:
            sound = sound and worker in self._working
            self._working.discard(worker)
            if sound:  # without its function, which would keep the workspace from being collected
                self._idle.append((replace(dataset, tables=dict), worker))
        if not sound:
            worker.stop()


@contextmanager
def _turn(places: threading.Semaphore, patience: float) -> Iterator[None]:
    if not places.acquire(timeout=patience):
        raise BusyError("Too many queries are running. Try again in a few seconds.")
    try:
        yield
    finally:
        places.release()

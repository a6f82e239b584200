"""A corpus's batches as jobs, and the local threads that run them."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from skoscope.jit import cores
from skoscope.model.arrays import Flags, Indexes
from skoscope.service.indexing.annotator import Annotator
from skoscope.service.indexing.corrected_models import Learnt
from skoscope.service.indexing.languages import stated_languages
from skoscope.service.indexing.options import IndexingOptions
from skoscope.service.indexing.worker_memory import reuse_freed_memory
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.cache import Parts
from skoscope.storage.catalogue import Catalogue
from skoscope.storage.database import Database
from skoscope.storage.history import RevisionEntry
from skoscope.storage.models import ModelEntry, Models

LANGUAGE_COLUMN = pa.field("language", pa.string())
"""The language that each document of a set was read in."""


@dataclass(frozen=True, eq=False)
class Order:
    corpus_file: str
    language: str
    for_all: bool
    """Whether the language is for all documents, or only for those that state none."""
    model: ModelEntry | None
    only: Flags | None = None
    """The documents to index, unless that is all."""


class Work:
    """Indexes any batch of one corpus, in this process or in a worker's."""

    def __init__(self, annotator: Annotator, order: Order, workspace: Path) -> None:
        self.annotator = annotator
        self.order = order
        self._workspace = workspace
        self.batches = Catalogue(Database(workspace)).numbered(order.corpus_file)
        self._firsts = np.cumsum([0, *self.batches.lengths])

    def rows(self, number: int) -> Indexes:
        """Those of a batch that are to be indexed."""
        first, end = self._firsts[number : number + 2]
        only = self.order.only
        return np.arange(end - first) if only is None else np.flatnonzero(only[first:end])

    def annotated(self, number: int) -> pa.Table:
        """The batch's part of the set, and a column with each document's language."""
        language, for_all = self.order.language, self.order.for_all
        batch = self.batches.read(number, ["text"] if for_all else ["text", "metadata"])
        if self.order.only is not None:
            batch = batch.take(self.rows(number))
        stated = [""] * len(batch) if for_all else stated_languages(batch["metadata"])
        annotator, backend, texts = (
            self.annotator,
            self.annotator.backend,
            batch["text"].to_pylist(),
        )
        assumed = [language] * len(texts) if for_all else backend.languages(texts, language)
        read = zip(stated, assumed, texts, strict=True)
        languages = [
            code if code and backend.believes(code, text) else other for code, other, text in read
        ]
        table = backend.table(annotator.annotate(texts, languages), annotator.uris, texts)
        return table.append_column(LANGUAGE_COLUMN, pa.array(languages, pa.string()))

    def __reduce__(self) -> tuple[Callable[..., "Work"], tuple[Any, ...]]:
        """A worker is sent the revisions, so it needs no graph and sees no later edit."""
        annotator = self.annotator
        revisions = [(revision.entry, revision.parts()) for revision in annotator.revisions]
        learnt = annotator.backend.corrections
        return _received, (self._workspace, revisions, annotator.options, self.order, learnt)


def _received(
    workspace: Path,
    revisions: list[tuple[RevisionEntry, Parts]],
    options: IndexingOptions,
    order: Order,
    corrections: Learnt,
) -> Work:
    """Of the workspace, only Parquet files are opened: SQLite is unsafe over a network."""
    reuse_freed_memory()
    own = Session()
    if order.model:
        Models(own.database).borrow(order.model, workspace)
    opened = [
        Revision.from_parts(entry, parts, partial(own.record.statements, entry))
        for entry, parts in revisions
    ]
    return Work(Annotator(own, opened, options, corrections), order, workspace)


@dataclass(frozen=True)
class Pool:
    executor: Executor
    work: Any
    """The `Work`, or what stands for it on a cluster."""
    ahead: int
    """How many batches may be under way, so that memory stays level."""

    def annotated(self, numbers: Iterable[int]) -> Iterator[tuple[int, pa.Table]]:
        """Each batch's number and result, as they finish."""
        waiting = iter(numbers)
        running: dict[Future[pa.Table], int] = {}
        while True:
            for number in islice(waiting, self.ahead - len(running)):
                running[self.executor.submit(Work.annotated, self.work, number)] = number
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()


@contextmanager
def local_pool(work: Work) -> Iterator[Pool]:
    """Threads share one indexer, and NumPy and Arrow release the GIL for most of a batch."""
    executor = ThreadPoolExecutor(cores())
    try:
        yield Pool(executor, work, cores() + 1)
    finally:
        executor.shutdown(cancel_futures=True)

"""Changing a corpus's documents. The corpus and all its sets get new files, in one transaction.

A set's rows stand beside the documents' rows, so both are moved by the same `RowChanges`.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arrays import Flags, Indexes
from skoscope.model.progress import Progress
from skoscope.storage.catalogue import Catalogue, CorpusEntry, SetEntry
from skoscope.storage.tables import COVERED, DOCUMENTS, in_document_batches, replaced_rows

NO_ROWS = np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class RowChanges:
    """Documents that stay keep their order. Rows are those of the corpus before the change."""

    removed: Indexes
    replaced: Indexes
    """In rising order."""
    replacements: pa.Table
    """A document for each of those."""
    new_text: Indexes
    """The replaced rows whose text differs."""
    new_metadata: Indexes
    appended: pa.Table

    @classmethod
    def removing(cls, rows: Indexes) -> "RowChanges":
        nothing = DOCUMENTS.empty_table()
        return cls(rows, NO_ROWS, nothing, NO_ROWS, NO_ROWS, nothing)

    def __bool__(self) -> bool:
        return bool(len(self.removed) or len(self.replaced) or len(self.appended))

    def outdated_in(self, stored: SetEntry) -> Indexes:
        """The indexer reads metadata too. Imported subjects cannot be made again, so they stay."""
        if "translated_from" in stored.details:  # from a set that any change may touch
            return self.replaced
        if stored.origin.imported:
            return self.new_text
        return np.union1d(self.new_text, self.new_metadata)


def change_corpus(
    catalogue: Catalogue,
    corpus: CorpusEntry,
    changes: RowChanges,
    details: dict[str, Any],
    progress: Progress,
) -> None:
    """Raises ReplacedError, and changes nothing, if the corpus or a set has changed meanwhile."""
    total = corpus.documents - len(changes.removed) + len(changes.appended)
    lengths, subjects = list[int](), list[int]()

    def noted(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
        for table in tables:
            progress("Writing the corpus", sum(lengths), total)
            lengths.append(len(table))
            subjects.append(pc.sum(pc.list_value_length(table["subjects"])).as_py())
            yield table

    stored = catalogue.batches(corpus.file, DOCUMENTS.names)
    documents = _changed(stored, changes, changes.replaced, changes.replacements, changes.appended)
    with ExitStack() as files:
        batches = noted(in_document_batches(documents))
        file = files.enter_context(catalogue.written(DOCUMENTS, batches))
        # Without a digest, the documents are read when they are compared with others.
        details = corpus.details | details | {"digest": "", "subjects": sum(subjects)}
        progress("Writing the annotation sets", 0, None)
        sets = {
            each: _changed_set(catalogue, each, changes, lengths, files)
            for each in catalogue.sets_of(corpus)
        }
        catalogue.replace_corpus(corpus, CorpusEntry(corpus.name, file, total, details), sets)


def _changed_set(
    catalogue: Catalogue,
    stored: SetEntry,
    changes: RowChanges,
    lengths: list[int],
    files: ExitStack,
) -> SetEntry:
    own = pa.schema([field for field in catalogue.numbered(stored.file).schema if field != COVERED])
    schema, outdated, uncovered = own.append(COVERED), changes.outdated_in(stored), list[int]()

    def marked() -> Iterator[pa.Table]:
        for table in catalogue.batches(stored.file, (schema if stored.uncovered else own).names):
            yield table if stored.uncovered else table.append_column(COVERED, [_all(len(table))])

    def noted(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
        for table in tables:
            uncovered.append(len(table) - pc.sum(table[COVERED.name]).as_py())
            yield table

    blank, appended = _blank(schema, len(outdated)), _blank(schema, len(changes.appended))
    tables = _regrouped(_changed(marked(), changes, outdated, blank, appended), lengths)
    file = files.enter_context(catalogue.written(schema, noted(tables)))
    return replace(stored, file=file, details=stored.details | {"uncovered": sum(uncovered)})


def _changed(
    tables: Iterable[pa.Table],
    changes: RowChanges,
    replaced: Indexes,
    replacements: pa.Table,
    appended: pa.Table,
) -> Iterator[pa.Table]:
    first = 0
    for stored in tables:
        table, end = stored.cast(appended.schema), first + len(stored)
        low, high = np.searchsorted(replaced, [first, end])
        if low < high:
            table = replaced_rows(table, replaced[low:high] - first, replacements[low:high])
        gone = changes.removed[(changes.removed >= first) & (changes.removed < end)]
        yield table.take(np.delete(np.arange(len(table)), gone - first)) if len(gone) else table
        first = end
    yield appended


def _regrouped(tables: Iterator[pa.Table], lengths: list[int]) -> Iterator[pa.Table]:
    waiting = next(tables)
    for length in lengths:
        while len(waiting) < length:
            waiting = pa.concat_tables([waiting, next(tables)])
        yield waiting[:length]
        waiting = waiting[length:]


def _blank(schema: pa.Schema, rows: int) -> pa.Table:
    """Rows without annotations, which are not covered."""

    def nothing(kind: pa.DataType) -> object:
        return [] if pa.types.is_list(kind) else False if pa.types.is_boolean(kind) else None

    return pa.table([pa.array([nothing(f.type)] * rows, f.type) for f in schema], schema=schema)


def _all(rows: int) -> Flags:
    return np.ones(rows, np.bool_)

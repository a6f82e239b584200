"""The columns of the Parquet files. An annotation set has one row for each document, in order."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.annotations import Annotations
from skoscope.model.arrays import Indexes
from skoscope.model.document import Document
from skoscope.storage.file_links import GIVEN_LINKS

DOCUMENTS = pa.schema(
    {
        "id": pa.string(),
        "text": pa.large_string(),
        "subjects": pa.list_(pa.string()),
        "metadata": pa.string(),  # JSON
    },
    metadata=GIVEN_LINKS,
)
ANNOTATIONS = pa.schema(
    {
        "subjects": pa.list_(pa.string()),
        "scores": pa.list_(pa.float32()),
        "occurrences": pa.list_(pa.int32()),
        "starts": pa.list_(pa.list_(pa.int32())),  # null where the set has no spans
        "ends": pa.list_(pa.list_(pa.int32())),
    }
)
COVERED = pa.field("covered", pa.bool_())
"""A further column of a set that says nothing about some documents, such as those added since."""

_BATCH_DOCUMENTS = 10_000
_BATCH_CHARACTERS = 1_000_000


def document_tables(documents: Iterable[Document]) -> Iterator[pa.Table]:
    remaining = iter(documents)
    while len(table := _next_table(remaining)):
        yield table


def _next_table(documents: Iterator[Document]) -> pa.Table:
    """Flat columns, so that a batch gives the garbage collector nothing to walk through."""
    ids, texts, metadata = [], [], []
    subjects: list[str] = []
    offsets, size = [0], 0
    for document in islice(documents, _BATCH_DOCUMENTS):
        ids.append(document.id)
        texts.append(document.text)
        subjects += document.subjects
        offsets.append(len(subjects))
        fields = document.metadata
        metadata.append(orjson.dumps(fields, str, orjson.OPT_SORT_KEYS) if fields else b"{}")
        if (size := size + len(document.text)) >= _BATCH_CHARACTERS:
            break
    lists = _lists(np.array(offsets), pa.array(subjects, pa.string()))
    return pa.table([ids, texts, lists, metadata], schema=DOCUMENTS)


def in_document_batches(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """The rows in the batches that `document_tables` would give them."""
    waiting, sizes = DOCUMENTS.empty_table(), np.zeros(0, np.int64)
    for table in tables:
        waiting = pa.concat_tables([waiting, table])
        sizes = np.append(sizes, pc.utf8_length(table["text"]).to_numpy())
        while True:
            full = np.searchsorted(sizes[:_BATCH_DOCUMENTS].cumsum(), _BATCH_CHARACTERS) + 1
            if (length := min(int(full), _BATCH_DOCUMENTS)) > len(waiting):
                break
            yield waiting[:length]
            waiting, sizes = waiting[length:], sizes[length:]
    if len(waiting):
        yield waiting


def replaced_rows(table: pa.Table, rows: Indexes, replacements: pa.Table) -> pa.Table:
    chosen = np.arange(len(table))
    chosen[rows] = len(table) + np.arange(len(rows))
    return pa.concat_tables([table, replacements]).take(chosen)


def annotation_table(annotations: Annotations, uris: pa.Array) -> pa.Table:
    offsets, spans = annotations.concepts.offsets, annotations.spans
    columns = [uris.take(annotations.concepts.values), annotations.scores, annotations.occurrences]
    if spans:
        columns += [_lists(spans.offsets, spans.starts), _lists(spans.offsets, spans.ends)]
    nothing = [pa.nulls(len(annotations))] * (len(ANNOTATIONS) - len(columns))
    lists = [_lists(offsets, column) for column in columns]
    return pa.table([*lists, *nothing], names=ANNOTATIONS.names).cast(ANNOTATIONS)


def _lists(offsets: Indexes, values: object) -> pa.Array:
    return pa.ListArray.from_arrays(offsets.astype(np.int32), values)

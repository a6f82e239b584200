"""Documents in a Parquet file or in memory. Lists, structures and numbers keep their types."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from skoscope.loaders.cells import parquet_values
from skoscope.loaders.corpus.concept_counts import holds_counts, read_uses
from skoscope.loaders.corpus.contents import sampled
from skoscope.loaders.corpus.fields import Fields, malformed, settled
from skoscope.loaders.corpus.roles import GUESSED, Columns
from skoscope.loaders.frames import IN_MEMORY, Data, frame_values
from skoscope.loaders.tables import Header
from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog

_UNNAMED = Columns(("column 1",))


def read_parquet(path: Path, columns: Columns, log: ReadingLog) -> Iterator[Document]:
    rows = parquet_values(path)
    header, sample = Header(path, list(next(rows))), sampled(rows, iter)
    if holds_counts(header, sample, columns):
        yield from read_uses(path)
    else:
        yield from _documents(header, sample, rows, columns, log)


def read_frame(data: Data, columns: Columns, log: ReadingLog) -> Iterator[Document]:
    """One for each row, even an empty one."""
    rows = frame_values(data)
    header, sample = Header(log.file, list(next(rows))), sampled(rows, iter)
    if header.header == [""] and not columns.names:
        columns = _UNNAMED
    if sample:
        yield from _documents(header, sample, rows, columns, log)


def frame_texts(data: Data) -> list[str]:
    """The text of each row. A single column is text, whatever its name."""
    rows = frame_values(data)
    names, sample = list(next(rows)), sampled(rows, iter)
    if not sample:
        return []
    log, header = ReadingLog(IN_MEMORY), Header(IN_MEMORY, [""] if len(names) == 1 else names)
    columns = _UNNAMED if len(names) == 1 else GUESSED
    texts = [document.text for document in _documents(header, sample, rows, columns, log)]
    if not any(column.role == "text" for column in log.columns):
        raise header.lacks("text", "Give only the column that holds the texts.")
    return texts


def _documents(
    header: Header,
    sample: list[Sequence[Any]],
    rest: Iterator[Sequence[Any]],
    columns: Columns,
    log: ReadingLog,
) -> Iterator[Document]:
    fields = Fields(settled(header, sample, columns, log))
    for number, values in enumerate(chain(sample, rest), 1):
        try:
            yield fields.document(values)
        except TypeError:
            raise malformed(f"{header.path}, row {number}") from None

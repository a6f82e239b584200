"""Documents in a Parquet file or in memory. Lists, structures and numbers keep their types."""

from collections.abc import Iterator
from pathlib import Path

from skoscope.loaders.cells import parquet_values
from skoscope.loaders.corpus.concept_counts import holds_counts, read_uses
from skoscope.loaders.corpus.contents import sampled
from skoscope.loaders.corpus.fields import documents_of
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
        yield from documents_of(header, sample, rows, columns, log)


def read_frame(data: Data, columns: Columns, log: ReadingLog) -> Iterator[Document]:
    """One for each row, even an empty one."""
    rows = frame_values(data)
    header, sample = Header(log.file, list(next(rows))), sampled(rows, iter)
    if header.header == [""] and not columns.names:
        columns = _UNNAMED
    if sample:
        yield from documents_of(header, sample, rows, columns, log)


def frame_texts(data: Data) -> list[str]:
    """The text of each row. A single column is text, whatever its name."""
    rows = frame_values(data)
    names, sample = list(next(rows)), sampled(rows, iter)
    if not sample:
        return []
    log, header = ReadingLog(IN_MEMORY), Header(IN_MEMORY, [""] if len(names) == 1 else names)
    columns = _UNNAMED if len(names) == 1 else GUESSED
    texts = [document.text for document in documents_of(header, sample, rows, columns, log)]
    if not any(column.role == "text" for column in log.columns):
        raise header.lacks("text", "Give only the column that holds the texts.")
    return texts

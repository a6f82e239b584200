"""Corpora in every format, streamed. Each format has its reader in this package."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.corpus.archive import is_packed_folder, unpacked
from skoscope.loaders.corpus.detection import Item, record_format
from skoscope.loaders.corpus.folder import DOCUMENT_EXTENSIONS, read_file, read_folder
from skoscope.loaders.corpus.harvest import without_page_ends
from skoscope.loaders.corpus.json_documents import read_json_documents, read_json_lines
from skoscope.loaders.corpus.metadata import with_usual_names
from skoscope.loaders.corpus.parquet import read_frame, read_parquet
from skoscope.loaders.corpus.pubmed import read_pubmed
from skoscope.loaders.corpus.roles import GUESSED, Columns
from skoscope.loaders.corpus.table import read_rows
from skoscope.loaders.corpus.versions import latest
from skoscope.loaders.files import extension
from skoscope.loaders.format_names import format_name
from skoscope.loaders.frames import IN_MEMORY, Data, frame_format, source_names
from skoscope.loaders.json_records import JSON_LINES
from skoscope.loaders.tables import TABLE_EXTENSIONS, UNREAD_SPREADSHEETS
from skoscope.model.document import MAX_DOCUMENT, Document
from skoscope.model.reading import ReadingLog
from skoscope.model.wording import counted, listed

__all__ = ["Columns", "read_corpus"]

_WITH_COLUMNS: dict[str, Callable[[Path, Columns, ReadingLog], Iterator[Document]]] = {
    **dict.fromkeys(JSON_LINES, read_json_lines),
    ".json": read_json_documents,
    ".parquet": read_parquet,
}
_TOLD_BY_NAME = {*_WITH_COLUMNS, *TABLE_EXTENSIONS, *UNREAD_SPREADSHEETS, *DOCUMENT_EXTENSIONS} - {
    ".txt"
}


def read_corpus(
    *sources: Path | Data,
    columns: Columns = GUESSED,
    warn: Callable[[str], object] = lambda _: None,
    logs: list[ReadingLog] | None = None,
    deleted: list[str] | None = None,
) -> Iterator[Document]:
    """The documents of files, folders and data in memory. One without an id gets its place.

    `logs` gets one log for each source, which is complete when the last document has been read.
    With `deleted`, they are read as changes to a corpus: it gets the ids of the records that are
    marked as deleted, and a document without an id stays without.
    """
    opened = [_log(source, warn) for source in sources]
    if logs is not None:
        logs += opened
    readers = [_reader(source, columns, log) for source, log in zip(sources, opened, strict=True)]
    documents = latest(without_page_ends(chain.from_iterable(readers)), deleted)
    number = 0
    for number, document in enumerate(documents, 1):
        if deleted is None:
            document.id = document.id or str(number)
        if len(document.text) > MAX_DOCUMENT:
            raise InputError(
                f'The document "{document.id}" has more than {MAX_DOCUMENT:,} characters. '
                "Split it into parts."
            )
        document.text = document.text.strip()
        if document.metadata:
            document.metadata = with_usual_names(document.metadata)
        yield document
    if number or deleted:
        return
    if left_out := [part for log in opened for part in log.reading().left_out]:
        parts = [f"{counted(part.count, part.what)} {part.reason}" for part in left_out]
        raise InputError(f"{source_names(sources)} has no document, only {listed(parts)}.")


def _log(source: Path | Data, warn: Callable[[str], object]) -> ReadingLog:
    if not isinstance(source, Path):
        return ReadingLog(IN_MEMORY, frame_format(source), warn)
    format = "a folder of documents" if is_packed_folder(source) else format_name(source)
    return ReadingLog(source.name, format, warn)


def _reader(path: Path | Data, columns: Columns, log: ReadingLog) -> Iterator[Item]:
    if columns.sheet and not (isinstance(path, Path) and extension(path) in (".xlsx", ".xlsm")):
        raise InputError(f'{log.file} is not a workbook, so it has no sheet "{columns.sheet}".')
    if not isinstance(path, Path):
        return read_frame(path, columns, log)
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    if path.is_dir():
        return read_folder(path, columns, log, lambda file: _in_folder(file, columns, log))
    if is_packed_folder(path):
        return _in_archive(path, columns, log)
    kind = extension(path)
    if kind in _WITH_COLUMNS:
        return _WITH_COLUMNS[kind](path, columns, log)
    records = None if kind in _TOLD_BY_NAME else record_format(path, kind)
    if records:
        log.format = records.name
    elif kind not in (*_TOLD_BY_NAME, ".txt", ".xml"):
        raise InputError(
            f"{path} is not named like a corpus. Give a table (.csv, .tsv, .xlsx, .parquet), "
            "JSON (.jsonl, .json), records (MARC 21, Dublin Core, RIS, BibTeX, Web of Science, "
            "PubMed), a document (.txt, .md, .docx, .pdf) or a folder."
        )
    is_table = not records.read if records else kind in TABLE_EXTENSIONS + UNREAD_SPREADSHEETS
    if is_table:
        return read_rows(path, columns, log)
    if columns != GUESSED:
        raise InputError(f"{path} has no columns to choose from. Leave out the column options.")
    if records and records.read:
        return records.read(path, log)
    return read_pubmed(path, log) if kind == ".xml" else read_file(path)


def _in_folder(file: Path, columns: Columns, log: ReadingLog) -> Iterator[Item]:
    """A folder has one log, whose format and columns are not those of any one file."""
    format = log.format
    yield from _reader(file, Columns(known=columns.known), log)
    log.format, log.columns = format, ()


def _in_archive(path: Path, columns: Columns, log: ReadingLog) -> Iterator[Item]:
    with unpacked(path) as folder:
        yield from _reader(folder, columns, log)

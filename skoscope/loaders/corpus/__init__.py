"""Corpora in every format, streamed. Each format has its reader in this package."""

from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.corpus.fields import GUESSED, Columns
from skoscope.loaders.corpus.folder import read_file, read_folder
from skoscope.loaders.corpus.json_documents import read_json_documents, read_json_lines
from skoscope.loaders.corpus.medline import is_medline, read_medline
from skoscope.loaders.corpus.metadata import with_usual_names
from skoscope.loaders.corpus.parquet import read_parquet
from skoscope.loaders.corpus.pubmed import read_pubmed
from skoscope.loaders.corpus.table import read_rows
from skoscope.loaders.files import extension
from skoscope.loaders.format_names import format_name
from skoscope.loaders.json_records import JSON_LINES
from skoscope.loaders.tables import TABLE_EXTENSIONS, UNREAD_SPREADSHEETS
from skoscope.model.document import MAX_DOCUMENT, Document
from skoscope.model.reading import ReadingLog

__all__ = ["Columns", "read_corpus"]

_WITH_COLUMNS: dict[str, Callable[[Path, Columns], Iterator[Document]]] = {
    **dict.fromkeys(JSON_LINES, read_json_lines),
    ".json": read_json_documents,
    ".parquet": read_parquet,
}
_WITHOUT_COLUMNS: dict[str, Callable[[Path], Iterator[Document]]] = {
    **dict.fromkeys((".nbib", ".medline"), read_medline),
    ".xml": read_pubmed,
    ".pdf": read_file,
}


def read_corpus(
    *paths: Path,
    columns: Columns = GUESSED,
    warn: Callable[[str], object] = lambda _: None,
    logs: list[ReadingLog] | None = None,
) -> Iterator[Document]:
    """The documents of files and folders. One that has no id gets its place in the corpus.

    `logs` gets one log for each path, which is complete when the last document has been read.
    """
    opened = [ReadingLog(path.name, format_name(path), warn) for path in paths]
    if logs is not None:
        logs += opened
    readers = [_reader(path, columns, log) for path, log in zip(paths, opened, strict=True)]
    for number, document in enumerate(chain.from_iterable(readers), 1):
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


def _reader(path: Path, columns: Columns, log: ReadingLog) -> Iterator[Document]:
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    if path.is_dir():
        return read_folder(path, columns, log.warn)
    kind = extension(path)
    if kind == ".txt" and is_medline(path):
        kind, log.format = ".medline", "MEDLINE"
    if kind in _WITH_COLUMNS:
        return _WITH_COLUMNS[kind](path, columns)
    if kind in TABLE_EXTENSIONS + UNREAD_SPREADSHEETS:
        return read_rows(path, columns, log.warn)
    if kind not in _WITHOUT_COLUMNS:
        raise InputError(
            f"{path} is not named like a corpus. Give a .jsonl, .json, .tsv, .csv, .xlsx, "
            ".parquet, .txt or .pdf file, PubMed's .xml or .nbib, or a folder."
        )
    if columns != GUESSED:
        raise InputError(f"{path} has no columns to choose from. Leave out the column options.")
    return _WITHOUT_COLUMNS[kind](path)

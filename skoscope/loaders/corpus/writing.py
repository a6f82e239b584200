"""Corpora out, in Annif's formats and Parquet."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any

import orjson
import pyarrow as pa

from skoscope.loaders.corpus.annif_tsv import QUOTED
from skoscope.loaders.corpus.roles import METADATA
from skoscope.loaders.corpus.subjects import is_uri
from skoscope.loaders.table_export import write_parquet
from skoscope.loaders.tables import column_key
from skoscope.model.records import spreadsheet_cell

Batches = Callable[[], Iterable[pa.Table]]
"""Gives the columns id, text, subjects and metadata (as JSON), as often as it is called."""

_NAMES = ["document_id", "text", "subject_uris"]


def write_json_lines(batches: Batches, stream: IO[bytes]) -> None:
    stream.writelines(_objects(batches))


def write_json_folder(batches: Batches, folder: Path) -> None:
    """The files are numbered, since an id need be neither unique nor a file's name."""
    for number, content in enumerate(_objects(batches), 1):
        (folder / f"{number:09}.json").write_bytes(content)


def write_annif_tsv(batches: Batches, stream: IO[bytes]) -> None:
    for _, text, subjects, _ in _rows(batches):
        cell = spreadsheet_cell(" ".join(text.split()))
        if QUOTED.fullmatch(cell):
            cell = '"' + cell.replace('"', '""') + '"'
        stream.write(f"{cell}\t{_cell(subjects)}\n".encode())


def write_annif_csv(batches: Batches, stream: IO[bytes]) -> None:
    fields = sorted({name for *_, metadata in _rows(batches) for name in orjson.loads(metadata)})
    taken = set(map(column_key, [*_NAMES, METADATA]))
    names = [f"{METADATA}.{name}" if column_key(name) in taken else name for name in fields]
    with io.TextIOWrapper(stream, "utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(spreadsheet_cell, _NAMES + names))
        for identifier, text, subjects, metadata in _rows(batches):
            values = map(_as_texts(metadata).get, fields)
            writer.writerow(map(spreadsheet_cell, (identifier, text, _cell(subjects), *values)))


def write_documents_parquet(batches: Batches, stream: IO[bytes]) -> None:
    write_parquet((batch.rename_columns([*_NAMES, METADATA]) for batch in batches()), stream)


WRITERS = {
    ".jsonl": write_json_lines,
    ".csv": write_annif_csv,
    ".tsv": write_annif_tsv,
    ".parquet": write_documents_parquet,
}


def _rows(batches: Batches) -> Iterator[tuple[Any, ...]]:
    for batch in batches():
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def _objects(batches: Batches) -> Iterator[bytes]:
    for identifier, text, subjects, metadata in _rows(batches):
        record = {
            "document_id": identifier,
            "text": text,
            "metadata": _as_texts(metadata),
            "subjects": [{"uri" if is_uri(name) else "label": name} for name in subjects],
        }
        yield orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def _as_texts(metadata: str) -> dict[str, str]:
    """Annif skips a document whose metadata holds anything but text."""
    return {
        name: value if isinstance(value, str) else orjson.dumps(value).decode()
        for name, value in orjson.loads(metadata).items()
        if value is not None
    }


def _cell(subjects: list[str]) -> str:
    """A subject that is no URI is one that the thesaurus does not know."""
    if all(map(is_uri, subjects)):
        return " ".join(f"<{uri}>" for uri in subjects)
    return " | ".join(f"<{name}>" if is_uri(name) else " ".join(name.split()) for name in subjects)

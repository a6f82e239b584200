"""Documents as JSON objects: Annif's form, or any other with named fields."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from skoscope.errors import InputError
from skoscope.loaders.corpus.contents import sampled
from skoscope.loaders.corpus.fields import Fields, malformed, settled
from skoscope.loaders.corpus.headings import is_known
from skoscope.loaders.corpus.roles import METADATA, Column, Columns, Roles
from skoscope.loaders.json_records import read_json, read_records
from skoscope.loaders.tables import Header
from skoscope.model.document import Document
from skoscope.model.messages import with_options
from skoscope.model.reading import ReadingLog

Record = dict[str, Any]

_ANNIF = {"document_id", "text", "subjects", METADATA}


def read_json_lines(path: Path, columns: Columns, log: ReadingLog) -> Iterator[Document]:
    return _documents(path, read_records(path), "line", columns, log)


def read_json_documents(path: Path, columns: Columns, log: ReadingLog) -> Iterator[Document]:
    """One document, a list of them, or an object that holds such a list."""
    content = read_json(path)
    if isinstance(content, dict):
        content = content.get("documents", _only_list(content) or content)
    records = content if isinstance(content, list) else [content]
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise malformed(f"{path}, document {number}")
    yield from _documents(path, enumerate(records, 1), "document", columns, log)


def read_json_document(path: Path, columns: Columns) -> list[Document]:
    """A file among many in a folder. Annif's form needs no guessing."""
    content = read_json(path)
    if columns.names or not isinstance(content, dict) or not {"text"} <= content.keys() <= _ANNIF:
        return list(read_json_documents(path, columns, ReadingLog(path.name, "JSON")))
    try:
        return [_annif_fields(tuple(content)).document(list(content.values()))]
    except TypeError:
        raise malformed(f"{path}, document 1") from None


@lru_cache
def _annif_fields(keys: tuple[str, ...]) -> Fields:
    return Fields([Column(key, key.removeprefix("document_")) for key in keys])


def _only_list(content: Record) -> list[Any]:
    """The records in the answer of a search service, whatever it calls them."""
    lists = [v for v in content.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    is_wrapper = len(lists) == 1 and not any(map(is_known, content))
    return lists[0] if is_wrapper and any(map(is_known, lists[0][0])) else []


def _documents(
    path: Path, records: Iterator[tuple[int, Record]], unit: str, given: Columns, log: ReadingLog
) -> Iterator[Document]:
    sample = sampled(records, lambda numbered: numbered[1].values())
    if not sample:
        return
    keys = list(dict.fromkeys(key for _, record in sample for key in record))
    rows = [list(map(record.get, keys)) for _, record in sample]
    header = Header(path, keys)
    columns = dict(zip(keys, settled(header, rows, _present(given, header), log), strict=True))
    by_keys: dict[tuple[str, ...], Fields] = {}
    for number, record in chain(sample, records):
        if (fields := by_keys.get(shape := tuple(record))) is None:
            if len(by_keys) > 1024:
                by_keys.clear()
            fields = by_keys[shape] = Fields(_columns_of(record, columns, given))
        if fields.is_empty and not any(
            column.role == "id" for column in map(columns.get, shape) if column
        ):
            raise Header(f"{path}, {unit} {number}: the object", list(shape)).lacks(
                "text", with_options("Name one with {text_columns}.")
            )
        try:
            yield fields.document(list(record.values()))
        except TypeError:
            raise malformed(f"{path}, {unit} {number}") from None


def _present(given: Columns, header: Header) -> Columns:
    """JSON leaves out what is empty, so one of the named text fields is enough."""
    present = tuple(name for name in given.text if header.find([name]) is not None)
    return replace(given, text=present or given.text)


def _columns_of(record: Record, settled: dict[str, Column], given: Columns) -> list[Column]:
    """A key that the first records lack is judged by itself, and so is a record with no text."""
    known = [settled.get(key) for key in record]
    has = {column.role for column in known if column}
    if all(known) and ("text" in has or given.names):
        return [settled[key] for key in record]
    header = Header("the object", list(record))
    texts = tuple(name for name in given.text if header.find([name]) is not None)
    roles = Roles(header, [list(record.values())], Columns(texts))
    with suppress(InputError):  # what it has found so far is still the best guess
        roles.settle()
    barred = has & {"id", "subjects"} | ({"text"} if given.text and not texts else set())
    barred |= {role for role, name in (("id", given.id), ("subjects", given.subjects)) if name}
    columns = []
    for before, own in zip(known, roles.columns, strict=True):
        is_text = own.role == "text" and "text" not in has and not given.names
        if before and not (is_text and before.role == METADATA):
            columns.append(before)
        else:
            columns.append(replace(own, role=METADATA) if own.role in barred else own)
    return columns

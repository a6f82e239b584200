"""The documents' metadata, one field at a time, and the title and link that it gives them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from skoscope.errors import NotFoundError
from skoscope.model.wording import listed
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry

_TITLE = 160  # characters
_ADDRESS = re.compile("(https?|file)://", re.IGNORECASE)


def metadata_records(session: Session, corpus: CorpusEntry) -> Iterator[dict[str, Any]]:
    for table in session.catalogue.batches(corpus.file, ["metadata"]):
        yield from json.loads("[" + ",".join(table["metadata"].to_pylist()) + "]")


def metadata_values(session: Session, corpus: CorpusEntry, field: str) -> list[Any]:
    """Each document's value, or None. The field's name may be in any letter case."""
    values: list[Any] = []
    fields: dict[str, None] = {}
    for record in metadata_records(session, corpus):
        fields.update(dict.fromkeys(record))
        values.append(record.get(field))
    if field in fields:
        return values
    if alike := [name for name in fields if name.casefold() == field.casefold()]:
        return metadata_values(session, corpus, alike[0])
    known = f"Its fields are {listed(sorted(fields), 20)}." if fields else "It has no metadata."
    raise NotFoundError(f'No document of "{corpus.name}" has the field "{field}". {known}')


def title_of(metadata: dict[str, Any], text: str) -> str:
    """The field `title`, or else the text's first line."""
    if title := _first(metadata.get("title")):
        return " ".join(title.split())
    line = " ".join(text.lstrip()[: 10 * _TITLE].partition("\n")[0].split())
    return line if len(line) <= _TITLE else line[:_TITLE].rsplit(" ", 1)[0] + " …"


def link_of(metadata: dict[str, Any], document_id: str) -> str | None:
    """Only the address of a web page or a file, so that following it runs no script."""
    return next(filter(_ADDRESS.match, (_first(metadata.get("link")), document_id)), None)


def _first(value: Any) -> str:
    return str((value[0] if value and isinstance(value, list) else value) or "").strip()

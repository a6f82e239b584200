"""The documents' metadata, one field at a time."""

import json
from collections.abc import Iterator
from typing import Any

from skoscope.errors import NotFoundError
from skoscope.model.wording import listed
from skoscope.service.session import Session
from skoscope.storage.catalogue import CorpusEntry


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

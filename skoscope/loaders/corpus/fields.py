"""Which columns of a table, or keys of a JSON object, are a document's id, text and subjects."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import orjson

from skoscope.errors import InputError
from skoscope.loaders.corpus.subjects import subjects_of
from skoscope.loaders.tables import Header, column_key
from skoscope.model.document import Document
from skoscope.model.messages import Message, Option, with_options

ID = "document_id", "doc_id", "id", "pmid", "record_id", "identifier", "ppn", "key"
TITLE = "title", "article_title", "document_title", "dc.title", "titel", "titre", "título"
SUMMARY = (
    *("abstract", "abstract_note", "dc.description.abstract", "summary", "description"),
    *("dc.description", "zusammenfassung", "résumé", "resumen"),
)
BODY = "full_text", "body", "content", "contents", "volltext", "texte", "texto"
SUBJECTS = (
    *("subject_uris", "subject_uri", "subjects", "subject", "dc.subject", "descriptors"),
    *("descriptor", "concepts", "concept", "mesh", "mesh_terms", "mesh_headings", "uris"),
    *("labels", "keywords", "tags", "schlagwörter", "schlagworte", "deskriptoren", "sujets"),
)
TEXTS = "text", *TITLE, *SUMMARY, *BODY
METADATA = "metadata"
"""The field that holds other fields, and with a dot the prefix of a column that is only that."""


@dataclass(frozen=True)
class Columns:
    """The columns that the user names. The others are guessed."""

    text: tuple[str, ...] = ()
    id: str | None = None
    subjects: str | None = None
    roles: tuple[tuple[str, str], ...] = ()
    sheet: str | None = None

    @property
    def names(self) -> list[str]:
        return [name for name in (*self.text, self.id, self.subjects) if name]


GUESSED = Columns()


class Fields:
    """Makes documents of the rows under one header."""

    def __init__(self, header: Header, columns: Columns) -> None:
        names = header.header
        self._id = _named(header, columns.id, "id_column") if columns.id else header.find(ID)
        self._subjects = _subject_columns(header, columns)
        self._texts = [_named(header, name, "text_columns") for name in columns.text] or [
            position for position in _text_columns(header) if position not in self._subjects
        ]
        self._nested = names.index(METADATA) if METADATA in names else None
        if not self._texts and not self._subjects and self._nested is None:
            raise header.lacks("text", with_options("Name one with {text_columns}."))
        used = {self._id, self._nested, *self._subjects, *self._texts} - {header.find(TITLE)}
        self._others = [
            (name.removeprefix(f"{METADATA}.") or f"column {position + 1}", position)
            for position, name in enumerate(names)
            if position not in used
        ]
        if len(dict(self._others)) < len(self._others):
            for name, _ in self._others:
                header.find([name])  # names the repeated column

    def document(self, values: Sequence[Any]) -> Document:
        """Raises TypeError where a value is of the wrong kind."""
        identifier = None if self._id is None else values[self._id]
        if len(self._texts) != 1 or type(text := values[self._texts[0]]) is not str:
            text = "\n\n".join(filter(None, (_text(values[at]) for at in self._texts)))
        subjects: list[str] = []
        for at in self._subjects:
            subjects += subjects_of(values[at])
        metadata = {} if self._nested is None else _nested(values[self._nested])
        for name, at in self._others:
            if (value := values[at]) is not None and value != "":
                metadata[name] = value
        return Document("" if identifier is None else str(identifier), text, subjects, metadata)


def malformed(place: str) -> InputError:
    return InputError(
        f'{place}: a document\'s "text" must be text, and its "subjects" a list, each with '
        'a "uri" or a "label".'
    )


def _named(header: Header, name: str, option: str) -> int:
    if (position := header.find([name])) is None:
        raise header.lacks(f'"{name}"', Message("Give one of them to ", Option(option), "."))
    return position


def _text_columns(header: Header) -> list[int]:
    """`text` alone, as in Annif, or else whichever of title, abstract and full text there are."""
    if (text := header.find(["text"])) is not None:
        return [text]
    return [at for at in map(header.find, (TITLE, SUMMARY, BODY)) if at is not None]


def _subject_columns(header: Header, columns: Columns) -> list[int]:
    """Several if they have the same name, or are numbered: Subject 1, Subject 2."""
    keys = [column_key(name) for name in header.header]
    for alias in map(column_key, [columns.subjects] if columns.subjects else SUBJECTS):
        found = [at for at, key in enumerate(keys) if alias in (key, key.rstrip("0123456789"))]
        if found and (columns.subjects or alias not in map(column_key, columns.names)):
            return found
    return [_named(header, columns.subjects, "subjects_column")] if columns.subjects else []


def _text(value: Any) -> str:
    """A list of paragraphs is text too."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, list):
        return "\n\n".join(value)
    raise TypeError


def _nested(value: Any) -> dict[str, Any]:
    if isinstance(value, str) and value.startswith("{"):
        try:
            value = orjson.loads(value)
        except ValueError:
            return {METADATA: value}
    if isinstance(value, dict):
        return value
    return {METADATA: value} if value else {}

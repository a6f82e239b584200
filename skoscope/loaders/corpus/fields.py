"""Making documents of rows whose columns have their roles."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any

import orjson

from skoscope.errors import InputError
from skoscope.loaders.corpus.contents import is_filled
from skoscope.loaders.corpus.exports import export_of, tool_of
from skoscope.loaders.corpus.roles import METADATA, Column, Columns, Roles
from skoscope.loaders.corpus.subjects import divided, subjects_of
from skoscope.loaders.tables import Header
from skoscope.model.document import Document
from skoscope.model.reading import IGNORED, ColumnsError, ReadingLog, column_readings

_DSPACE_LANGUAGE = re.compile(r"(?<=\w)\[[\w*-]*\]$")
_NO_ABSTRACT = "[No abstract available]"  # Scopus


def settled(
    header: Header, rows: Sequence[Sequence[Any]], given: Columns, log: ReadingLog
) -> list[Column]:
    """The role of each column, judged by the first rows. The log gets them too."""
    roles = Roles(header, rows, given)
    if (tool := tool_of(header.header)) and not log.format.startswith(tool):
        log.format = f"{tool} {'table' if log.format in ('text', '') else log.format}"
    try:
        roles.settle()
    except InputError as error:
        log.columns = column_readings(header.header, [c.role for c in roles.columns], rows)
        raise ColumnsError(error.args[0], log.reading()) from None
    columns = roles.columns
    log.columns = column_readings(header.header, [column.role for column in columns], rows)
    return columns


def documents_of(
    header: Header,
    sample: Sequence[Sequence[Any]],
    rest: Iterator[Sequence[Any]],
    given: Columns,
    log: ReadingLog,
) -> Iterator[Document]:
    """A column that is empty in the sample is judged when its first value comes."""
    columns = settled(header, sample, given, log)
    fields, seen = Fields(columns), list(sample)
    empty = {at for at in range(len(columns)) if not any(is_filled(row[at]) for row in sample)}
    for number, values in enumerate(chain(sample, rest), 1):
        if empty and (begun := [at for at in empty if is_filled(values[at])]):
            seen.append(values)
            roles = Roles(header, seen, given)
            with suppress(InputError):  # what it has found so far is still the best guess
                roles.settle()
            has_subjects = any(
                c.role == "subjects" for n, c in enumerate(columns) if n not in empty
            )
            for at in begun:
                own = roles.columns[at]
                if own.role == "text" or (own.role == "subjects" and not has_subjects):
                    columns[at] = own
            empty.difference_update(begun)
            fields = Fields(columns)
            log.columns = [
                replace(shown, role=column.role)
                for shown, column in zip(log.columns, columns, strict=True)
            ]
        try:
            yield fields.document(values)
        except TypeError:
            raise malformed(f"{header.path}, row {number}") from None


class Fields:
    """Makes documents of the rows under one header."""

    def __init__(self, columns: Sequence[Column]) -> None:
        placed = list(enumerate(columns))
        export = export_of([column.name for column in columns])
        self._id = next((at for at, column in placed if column.role == "id"), None)
        self._subjects = [(at, column) for at, column in placed if column.role == "subjects"]
        ordered = sorted(placed, key=lambda each: each[1].order)
        self._texts = [at for at, column in ordered if column.role == "text"]
        self._nested: int | None = None
        self._others: list[tuple[str, int]] = []
        self._further: list[tuple[str, int]] = []
        """Columns for a field that an earlier one has begun."""
        for at, column in placed:
            name = _DSPACE_LANGUAGE.sub("", column.name.removeprefix(f"{METADATA}."))
            name = (
                "title" if column.is_title else export.renamed.get(name, name) if export else name
            )
            if column.name == METADATA and column.role == METADATA:
                self._nested = at
            elif column.role == METADATA or (column.is_title and column.role != IGNORED):
                (self._further if name in dict(self._others) else self._others).append((name, at))
        self.is_empty = not self._texts and not self._subjects and self._nested is None

    def document(self, values: Sequence[Any]) -> Document:
        """Raises TypeError where a value is of the wrong kind."""
        identifier = None if self._id is None else values[self._id]
        if len(self._texts) != 1 or type(text := values[self._texts[0]]) is not str:
            parts: list[str] = []
            for at in self._texts:
                part = value if type(value := values[at]) is str else _text(value)
                if part and part != _NO_ABSTRACT and part not in parts:
                    parts.append(part)
            text = "\n\n".join(parts)
        subjects: list[str] = []
        for at, column in self._subjects:
            names = subjects_of(values[at])
            if column.separator:
                names = divided(names, column.separator, column.labels)
            subjects += [name for name in names if name not in subjects] if subjects else names
        metadata = {} if self._nested is None else _nested(values[self._nested])
        for name, at in self._others:
            if (value := values[at]) is not None and value != "":
                metadata[name] = value
        for name, at in self._further:
            if (value := values[at]) not in (None, "") and value != metadata.setdefault(
                name, value
            ):
                metadata[name] = metadata[name] if name == "title" else f"{metadata[name]}; {value}"
        if type(identifier) is not str:
            identifier = _id(identifier)
        return Document(identifier, text, subjects, metadata)


def malformed(place: str) -> InputError:
    return InputError(
        f'{place}: a document\'s "text" must be text, and its "subjects" a list, each with '
        'a "uri" or a "label".'
    )


def _id(value: Any) -> str:
    """A column of whole numbers with a gap has floats in pandas."""
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)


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
        return dict(value)
    return {METADATA: value} if value else {}

"""The engine's outcome as plain rows, or as a document in a standard format."""

import math
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import IO, Any, cast

from pyoxigraph import (
    Literal,
    NamedNode,
    QueryBoolean,
    QueryResultsFormat,
    QueryTriples,
    RdfFormat,
    serialize,
)

from skoscope.errors import InputError
from skoscope.model.querying import MAX_ANSWER_BYTES, too_large
from skoscope.model.vocabulary import DCT, SKOS, XSD
from skoscope.sparql.guard import Outcome

_ROW_MARKS = {
    "srj": (b'},{"', 1),
    "srx": (b"<result>", 0),
    "csv": (b"\r\n", -1),
    "tsv": (b"\n", -1),
}
"""What each format writes once for a row, and how many rows it has beyond the number of those."""

_NOT_IN_XML = bytes({*range(0x20)} - {*b"\t\n\r"})
_PREFIXES = {"dct": DCT, "skos": SKOS, "xsd": XSD}
_INTEGER, _BOOLEAN = XSD + "integer", XSD + "boolean"
_FRACTIONS = {XSD + "decimal", XSD + "double", XSD + "float"}


class TooManyRowsError(Exception):
    """A document is given whole or not at all."""


def plain_rows(outcome: Outcome, limit: int) -> dict[str, Any]:
    """The fields of a `QueryResult`."""
    if isinstance(outcome, QueryBoolean):
        return {"columns": ["answer"], "rows": [[bool(outcome)]], "truncated": False}
    if isinstance(outcome, QueryTriples):
        columns = ["subject", "predicate", "object"]
    else:
        columns = [variable.value for variable in outcome.variables]
    found = cast(Iterable[Iterable[Any]], outcome)
    rows = [[*map(_plain, row)] for row in islice(found, limit + 1)]
    return {"columns": columns, "rows": rows[:limit], "truncated": len(rows) > limit}


def document(outcome: Outcome, extension: str, limit: int) -> bytes:
    if isinstance(outcome, QueryTriples):
        if len(triples := [*islice(outcome, limit + 1)]) > limit:
            raise TooManyRowsError
        syntax = RdfFormat.from_extension(extension)
        declared = _PREFIXES if syntax == RdfFormat.TURTLE else None
        body = serialize(triples, None, syntax, prefixes=declared) or b""
    else:
        counter = _RowCounter(*_ROW_MARKS[extension], limit)
        outcome.serialize(cast(IO[bytes], counter), QueryResultsFormat.from_extension(extension))
        body = bytes(counter.written)
    if extension in ("srx", "rdf"):
        _require_well_formed(body)
    return body


def _require_well_formed(xml: bytes) -> None:
    """The engine writes these all the same, and no client could read the result."""
    if len(xml.translate(None, _NOT_IN_XML)) < len(xml):
        raise InputError("The result has a control character that XML cannot hold. Ask for JSON.")
    if b"<oxprefix: " in xml:
        raise InputError("The result has a predicate that RDF/XML cannot name. Ask for Turtle.")


class _RowCounter:
    """Stops the engine's own writer, which is many times as fast as reading its rows one by one."""

    def __init__(self, mark: bytes, rows: int, limit: int) -> None:
        self.written = bytearray()
        self._mark, self._rows, self._limit = mark, rows, limit

    def write(self, piece: bytes) -> int:
        start = max(0, len(self.written) - len(self._mark) + 1)
        self.written += piece
        self._rows += self.written.count(self._mark, start)
        if self._rows > self._limit:
            raise TooManyRowsError
        if len(self.written) > MAX_ANSWER_BYTES:
            raise too_large()
        return len(piece)

    def flush(self) -> None:
        """There is nowhere to flush to."""


def _plain(term: Any) -> Any:
    kind = type(term)
    if kind is NamedNode:
        return term.value
    if kind is Literal:
        return term.value if term.language else _value(term.value, term.datatype.value)
    return None if term is None else str(term)


def _value(text: str, datatype: str) -> Any:
    """A number or a truth value where JSON can hold it, and otherwise the text."""
    if datatype == _INTEGER or datatype in _FRACTIONS:
        with suppress(ValueError):
            number = int(text) if datatype == _INTEGER else float(text)
            if abs(number) < (2**63 if datatype == _INTEGER else math.inf):
                return number
    elif datatype == _BOOLEAN and text in ("true", "false"):
        return text == "true"
    return text

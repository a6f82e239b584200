"""Writing SKOS statements, for the readers of other formats."""

import re
from collections.abc import Iterable
from urllib.parse import quote

import pyarrow as pa

from skoscope.model.progress import Progress
from skoscope.model.source import Source
from skoscope.model.statements import COLUMNS, Statement, Statements, distinct, statements_of
from skoscope.model.texts import tidy
from skoscope.model.vocabulary import DCT, OWL, RDF, SKOS, XSD
from skoscope.model.wording import listed

MINTED = "https://thesaurus.invalid/"
"""The namespace for concepts that come without a URI. It is the same for every file, so that a
release saved under another name keeps its URIs."""

PREFERRED, ALTERNATIVE, HIDDEN = SKOS + "prefLabel", SKOS + "altLabel", SKOS + "hiddenLabel"
BROADER, NARROWER, RELATED = SKOS + "broader", SKOS + "narrower", SKOS + "related"
NOTATION, DEFINITION, SCOPE_NOTE = SKOS + "notation", SKOS + "definition", SKOS + "scopeNote"
TYPE, CONCEPT = RDF + "type", SKOS + "Concept"
DEPRECATED, REPLACED_BY = OWL + "deprecated", DCT + "isReplacedBy"

_STRING, _TEXT = XSD + "string", RDF + "langString"
_URI = re.compile(
    r"<?((?:[a-z][a-z\d+.-]*://|urn:|info:|tag:|(?<=<)[a-z][a-z\d+.-]*:)[^<>\n]+)>?", re.IGNORECASE
)
_NOT_IN_URIS = re.compile(r'[\x00-\x20"{}|^`\\]|%(?![\da-fA-F]{2})')
_BATCH = 20_000


class Builder:
    """Packs statements into Arrow as they come, so that few Python objects are alive at once."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._rows: list[Statement] = []
        self._batches: list[pa.Table] = []
        self._packed = 0
        self._warnings: list[str] = []

    def concept(self, uri: str) -> None:
        self._rows.append((uri, TYPE, CONCEPT, "", ""))
        if len(self._rows) > _BATCH:
            self._pack()

    def text(self, uri: str, predicate: str, text: str, language: str = "") -> None:
        """An empty text says nothing."""
        if text:
            self._rows.append((uri, predicate, text, _TEXT if language else _STRING, language))

    def link(self, uri: str, predicate: str, target: str) -> None:
        self._rows.append((uri, predicate, target, "", ""))

    def links(self, uri: str, predicate: str, targets: Iterable[str]) -> None:
        self._rows += [(uri, predicate, target, "", "") for target in targets]

    def deprecate(self, uri: str) -> None:
        self._rows.append((uri, DEPRECATED, "true", XSD + "boolean", ""))

    def warn(self, what: str, cases: list[str], remedy: str = "") -> None:
        """One warning for all the cases, if there are any."""
        if cases:
            self._warnings.append(f"{what}: {listed(cases)}. {remedy}".strip())

    def source(self, prefixes: dict[str, str]) -> Source:
        self._pack()
        statements = _distinct(pa.concat_tables(self._batches).unify_dictionaries())
        return Source(statements, {**prefixes, "skos": SKOS}, tuple(self._warnings))

    def _pack(self) -> None:
        columns = statements_of(self._rows).columns
        self._batches.append(pa.table([column.dictionary_encode() for column in columns], COLUMNS))
        self._packed += len(self._rows)
        self._rows.clear()
        self._progress("Reading statements", self._packed, None)


def _distinct(coded: pa.Table) -> Statements:
    """Compared by their dictionary codes, which takes a fraction of the memory of their texts."""
    columns = [column.combine_chunks() for column in coded.columns]
    codes = distinct(pa.table([column.indices for column in columns], COLUMNS))
    texts = [column.dictionary.take(codes[at]) for at, column in enumerate(columns)]
    return pa.table(texts, COLUMNS)


def minted(key: str) -> str:
    """
    >>> minted("I/O devices")
    'https://thesaurus.invalid/I%2FO%20devices'
    """
    plain = key.isascii() and key.isalnum()
    return MINTED + (key if plain else quote(tidy(key), safe=""))


def as_uri(text: str) -> str | None:
    """
    >>> as_uri("<http://example.org/a b>"), as_uri("Note: none")
    ('http://example.org/a%20b', None)
    """
    found = _URI.fullmatch(text)
    return _NOT_IN_URIS.sub(lambda mark: quote(mark[0]), found[1]) if found else None

"""Putting new fields into the records of a MARC file, and copying all else as it is."""

import codecs
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import IO, NamedTuple, NoReturn, Protocol
from xml.parsers import expat
from xml.sax.saxutils import escape

from skoscope.errors import InputError
from skoscope.loaders.files import open_bytes
from skoscope.loaders.formats.marc_records import (
    END_OF_FIELD,
    END_OF_RECORD,
    ENTRY,
    LEADER,
    SUBFIELD,
    Record,
    is_utf8,
    raw_records,
)

MAX_RECORD, _MAX_FIELD = 99_999, 9_999
_CHUNK = 1 << 20
_EXTENDED_LATIN = 0x45


class Field(NamedTuple):
    tag: str
    indicators: str
    subfields: Sequence[tuple[str, str]]


class Additions(Protocol):
    def fields(self, record: Record) -> Sequence[Field]:
        """Those to add. The record's data fields begin with their indicators."""

    def done(self, record: Record, fitted: bool) -> None:
        """Called for each record that was given fields. One that they do not fit is copied."""


def _place(tags: Sequence[str], tag: str) -> int:
    """After the last of the closest earlier tag, as many records are not in the order of tags.

    >>> _place(["001", "906", "245", "650", "700", "049"], "650")
    4
    """
    return max(((t, n + 1) for n, t in enumerate(tags) if t <= tag), default=("", 0))[1]


def splice_iso2709(path: Path, out: IO[bytes], additions: Additions) -> None:
    for raw, record in raw_records(path):
        if record and (fields := additions.fields(record)):
            body = raw.lstrip()
            longer = _with_fields(body, fields)
            additions.done(record, longer is not None)
            out.write(raw[: len(raw) - len(body)] + (longer or body))
        else:
            out.write(raw)


def _with_fields(raw: bytes, new: Sequence[Field]) -> bytes | None:
    """None if it would be too long. Of the leader, only the length and base address change."""
    head, _, body = raw.partition(END_OF_FIELD)
    entries = [head[start : start + ENTRY] for start in range(LEADER, len(head), ENTRY)]
    by_offset = sorted(range(len(entries)), key=lambda number: entries[number][7:])
    contents = dict(zip(by_offset, body.split(END_OF_FIELD), strict=False))
    tags = [entry[:3].decode() for entry in entries]
    fields = [contents[number] + END_OF_FIELD for number in range(len(entries))]
    in_utf8 = head[9:10] == b"a" or (not body.isascii() and is_utf8(body))
    encode: Callable[[str], bytes] = str.encode if in_utf8 else _marc8
    for each in new:
        place = _place(tags, each.tag)
        parts = [each.indicators.encode(), *(c.encode() + encode(t) for c, t in each.subfields)]
        tags.insert(place, each.tag)
        fields.insert(place, SUBFIELD.encode().join(parts) + END_OF_FIELD)
    directory, size = b"", 0
    for tag, content in zip(tags, fields, strict=True):
        directory += b"%s%04d%05d" % (tag.encode(), len(content), size)
        size += len(content)
    base = LEADER + len(directory) + 1
    if base + size + 1 > MAX_RECORD or max(map(len, fields)) > _MAX_FIELD:
        return None
    leader = b"%05d%s%05d%s" % (base + size + 1, head[5:12], base, head[17:LEADER])
    return leader + directory + END_OF_FIELD + b"".join(fields) + END_OF_RECORD


def _marc8(text: str) -> bytes:
    """Latin letters, each after its accents. Any other is a numeric character reference.

    >>> _marc8("Öl, Łódź, α")
    b'\\xe8Ol, \\xa1\\xe2od\\xe2z, &#x03B1;'
    """
    latin, encoded = _latin(), b""
    for character in unicodedata.normalize("NFC", text):
        letter, *accents = list(character if character in latin else _decomposed(character))
        if all(part in latin for part in (letter, *accents)) and not unicodedata.combining(letter):
            encoded += bytes(latin[part] for part in (*accents, letter))
        else:
            encoded += b"&#x%04X;" % ord(character)
    return encoded


def _decomposed(character: str) -> str:
    """MARC-8 has the Vietnamese letters with a horn as letters of their own."""
    parts = unicodedata.normalize("NFD", character)
    return unicodedata.normalize("NFC", parts[:2]) + parts[2:] if parts[1:2] == "\u031b" else parts


@cache
def _latin() -> dict[str, int]:
    from pymarc.marc8_mapping import CODESETS

    extended = {chr(point): byte for byte, (point, _) in CODESETS[_EXTENDED_LATIN].items()}
    return extended | {chr(byte): byte for byte in range(0x20, 0x7F)}


def splice_xml(path: Path, out: IO[bytes], additions: Additions) -> None:
    splicer = _XmlSplicer(path, out, additions)
    with open_bytes(path) as stream:
        while chunk := stream.read(_CHUNK):
            splicer.feed(chunk)
    splicer.feed(b"")


@dataclass
class _Element:
    name: str
    attributes: dict[str, str]
    start: int
    """Its place in the file, in bytes."""
    indent: str
    text: str = ""
    """What has come since its start tag, or since its latest child."""
    children: list["_Element"] = field(default_factory=list)


class _XmlSplicer:
    """Expat tells where each element begins, so the file is copied and not written anew."""

    def __init__(self, path: Path, out: IO[bytes], additions: Additions) -> None:
        self._path, self._out, self._additions = path, out, additions
        self._waiting, self._written, self._encoding = bytearray(), 0, ""
        self._open = [_Element("", {}, 0, "")]
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.XmlDeclHandler = self._text, self._declared
        parser.EntityDeclHandler = self._refuse_entity

    def feed(self, chunk: bytes) -> None:
        """An empty chunk ends the file."""
        if not (self._written or self._waiting):
            marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
            self._encoding = marks.get(chunk[:2], "")
        self._waiting += chunk
        try:
            self._parser.Parse(chunk, not chunk)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise InputError(
                f"{self._path} cannot be read as XML: {error}. Export the records again, in UTF-8."
            ) from None
        if not chunk:
            self._out.write(self._waiting)

    def _declared(self, _version: str, encoding: str | None, _standalone: int) -> None:
        self._encoding = self._encoding or encoding or ""

    def _refuse_entity(self, *_: object) -> NoReturn:
        raise InputError(f"{self._path} declares XML entities. Write their text in place.")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        parent = self._open[-1]
        element = _Element(name, attributes, self._parser.CurrentByteIndex, parent.text)
        parent.text = ""
        self._open.append(element)

    def _text(self, text: str) -> None:
        self._open[-1].text += text

    def _end(self, name: str) -> None:
        element, end = self._open.pop(), self._parser.CurrentByteIndex
        if name.rpartition(":")[2] != "record":
            self._open[-1].children.append(element)
            return
        own = [child for child in element.children if "tag" in child.attributes]
        leader = "".join(c.text for c in element.children if c.name.endswith("leader"))
        record = Record(leader, [(child.attributes["tag"], _content(child)) for child in own])
        if own and (fields := self._additions.fields(record)):
            self._insert(element, own, fields, end)
            self._additions.done(record, True)
        self._copy_to(end)

    def _insert(
        self, record: _Element, own: list[_Element], fields: Sequence[Field], end: int
    ) -> None:
        prefix, tags = record.name.removesuffix("record"), [each.attributes["tag"] for each in own]
        model = next((each for each in own if each.children), own[0])
        indents = model.indent, model.children[0].indent if model.children else "", model.text
        outer, inner, closing = (text if text.isspace() else "" for text in indents)
        for each in sorted(fields, key=lambda each: (_place(tags, each.tag), each.tag)):
            text = "".join(_xml(each, prefix, inner, closing))
            if (place := _place(tags, each.tag)) < len(own):
                self._copy_to(own[place].start)
                text += outer
            else:
                self._copy_to(end)
                text = outer.removeprefix(record.text) + text + record.text * record.text.isspace()
            self._out.write(text.encode(self._encoding or "utf-8", "xmlcharrefreplace"))

    def _copy_to(self, place: int) -> None:
        self._out.write(self._waiting[: place - self._written])
        del self._waiting[: place - self._written]
        self._written = place


def _content(element: _Element) -> str:
    if not element.children:
        return element.text
    indicators = (element.attributes.get(name, "")[:1] or " " for name in ("ind1", "ind2"))
    parts = (f"{SUBFIELD}{c.attributes.get('code', ' ')}{c.text}" for c in element.children)
    return "".join([*indicators, *parts])


def _xml(new: Field, prefix: str, inner: str, closing: str) -> Iterator[str]:
    first, second = list(new.indicators)
    yield f'<{prefix}datafield tag="{new.tag}" ind1="{first}" ind2="{second}">'
    for code, text in new.subfields:
        yield f'{inner}<{prefix}subfield code="{code}">{escape(text)}</{prefix}subfield>'
    yield f"{closing}</{prefix}datafield>"

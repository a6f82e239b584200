"""MARC 21 records from MARCXML and from ISO 2709, in one plain form."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from skoscope.errors import InputError
from skoscope.loaders.files import open_bytes
from skoscope.loaders.formats.xml_records import Element, records

Subfields = list[str]
"""Each is its code, followed by its text."""

END_OF_RECORD, END_OF_FIELD, SUBFIELD = b"\x1d", b"\x1e", "\x1f"
_TAG_AND_OFFSET = re.compile(r"(...)\d{4}(\d{5})")
_NON_SORTING = re.compile("[\\x88\\x89\\x98\\x9c]|<<([^<>\\x1f]{1,40})>>|¬([^¬\\x1f]{1,40})¬")
LEADER, ENTRY, _CHUNK = 24, 12, 1 << 20


class Record(NamedTuple):
    leader: str
    fields: list[tuple[str, str]]
    """By tag. A data field is its subfields, each after the delimiter of ISO 2709."""


def subfields(field: str) -> Subfields:
    """Without the marks around words that do not count in sorting. The words stay.

    >>> subfields("\\x1fa\\x98Der\\x9c Wal\\x1ft<<The>> Sea")
    ['aDer Wal', 'tThe Sea']
    """
    if not field.isascii() or "<<" in field:
        field = unicodedata.normalize("NFC", _NON_SORTING.sub(r"\1\2", field))
    return field.split(SUBFIELD)[1:]


def values(parts: Subfields, codes: str) -> list[str]:
    """The texts of the subfields with any of these codes."""
    return [part[1:].strip() for part in parts if part and part[0] in codes]


def xml_records(path: Path) -> Iterator[Record]:
    """Wherever they stand, so also those in an answer from OAI-PMH or SRU."""
    for record in records(path, "{*}record"):
        if (found := xml_record(record)).fields:
            yield found


def xml_record(element: Element) -> Record:
    """It has no fields if the element is no MARC record."""
    leader, fields = "", []
    for field in element:
        if (tag := field.get("tag")) is not None:
            parts = [f"{SUBFIELD}{part.get('code', ' ')}{part.text or ''}" for part in field]
            fields.append((tag, "".join(parts) or field.text or ""))
        elif field.tag.endswith("leader"):
            leader = field.text or ""
    return Record(leader, fields)


def binary_records(path: Path) -> Iterator[Record]:
    return (record for _, record in raw_records(path) if record)


def raw_records(path: Path) -> Iterator[tuple[bytes, Record | None]]:
    """All the bytes of an ISO 2709 file, record by record, and then the padding at its end."""
    number, rest = 0, b""
    with open_bytes(path) as stream:
        while len(rest) < _CHUNK and (chunk := stream.read(_CHUNK)):
            *whole, rest = (rest + chunk).split(END_OF_RECORD)
            for raw in whole:
                number += 1
                try:
                    record = _record(raw.lstrip())
                except ValueError:
                    raise _damaged(path, number) from None
                yield raw + END_OF_RECORD, record
    if rest.strip(b" \r\n\x00\x1a") or len(rest) >= _CHUNK:
        raise _damaged(path, number + 1)
    yield rest, None


def _record(raw: bytes) -> Record:
    """By the marks that end fields, as stated lengths do not survive a change of encoding."""
    start, _, body = raw.partition(END_OF_FIELD)
    head = start.decode("ascii")
    if len(head) < LEADER or len(head) % ENTRY:
        raise ValueError("no leader and directory")
    if head[9] == "a" or is_utf8(body):
        fields = body.decode().split("\x1e")
    else:
        fields = list(map(_from_marc8, body.split(END_OF_FIELD)))
    directory = sorted(_TAG_AND_OFFSET.findall(head, LEADER), key=itemgetter(1))
    return Record(head[:LEADER], list(zip(map(itemgetter(0), directory), fields[:-1], strict=True)))


def is_utf8(raw: bytes) -> bool:
    """Many systems write UTF-8 and leave the leader saying MARC-8."""
    with suppress(UnicodeDecodeError):
        return "\x1b" not in raw.decode()
    return False


def _from_marc8(field: bytes) -> str:
    from pymarc.marc8 import marc8_to_unicode

    start, *parts = field.split(SUBFIELD.encode())
    texts = (part[:1].decode() + marc8_to_unicode(part[1:], True) for part in parts)
    return SUBFIELD.join([start.decode(), *texts])


def _damaged(path: Path, number: int) -> InputError:
    return InputError(
        f"{path}, record {number}: this is not a whole ISO 2709 record in UTF-8 or MARC-8. "
        "Export the file again, or as MARCXML, and do not save it from a text editor."
    )

"""MARCXML and Dublin Core, by themselves or in the answers of OAI-PMH and SRU."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from skoscope.errors import InputError
from skoscope.loaders.corpus.dublin_core import dublin_core
from skoscope.loaders.corpus.marc import marc_entry
from skoscope.loaders.corpus.versions import Entry, Version
from skoscope.loaders.formats.marc_records import xml_record
from skoscope.loaders.formats.xml_records import Element, records
from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog

_OAI = "{http://www.openarchives.org/OAI/2.0/}"
_ERROR, _TOKEN = _OAI + "error", _OAI + "resumptionToken"
_TAGS = "{*}record", "{*}dc", "{*}qualifieddc", _ERROR, _TOKEN
_TIME_DIGITS = 14


class PageEnd(NamedTuple):
    """The end of one page of an OAI-PMH list."""

    is_last: bool
    log: ReadingLog


class _Header(NamedTuple):
    identifier: str = ""
    time: int = 0
    is_deleted: bool = False


def read_xml_records(path: Path, log: ReadingLog) -> Iterator[Entry | PageEnd]:
    is_read = False
    for element in records(path, _TAGS):  # one that is inside another comes first
        if element.tag == _ERROR:
            _require_no_error(element, path)
        elif element.tag == _TOKEN:
            yield PageEnd(not (element.text or "").strip(), log)
        else:
            outer = next(element.iterancestors("{*}record"), None)
            if outer is not None or not is_read:
                header = _header(element if outer is None else outer)
                yield from _entries(element, header, path, log)
            is_read = outer is not None


def without_page_ends(items: Iterable[Entry | PageEnd]) -> Iterator[Entry]:
    """Warns if pages announce a next one, and none is the last."""
    unfinished, has_last = None, False
    for item in items:
        if not isinstance(item, PageEnd):
            yield item
        elif item.is_last:
            has_last = True
        else:
            unfinished = item.log
    if unfinished and not has_last:
        unfinished.warn(
            f"{unfinished.file} ends with a resumption token, so the repository may have more "
            "records. Fetch all pages, and add them together."
        )


def _entries(element: Element, header: _Header, path: Path, log: ReadingLog) -> Iterator[Entry]:
    entry: Entry | None
    if header.is_deleted:
        yield Version(header.identifier, None, log, header.time)
        return
    if (record := xml_record(element)).fields:
        entry = marc_entry(record, path, log)
    elif (entry := dublin_core(element, header.identifier)) is None:
        log.leave_out("record", "with neither MARC 21 nor Dublin Core", header.identifier)
    if entry and header.identifier:
        document = entry if isinstance(entry, Document) else entry.document
        if document:
            document.id = document.id or header.identifier
        yield Version(header.identifier, document, log, header.time)
    elif entry:
        yield entry


def _header(record: Element) -> _Header:
    if (header := next(record.iterchildren("{*}header"), None)) is None:
        return _Header()
    values = {child.tag.rpartition("}")[2]: (child.text or "").strip() for child in header}
    digits = re.sub("[^0-9]", "", values.get("datestamp", ""))[:_TIME_DIGITS]
    time = int(digits.ljust(_TIME_DIGITS, "0"))
    return _Header(values.get("identifier", ""), time, header.get("status") == "deleted")


def _require_no_error(error: Element, path: Path) -> None:
    if error.get("code") != "noRecordsMatch":
        cause = " ".join(f"{error.get('code')} {error.text or ''}".split())
        raise InputError(f"{path} holds the repository's error ({cause}). Fetch it again.")

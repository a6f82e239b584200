"""Files of bibliographic records, told by their content, since they often end in `.txt`."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

from skoscope.errors import InputError
from skoscope.loaders.corpus.bibtex import read_bibtex
from skoscope.loaders.corpus.harvest import PageEnd, read_xml_records
from skoscope.loaders.corpus.marc import read_iso2709
from skoscope.loaders.corpus.medline import read_medline
from skoscope.loaders.corpus.pubmed import read_pubmed
from skoscope.loaders.corpus.ris import read_ris, read_web_of_science
from skoscope.loaders.corpus.versions import Entry
from skoscope.loaders.files import open_bytes
from skoscope.model.reading import ReadingLog

Item = Entry | PageEnd
"""What a reader gives."""

_START = 1 << 16
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"
_MARC_XML = r"<(?:\w+:)?(?:controlfield|datafield)\s"
_DUBLIN_CORE = r"<(?:\w+:)?(?:record|dc|qualifieddc)[\s>]"
_OAI = r"openarchives\.org/OAI/2\.0/?[\"']"


class RecordFormat(NamedTuple):
    name: str
    read: Callable[[Path, ReadingLog], Iterator[Item]] | None
    """None for a table."""
    start: re.Pattern[str]
    extensions: tuple[str, ...] = ()
    """Those that stand for it when its start is unusual."""


def _lines(pattern: str, preamble: int = 8) -> re.Pattern[str]:
    """After comments, and a few lines in which a database introduces its export."""
    return re.compile(rf"(?:\s*+%.*+\n)*+(?:\s*+.{{1,300}}+\n){{0,{preamble}}}?\s*+{pattern}")


def _xml(*marks: str) -> re.Pattern[str]:
    return re.compile(r"(?=\s*<[?!\w])" + "".join(f"(?=.*?{mark})" for mark in marks), re.S)


def _unread(name: str, remedy: str, start: str, extension: str) -> RecordFormat:
    def refuse(path: Path, _: ReadingLog) -> NoReturn:
        raise InputError(f"{path} is {name}, which is not read. {remedy}")

    return RecordFormat(name, refuse, re.compile(r"\s*" + start), (extension,))


_AS_RIS = "Export the references as RIS."
_FORMATS = [
    RecordFormat(
        "MARC 21",
        read_iso2709,
        re.compile(r"\s*[\d ]{5}.{19}(?:\w{3}\d{9})+\x1e"),
        (".mrc", ".marc"),
    ),
    RecordFormat(
        "PubMed XML", read_pubmed, _xml(r"<(?:Pubmed(?:Book)?Article|MedlineCitation)Set")
    ),
    RecordFormat("MARC 21 from OAI-PMH", read_xml_records, _xml(_OAI, _MARC_XML)),
    RecordFormat("MARCXML", read_xml_records, _xml(_MARC_XML), (".marcxml",)),
    RecordFormat("Dublin Core from OAI-PMH", read_xml_records, _xml(_OAI, r"purl\.org/dc/")),
    RecordFormat("OAI-PMH", read_xml_records, _xml(_OAI)),
    RecordFormat("Dublin Core", read_xml_records, _xml(_DUBLIN_CORE, r"purl\.org/dc/")),
    RecordFormat("RIS", read_ris, _lines(r"TY\s{1,3}\S{1,3} +\w.*\n\s*[A-Z][A-Z\d]\s"), (".ris",)),
    RecordFormat("MEDLINE", read_medline, _lines("PMID-", 19), (".nbib", ".medline")),
    RecordFormat(
        "Web of Science text",
        read_web_of_science,
        _lines(r"(?:FN .*\nVR \d|PT [A-Z] *\n[A-Z][A-Z\d] )"),
        (".ciw", ".isi"),
    ),
    RecordFormat("Web of Science table", None, re.compile(r"PT\t(?:[A-Z][A-Z\d]\t){2}")),
    RecordFormat(
        "BibTeX",
        read_bibtex,
        _lines(r"@(?:(?i:string|preamble|comment)\s*[{(]|\w+\s*[{(].*?,\s*[\w-]+\s*=)", 4),
        (".bib", ".bibtex"),
    ),
    _unread("EndNote's tagged text", _AS_RIS, r"%0 [A-Z].*\n%\w ", ".enw"),
    _unread("RefWorks' tagged text", _AS_RIS, r"RT [A-Z].*\n(?:[A-Z][A-Z\d] .*\n){3}", ".refworks"),
    _unread("MarcEdit's text", "Save it as .mrc or as MARCXML.", "=LDR  ", ".mrk"),
]
_BY_EXTENSION = {extension: each for each in _FORMATS for extension in each.extensions}
RECORD_EXTENSIONS = ".txt", ".xml", ".dat", ".iso", *_BY_EXTENSION
"""Those of the files in a folder that may hold records."""


def record_format(path: Path, extension: str) -> RecordFormat | None:
    with open_bytes(path) as stream:
        raw = stream.read(_START)
    # The marks are ASCII, so that this shows them in any encoding, UTF-16 too.
    start = raw.replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).decode("latin-1")
    start = start.replace("\r\n", "\n").replace("\r", "\n")
    found = (each for each in _FORMATS if each.start.match(start))
    return next(found, _BY_EXTENSION.get(extension))

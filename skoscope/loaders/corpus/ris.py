"""RIS, and the tagged text of Web of Science, which is its close relative."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skoscope.errors import InputError
from skoscope.loaders.corpus.citation import citation
from skoscope.loaders.corpus.keywords import keywords
from skoscope.loaders.lines import MAX_LINE, numbered_lines
from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog

_Fields = dict[str, list[str]]
"""The lines of each tag."""

_RIS_TAGS = "TY TI T1 CT BT ST AB N2 KW ID AN PY Y1 DA JF JO T2 JA J2 LA UR DO"
_WOS_TAGS = "PT TI AB DE ID UT PY EA SO LA DI"
_RIS_TAG = re.compile(r"\A([A-Z][A-Z0-9])[ \t\xa0]{1,3}[-–](?:\s|\Z)")


def read_ris(path: Path, log: ReadingLog) -> Iterator[Document]:
    from rispy import RisParser

    lines = (_regular(line.lstrip("\ufeff")) for _, line in numbered_lines(path))
    for fields in _records(path, lines, _parser(RisParser, _RIS_TAGS), "TY  -", "ER  -", log):
        yield citation(
            _first(fields, "ID", "AN"),
            _text(fields, "TI", "T1", "CT", "BT", "ST"),
            _text(fields, "AB", "N2"),
            keywords(fields.get("KW", [])),
            date=_first(fields, "PY", "Y1", "DA"),
            journal=_first(fields, "JF", "T2", "JO", "JA", "J2"),
            language=_first(fields, "LA"),
            link=_first(fields, "UR").partition("; ")[0],
            doi=_first(fields, "DO"),
        )


def read_web_of_science(path: Path, log: ReadingLog) -> Iterator[Document]:
    from rispy import WokParser

    lines = (line.lstrip("\ufeff") for _, line in numbered_lines(path))
    for fields in _records(path, lines, _parser(WokParser, _WOS_TAGS), "PT ", "ER", log):
        if "ID" in fields:
            log.leave_out("field", "with Keywords Plus, which a program assigns")
        yield citation(
            _first(fields, "UT"),
            _text(fields, "TI"),
            _text(fields, "AB"),
            [name.strip() for name in _text(fields, "DE").split(";") if name.strip()],
            date=_first(fields, "PY", "EA"),
            journal=_text(fields, "SO"),
            language=_first(fields, "LA"),
            doi=_first(fields, "DI"),
        )


def _regular(line: str) -> str:
    """With the two spaces before the hyphen that not every exporter writes."""
    return line if line[2:6] == "  - " else _RIS_TAG.sub(r"\1  - ", line)


def _parser(kind: Any, tags: str) -> Any:
    """One that keeps every line of these tags. By default a repeated tag is lost."""
    names = tags.split()
    return kind(
        mapping=dict(zip(names, names, strict=True)),
        list_tags=names,
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )


def _records(
    path: Path, lines: Iterator[str], parser: Any, start: str, end: str, log: ReadingLog
) -> Iterator[_Fields]:
    """The parser gets a record at a time, since it holds all and drops one that has no end."""
    record: list[str] = []
    size = 0
    for number, line in enumerate(lines, 1):
        starts, ends = line.startswith(start), line.startswith(end) and line.strip() == end
        if record and (starts or ends):
            yield from parser.parse_lines(iter([*record, end]))
            record, size = [], 0
        if starts or (record and line.strip()):
            record.append(line)
            size += len(line)
        elif line[2:6] == "  - " and not ends:
            log.leave_out("line", "outside any record", f"line {number}")
        if size > MAX_LINE:
            raise InputError(
                f"{path} has a record of more than {MAX_LINE:,} characters. Save it again."
            )
    if record:
        log.warn(f"The last record of {path.name} has no end. Check that the file is whole.")
        yield from parser.parse_lines(iter([*record, end]))


def _first(fields: _Fields, *tags: str) -> str:
    for tag in tags:
        if tag in fields and fields[tag][0]:
            return fields[tag][0]
    return ""


def _text(fields: _Fields, *tags: str) -> str:
    for tag in tags:
        if tag in fields and (text := " ".join(fields[tag]).strip()):
            return text
    return ""

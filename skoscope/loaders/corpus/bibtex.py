"""BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from skoscope.errors import InputError
from skoscope.loaders.corpus.citation import citation
from skoscope.loaders.corpus.keywords import keywords
from skoscope.loaders.corpus.latex import plain_text
from skoscope.loaders.lines import MAX_LINE, numbered_lines
from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog

_ENTRY = re.compile(r"\s*@\w+\s*[{(]")
_MARK = re.compile(r'\\.|[{}"#]')
_KEYWORDS = "keywords", "keyword", "author_keywords", "mesh", "mesh_terms", "subject", "subjects"
_BATCH = 1 << 16

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())  # the reading names faults


def read_bibtex(path: Path, log: ReadingLog) -> Iterator[Document]:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    strings: dict[str, str] = {}
    for first_line, batch in _batches(path):
        for block in parse_string(batch, parse_stack=[]).blocks:
            while isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
                block = block.ignore_error_block  # it only repeats a key or a field
            if isinstance(block, model.String):
                strings[block.key.lower()] = _value(block.value, strings)
            elif isinstance(block, model.Entry):
                yield _document(block, strings)
            elif isinstance(block, model.ParsingFailedBlock):
                line = first_line + (block.start_line or 0)
                log.leave_out("record", "with a missing brace, quote or comma", f"line {line}")


def _batches(path: Path) -> Iterator[tuple[int, str]]:
    """Whole entries, with the number of their first line. Lines after `%` are comments."""
    lines: list[str] = []
    size = depth = 0
    first = 1
    for number, line in numbered_lines(path):
        if _ENTRY.match(line):
            depth = 0
            if size > _BATCH:
                yield first, "".join(lines)
                lines, size, first = [], 0, number
        if depth < 2 and line.lstrip().startswith("%"):
            line = "\n"
        depth += line.count("{") - line.count("}")
        lines.append(line)
        if (size := size + len(line)) > MAX_LINE:
            raise InputError(
                f"{path} has a record of more than {MAX_LINE:,} characters. Save it again."
            )
    yield first, "".join(lines)


def _document(entry: Any, strings: dict[str, str]) -> Document:
    fields: dict[str, list[str]] = {}
    for field in entry.fields:
        fields.setdefault(field.key.lower(), []).append(field.value)

    def raw(*names: str) -> str:
        return next((_value(fields[name][0], strings) for name in names if name in fields), "")

    def verbatim(name: str) -> str:
        return re.sub(r"[\\{}]", "", raw(name)).strip()

    lists = [_value(value, strings) for name in _KEYWORDS for value in fields.get(name, ())]
    title = ": ".join(filter(None, (raw("title", "booktitle"), raw("subtitle"))))
    return citation(
        entry.key,
        plain_text(title),
        plain_text(raw("abstract")),
        list(dict.fromkeys(name for each in lists for name in _keywords(each))),
        date=raw("year", "date"),
        journal=plain_text(raw("journal", "journaltitle")),
        language=plain_text(raw("language", "langid")).replace("ngerman", "german"),
        link=verbatim("url"),
        doi=verbatim("doi"),
    )


def _keywords(value: str) -> list[str]:
    """Braces keep a comma from separating, and a URI is not LaTeX."""
    if "://" in value:
        return keywords([value])
    pieces = re.findall(r"(?:\{[^{}]*\}|[^,])+", value)
    if ";" not in value and len(pieces) <= value.count(",") and "{" in value:
        return [name for name in map(plain_text, pieces) if name]
    return keywords([plain_text(value)])


def _value(written: str, strings: dict[str, str]) -> str:
    """
    >>> _value('"On " # b # { #1}', {"b": "bread"})
    'On bread #1'
    """
    parts, start, depth, quoted = [], 0, 0, False
    for mark in _MARK.finditer(written) if "#" in written else ():
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            parts.append(written[start : mark.start()].strip())
            start = mark.end()
    parts.append(written[start:].strip())
    texts = [p[1:-1] if p[:1] in ("{", '"') else strings.get(p.lower(), p) for p in parts]
    if len(parts) > 1 and sum(map(len, texts)) > max(_BATCH, len(written)):
        raise InputError(
            f"A BibTeX value grows to more than {_BATCH:,} characters through its @string "
            "abbreviations. Write their text in place."
        )
    return "".join(texts)

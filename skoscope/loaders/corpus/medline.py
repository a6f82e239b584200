"""MEDLINE text, which PubMed saves as "PubMed format" and as `.nbib`."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.corpus.citation import citation, pubmed_link
from skoscope.loaders.files import open_text
from skoscope.loaders.lines import MAX_LINE, numbered_lines
from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog

_START = "\nPMID-"
_FIELD = re.compile(r"\n(TI|BTI|AB|MH|DP|TA|LA)\s*[-–]\s(.*(?:\n+[^\S\n]+\S.*)*)")
_CHUNK = 1 << 20


def read_medline(path: Path, log: ReadingLog) -> Iterator[Document]:
    if not any(line.startswith("PMID-") for _, line in islice(numbered_lines(path), 20)):
        raise InputError(
            f'{path} is not MEDLINE text: no record starts with "PMID-". '
            'Save it from PubMed in the format "PubMed".'
        )
    return map(_document, islice(_records(path), 1, None))


def _records(path: Path) -> Iterator[str]:
    """What stands before the first record, and then each record from its PMID on."""
    rest = "\n"
    with open_text(path) as text:
        while chunk := text.read(max(_CHUNK, len(rest))):
            *records, rest = (rest + chunk).split(_START)
            yield from records
            if len(rest) > MAX_LINE:
                raise InputError(
                    f"{path} has a record of more than {MAX_LINE:,} characters. Save it again."
                )
    yield rest


def _document(record: str) -> Document:
    fields: dict[str, str] = {}
    headings = []
    for tag, value in _FIELD.findall(record):
        value = (" ".join(map(str.strip, value.split("\n"))) if "\n" in value else value).strip()
        if tag == "MH":
            headings.append(value.partition("/")[0].lstrip("*"))
        else:
            fields.setdefault(tag, value)
    return citation(
        pmid := record.partition("\n")[0].strip(),
        fields.get("TI") or fields.get("BTI", ""),
        fields.get("AB", ""),
        headings,
        date=fields.get("DP", ""),
        journal=fields.get("TA", ""),
        language=fields.get("LA", ""),
        link=pubmed_link(pmid),
    )

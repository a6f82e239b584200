"""A bibliographic record as a document, the same from every format."""

import re

from skoscope.loaders.formats.languages import named_language
from skoscope.model.document import Document

_YEAR = re.compile(r"\d{4}")


def citation(
    identifier: str,
    title: str,
    abstract: str,
    subjects: list[str],
    *,
    date: str,
    journal: str = "",
    language: str,
    link: str = "",
    doi: str = "",
) -> Document:
    year = _YEAR.search(date)
    metadata = {
        "title": title,
        "year": year[0] if year else "",
        "journal": journal,
        "language": named_language(language),
        "link": link if link.startswith(("http://", "https://")) else "",
        "doi": doi,
    }
    given = {name: value for name, value in metadata.items() if value}
    return Document(identifier, f"{title}\n\n{abstract}", subjects, given)


def pubmed_link(pmid: str) -> str:
    return pmid and f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"

"""PubMed XML, from E-utilities, the baseline or its updates. No DTD or entity is fetched."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from skoscope.errors import InputError
from skoscope.loaders.corpus.citation import citation, pubmed_link
from skoscope.loaders.corpus.versions import Entry, Version
from skoscope.loaders.files import open_bytes
from skoscope.loaders.lines import MAX_LINE
from skoscope.model.document import OR_ELSE, Document
from skoscope.model.reading import ReadingLog

_SETS = "PubmedArticleSet", "MedlineCitationSet", "PubmedBookArticleSet"
_CITATIONS = "MedlineCitation", "BookDocument"
_DELETIONS = "DeleteCitation", "DeleteDocument"
_CHUNK = 1 << 16


def read_pubmed(path: Path, log: ReadingLog) -> Iterator[Entry]:
    try:
        for record in _records(path):
            for element in (record, *record):
                if element.tag in _CITATIONS:
                    document = _document(element)
                    yield Version(document.id, document, log) if document.id else document
            if record.tag in _DELETIONS:
                yield from (Version(_text(pmid), None, log) for pmid in record.iter("PMID"))
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path} is not well-formed XML: {error}. Fetch it again.") from None


def _records(path: Path) -> Iterator[Element]:
    """The root's children, each dropped from the tree when it is whole.

    This takes no step in Python for each element, as `iterparse` would.
    """
    builder = TreeBuilder()
    holder = builder.start("file", {})
    parser = XMLParser(target=builder)
    pending = 0
    with open_bytes(path) as stream:
        while chunk := stream.read(_CHUNK):
            parser.feed(chunk)
            pending += len(chunk)
            for root in holder:
                if root.tag not in _SETS:
                    raise InputError(
                        f"{path} is XML with the root <{root.tag}>, and only PubMed's, MARCXML "
                        "and Dublin Core are read as a corpus. Convert it to JSON Lines or CSV."
                    )
                if whole := root[:-1]:
                    del root[:-1]
                    pending = 0
                    yield from whole
            if pending > MAX_LINE:
                raise InputError(
                    f"{path} has a record of more than {MAX_LINE:,} bytes. Fetch it again."
                )
    parser.close()
    yield from holder[0]


def _document(record: Element) -> Document:
    article = next(record.iter("Article"), record)
    parts = [(part.get("Label"), _text(part)) for part in article.iter("AbstractText")]
    headings = [
        OR_ELSE.join(filter(None, (name.get("UI"), _text(name))))
        for name in record.iter("DescriptorName")
    ]
    return citation(
        pmid := _first(record, "PMID"),
        _first(article, "ArticleTitle") or _first(article, "BookTitle"),
        " ".join(f"{label}: {text}" if label else text for label, text in parts),
        headings,
        date=_first(article, "PubDate"),
        journal=_first(record, "MedlineTA") or _first(article, "ISOAbbreviation"),
        language=_first(article, "Language"),
        link=pubmed_link(pmid),
    )


def _first(parent: Element, tag: str) -> str:
    return next(map(_text, parent.iter(tag)), "")


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())

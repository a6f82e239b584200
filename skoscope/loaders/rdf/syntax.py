"""An RDF file's content, and the syntaxes that it may be in."""

import io
import json
import re
from pathlib import Path

from pyoxigraph import RdfFormat

from skoscope.errors import InputError, LimitError
from skoscope.loaders.files import extension, open_bytes
from skoscope.model.limits import MAX_RDF_BYTES

SYNTAXES = {
    **dict.fromkeys([".ttl", ".turtle", ".n3"], RdfFormat.TURTLE),
    ".nt": RdfFormat.N_TRIPLES,
    ".trig": RdfFormat.TRIG,
    ".nq": RdfFormat.N_QUADS,
    **dict.fromkeys([".rdf", ".xml", ".owl", ".rdfs", ".skos"], RdfFormat.RDF_XML),
    **dict.fromkeys([".jsonld", ".json"], RdfFormat.JSON_LD),
}

_START = 1 << 16
_ENCODING = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["'](?!utf-?(?:16|32))([\w.-]+)""", re.I)
_HTML = re.compile(rb"\s*(<\?xml[^>]*>\s*)?<(!doctype\s+html|html[\s>])", re.I)
_XML = re.compile(rb"\s*<(\?xml|!DOCTYPE|!--|[\w:.-]+\s+[\w:.-]+\s*=)")
_JSON = re.compile(rb'\s*(\[\s*)*\{\s*"')
_TURTLE = re.compile(
    rb"(\s|#[^\n]*+)*+(@prefix|@base|(?i:prefix\s+\S*:|base)\s*<|(<[^<>\n]*>|_:\S+)\s*(a\s+)?<\w+:)"
)
_OWL_XML = re.compile(rb"(\s|<[?!][^<]*+)*+<(\w+:)?Ontology\s[^>]*ontologyIRI")


def is_rdf(path: Path) -> bool:
    """Whether the file starts as RDF does, whatever its name."""
    with open_bytes(path) as stream:
        start = stream.read(_START)
    start = start.decode(json.detect_encoding(start), "replace").encode()
    return bool(
        _TURTLE.match(start)
        or (_XML.match(start) and b"22-rdf-syntax-ns#" in start)
        or (_JSON.match(start) and re.search(rb'"@(context|id|graph)"', start))
    )


def read_content(path: Path) -> bytes:
    """The file as UTF-8, which RDF is unless a byte order mark or XML's declaration differs."""
    content = _read_whole(path)
    declared = _ENCODING.match(content)
    encoding = declared[1].decode() if declared else json.detect_encoding(content)
    if encoding.lower() == "utf-8" and content.isascii():
        return content
    try:
        return content.decode(encoding).encode()
    except LookupError:
        raise InputError(f"{path} is in the unknown encoding {encoding}. Use UTF-8.") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, line {line}: this is not {error.encoding.upper()} text. "
            "Save the file as UTF-8."
        ) from None


def likely_syntaxes(content: bytes, path: Path) -> list[RdfFormat]:
    """The likeliest first. The content counts for more than the name."""
    if not content or content.isspace():
        raise InputError(f"{path} is empty. Export or fetch it again.")
    if _HTML.match(content):
        raise InputError(f"{path} is a web page, not RDF. Download the thesaurus file itself.")
    if _OWL_XML.match(content):
        raise InputError(f"{path} is OWL/XML, not RDF. Save it as RDF/XML or Turtle.")
    if _XML.match(content):
        return [RdfFormat.RDF_XML]
    if _JSON.match(content):
        return [RdfFormat.JSON_LD]
    named = SYNTAXES.get(extension(path), RdfFormat.TURTLE)
    if named in (RdfFormat.RDF_XML, RdfFormat.JSON_LD):
        if not _TURTLE.match(content):
            return [named]
        named = RdfFormat.TURTLE
    return list(dict.fromkeys([named, RdfFormat.TRIG, RdfFormat.N_QUADS]))  # TriG takes in Turtle


def _read_whole(path: Path) -> bytes:
    content = io.BytesIO()
    with open_bytes(path) as stream:
        size = path.stat().st_size
        while size <= MAX_RDF_BYTES and content.write(stream.read(1 << 22)):
            size = content.tell()
    if size > MAX_RDF_BYTES:
        raise LimitError(
            f"{path} holds more than {MAX_RDF_BYTES:,} bytes, which is the limit. "
            "Load an edition with fewer languages or less metadata."
        )
    return content.getvalue()

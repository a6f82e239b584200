"""Documents' subjects as `dct:subject` statements, for which each document needs an IRI."""

import re
from hashlib import blake2b
from urllib.parse import quote

import orjson
import pyarrow as pa
import pyarrow.compute as pc
from pyoxigraph import NamedNode

from skoscope.errors import InputError
from skoscope.model.statements import SCHEMA, Statements, distinct
from skoscope.model.vocabulary import DCT

_GLOBAL = re.compile(r"https?://[^/]|(?:urn|info|tag|ark|doi|oai):", re.IGNORECASE)
_LOCAL_PATH = re.compile(r"file:|[/\\~]|[A-Z]:[/\\]", re.IGNORECASE)
_TO_ESCAPE = re.compile(r'[\x00-\x20<>"{}|^`\\]')


def require_base(base: str) -> None:
    if not (_GLOBAL.match(base) and _is_iri(base + "id")):
        raise InputError(
            f'"{base}" cannot start the documents\' IRIs. '
            "Give a base such as https://library.example.org/documents/."
        )


def own_iri(document_id: str, metadata: str | None) -> str | None:
    """The document's link or else its id, if that names it beyond this machine.

    >>> own_iri("urn:isbn:1", '{"link": "file:///home/a.pdf"}')
    'urn:isbn:1'
    """
    links = orjson.loads(metadata or "{}").get("link")
    for name in (*(links if isinstance(links, list) else [links]), document_id):
        if isinstance(name, str) and _GLOBAL.match(name := name.strip()):
            iri = _TO_ESCAPE.sub(lambda found: quote(found[0]), name)
            if _is_iri(iri):
                return iri
    return None


def minted_iri(document_id: str, base: str) -> str:
    """An id that is a path on this machine is replaced by its digest."""
    if _LOCAL_PATH.match(document_id):
        return base + blake2b(document_id.encode(), digest_size=16).hexdigest()
    return base + quote(document_id, safe="")


def subject_statements(documents: list[str], results: pa.ListArray) -> Statements:
    """`results` has each document's list of concepts, each with a `uri`."""
    concepts = results.flatten().field("uri")
    subjects = pa.array(documents, pa.string()).take(pc.list_parent_indices(results))
    predicate, nothing = (pa.repeat(text, len(concepts)) for text in (DCT + "subject", ""))
    return distinct(pa.table([subjects, predicate, concepts, nothing, nothing], schema=SCHEMA))


def _is_iri(text: str) -> bool:
    try:
        NamedNode(text)
    except ValueError:
        return False
    return True

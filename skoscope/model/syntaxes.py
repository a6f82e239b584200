"""The RDF syntaxes in which statements are served. The default leads."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Format:
    ending: str
    name: str
    media_type: str


SYNTAXES = (
    Format("ttl", "Turtle", "text/turtle"),
    Format("jsonld", "JSON-LD", "application/ld+json"),
    Format("rdf", "RDF/XML", "application/rdf+xml"),
    Format("nt", "N-Triples", "application/n-triples"),
)

ENDINGS = {syntax.media_type: syntax.ending for syntax in SYNTAXES} | {
    "application/json": "jsonld",
    "application/xml": "rdf",
}
"""By the media types that a client may ask for."""

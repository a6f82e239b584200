"""Skosmos's `data`: a resource's statements, or the way to a whole thesaurus."""

from collections import defaultdict
from typing import Any
from urllib.parse import quote

import orjson
from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from skoscope.model.statements import Statement, Statements, rows_in
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import RDF, RDFS, SKOS, XSD
from skoscope.service.linked_data.rdf_documents import serialized
from skoscope.service.linked_data.resources import resources_of
from skoscope.service.linked_data.uri_owners import holder_of
from skoscope.web.protocols.skosmos.dialect import PREFIXES, Called, Json, SkosmosRoute, short
from skoscope.web.responses.content_negotiation import VARY, not_acceptable, preferred
from skoscope.web.responses.router import Router, Tagged

routes = Router(route_class=SkosmosRoute)

_ENDINGS = {
    "application/rdf+xml": "rdf",
    "text/turtle": "ttl",
    "application/ld+json": "jsonld",
    "application/json": "jsonld",
}
_IN_SKOS = ("prefLabel", "altLabel", "hiddenLabel", "broader", "narrower", "related", "inScheme")
_TERMS = {SKOS + name: name for name in (*_IN_SKOS, *MAPPINGS)} | {RDFS + "label": "label"}
_KEYWORDS = {
    "uri": "@id",
    "type": "@type",
    "lang": "@language",
    "value": "@value",
    "graph": "@graph",
}
_CONTEXT = PREFIXES | _KEYWORDS | {term: short(uri) for uri, term in _TERMS.items()}


@routes.get("/data")
@routes.get("/{vocab}/data")
def data(request: Request, call: Called) -> Response:
    # Typed into an address, the type's plus sign arrives as a space.
    media_type = call.given.format.replace(" ", "+") or preferred(request, _ENDINGS)
    if media_type not in _ENDINGS:
        raise not_acceptable(_ENDINGS)
    ending = _ENDINGS[media_type]
    if call.vocab and not call.given.uri:
        return RedirectResponse(f"/data/{quote(call.revision.name)}.{ending}", 302, VARY)
    revision, uri = holder_of(call.workspace, [call.required("uri")], call.vocab)
    resources = resources_of(call.workspace, revision)
    if (resource := resources.find(uri)) is None:
        raise call.unknown()
    statements = resources.description([resource])
    if ending == "jsonld":
        return Tagged(orjson.dumps(_compacted(statements)), 200, VARY, media_type)
    return Tagged(serialized(statements, revision.entry.prefixes, ending), 200, VARY, media_type)


def _compacted(statements: Statements) -> Json:
    """With Skosmos's keys, since widgets read this as plain JSON. One value stands in no list."""
    nodes: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for row in rows_in(statements):
        subject, predicate, target, datatype, _ = row
        if predicate == RDF + "type" and not datatype:
            nodes[subject]["type"].append(short(target))
        else:
            nodes[subject][_TERMS.get(predicate) or short(predicate)].append(_value(row))
    graph = [
        {"uri": uri, **{key: values if values[1:] else values[0] for key, values in node.items()}}
        for uri, node in sorted(nodes.items())
    ]
    return {"@context": _CONTEXT, "graph": graph}


def _value(statement: Statement) -> Json | str:
    _, _, text, datatype, language = statement
    if not datatype:
        return {"uri": text}
    if language:
        return {"lang": language, "value": text}
    return text if datatype == XSD + "string" else {"type": datatype, "value": text}

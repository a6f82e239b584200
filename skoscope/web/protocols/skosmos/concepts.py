"""Skosmos's calls about one concept."""

from fastapi import Response

from skoscope.model.arrays import Rows
from skoscope.model.thesaurus import language_code
from skoscope.service.linked_data.uri_owners import has_concept
from skoscope.service.lookup.concept_details import ConceptDetails
from skoscope.service.lookup.name_index import name_index
from skoscope.service.state.revision import Revision
from skoscope.web.protocols.skosmos.dialect import (
    MAX_RESULTS,
    Call,
    Called,
    Json,
    SkosmosRoute,
    document,
    link,
    named,
    notation,
)
from skoscope.web.responses.router import Router

routes = Router(route_class=SkosmosRoute)

_TRANSITIVE_LIMIT = 1_000


@routes.get("/label")
@routes.get("/{vocab}/label")
def label(call: Called) -> Response:
    revision, concept = _concept(call)
    language = call.language(revision)
    body: Json = {"uri": concept.uri, "prefLabel": concept.label}
    for each in concept.labels:
        if each.kind != "preferred" and language_code(each.language) in (
            "",
            language_code(language),
        ):
            body.setdefault("altLabel" if each.kind == "alternative" else "hiddenLabel", []).append(
                each.text
            )
    return document(body, language)


@routes.get("/{vocab}/broader")
def broader(call: Called) -> Response:
    return _linked(call, "broader")


@routes.get("/{vocab}/narrower")
def narrower(call: Called) -> Response:
    return _linked(call, "narrower")


@routes.get("/{vocab}/related")
def related(call: Called) -> Response:
    return _linked(call, "related")


@routes.get("/{vocab}/children")
def children(call: Called) -> Response:
    revision, concept = _concept(call)
    language, nodes = call.language(revision), name_index(call.workspace, revision).nodes
    found = [
        branch(revision, nodes[child.uri], language) for child in concept.narrower[:MAX_RESULTS]
    ]
    terms = {"narrower": "skos:narrower", "hasChildren": "onki:hasChildren"}
    return document({"uri": concept.uri, "narrower": found}, language, **terms)


@routes.get("/{vocab}/broaderTransitive")
def broader_transitive(call: Called) -> Response:
    return _transitive(call, "broader", call.revision.thesaurus.parents)


@routes.get("/{vocab}/narrowerTransitive")
def narrower_transitive(call: Called) -> Response:
    return _transitive(call, "narrower", call.revision.hierarchy.children)


def branch(revision: Revision, node: int, language: str) -> Json:
    """A concept as a tree shows it."""
    has_children = bool(revision.hierarchy.hyponyms[node])
    return (
        named(revision, node, language) | notation(revision, node) | {"hasChildren": has_children}
    )


def _concept(call: Call) -> tuple[Revision, ConceptDetails]:
    uri = call.required("uri")
    for revision in call.revisions:
        if has_concept(revision, uri):
            return revision, call.workspace.show(
                uri, language=call.given.lang, thesaurus=revision.name
            )
    raise call.unknown()


def _linked(call: Call, relation: str) -> Response:
    revision, concept = _concept(call)
    others = [
        {"uri": c.uri, "prefLabel": c.label} for c in getattr(concept, relation)[:MAX_RESULTS]
    ]
    body = {"uri": concept.uri, relation: others}
    return document(body, call.language(revision), **{relation: f"skos:{relation}"})


def _transitive(call: Call, relation: str, steps: Rows) -> Response:
    """The concept itself and those that it leads to, the nearest first."""
    revision, concept = _concept(call)
    index, language = name_index(call.workspace, revision), call.language(revision)
    limit = min(call.given.limit or _TRANSITIVE_LIMIT, MAX_RESULTS)
    found: Json = {concept.uri: {"uri": concept.uri, "prefLabel": concept.label}}
    waiting = [] if concept.deprecated else [index.nodes[concept.uri]]
    for node in waiting:
        if direct := steps[node].tolist():
            found[index.uris[node]][relation] = [index.uris[other] for other in direct]
        for other in direct:
            if len(found) < limit and index.uris[other] not in found:
                found[index.uris[other]] = named(revision, other, language)
                waiting.append(other)
    key = f"{relation}Transitive"
    terms = {
        relation: link(f"skos:{relation}"),
        key: {"@id": f"skos:{key}", "@container": "@index"},
    }
    return document({"uri": concept.uri, key: found}, language, **terms)

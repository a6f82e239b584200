"""Skosmos's calls about vocabularies, which are the thesauri."""

from urllib.parse import quote

from fastapi import Response

from skoscope.service.lookup.name_index import name_index
from skoscope.service.lookup.schemes_and_groups import CONCEPT, Arrangement, arrangement
from skoscope.web.protocols.skosmos.concepts import branch
from skoscope.web.protocols.skosmos.dialect import (
    MAX_RESULTS,
    Called,
    Json,
    SkosmosRoute,
    document,
    link,
    named,
    notation,
    short,
)
from skoscope.web.responses.router import Router

routes = Router(route_class=SkosmosRoute)

_ID = "onki:vocabularyIdentifier"


@routes.get("/vocabularies")
def vocabularies(call: Called) -> Response:
    language = call.required("lang")
    found = [
        {"uri": quote(r.name), "id": r.name, "title": arrangement(call.workspace, r).name(language)}
        for r in call.revisions
    ]
    terms = {"vocabularies": "onki:hasVocabulary", "id": _ID, "title": "rdfs:label"}
    return document({"uri": "", "vocabularies": found}, language, **terms)


@routes.get("/types")
@routes.get("/{vocab}/types")
def types(call: Called) -> Response:
    language = call.language(call.revision) if call.vocab else call.required("lang")
    found: dict[str, Json] = {}
    for revision in call.revisions:
        arranged = arrangement(call.workspace, revision)
        for uri in arranged.classes:
            entry = found.setdefault(uri, {"uri": uri})
            if label := arranged.title(uri, language) or (uri == CONCEPT and "Concept"):
                entry["label"] = label
            if above := arranged.superclasses.get(uri):
                entry["superclass"] = above[-1]  # blank nodes sort first
    terms = {"types": "onki:hasType", "label": "rdfs:label", "superclass": link("rdfs:subClassOf")}
    return document({"uri": "", "types": [*found.values()][:MAX_RESULTS]}, language, **terms)


@routes.get("/{vocab}/topConcepts")
def top_concepts(call: Called) -> Response:
    revision = call.revision
    arranged, language = arrangement(call.workspace, revision), call.language(revision)
    scheme = next(iter(call.given.scheme or arranged.schemes), "")
    tops = []
    for node in revision.in_order(arranged.tops(scheme), language)[:MAX_RESULTS]:
        top = branch(revision, node, language)
        tops.append({"label": top.pop("prefLabel"), "topConceptOf": scheme, **top})
    terms = {"topconcepts": "skos:hasTopConcept", "label": "skos:prefLabel"}
    return document({"uri": scheme, "topconcepts": tops}, language, **terms)


@routes.get("/{vocab}/groups")
def groups(call: Called) -> Response:
    arranged, language = arrangement(call.workspace, call.revision), call.language(call.revision)
    found = [_group(arranged, uri, language) for uri in arranged.groups[:MAX_RESULTS]]
    found.sort(key=lambda group: group["prefLabel"].lower())
    terms = {
        "groups": "onki:hasGroup",
        "childGroups": link("skos:member"),
        "hasMembers": "onki:hasMembers",
    }
    return document({"uri": "", "groups": found}, language, **terms)


@routes.get("/{vocab}/groupMembers")
def group_members(call: Called) -> Response:
    revision, uri = call.revision, call.required("uri")
    arranged, language = arrangement(call.workspace, revision), call.language(revision)
    if not arranged.is_group(uri):
        raise call.unknown("group")
    nodes = name_index(call.workspace, revision).nodes
    members: list[Json] = []
    for member in arranged.members.get(uri, [])[:MAX_RESULTS]:
        kinds = {"type": [*map(short, arranged.types(member))]}
        if arranged.is_group(member):
            members.append(_group(arranged, member, language) | kinds)
        elif (node := nodes.get(member)) is not None:
            members.append(named(revision, node, language) | notation(revision, node) | kinds)
    members.sort(key=lambda member: member["prefLabel"].lower())
    return document({"uri": uri, "members": members}, language, members="skos:member")


@routes.get("/{vocab}")
@routes.get("/{vocab}/")
def vocabulary(call: Called) -> Response:
    revision = call.revision
    arranged, language = arrangement(call.workspace, revision), call.language(revision)
    languages = [*revision.thesaurus.languages] or ["en"]
    schemes = [
        {
            "uri": uri,
            "type": "skos:ConceptScheme",
            "prefLabel": arranged.title(uri, language) or uri,
        }
        for uri in arranged.schemes[:MAX_RESULTS]
    ]
    body = {
        "uri": "",
        "id": revision.name,
        "title": arranged.name(language),
        "defaultLanguage": languages[0],
        "languages": languages,
        "conceptschemes": schemes,
    }
    terms = {"id": _ID, "title": "dct:title", "conceptschemes": "onki:hasConceptScheme"}
    terms |= {"defaultLanguage": "onki:defaultLanguage", "languages": "onki:language"}
    return document(body, language, **terms)


def _group(arranged: Arrangement, uri: str, language: str) -> Json:
    members = arranged.members.get(uri, [])
    group = {
        "uri": uri,
        "prefLabel": arranged.title(uri, language) or uri,
        "hasMembers": bool(members),
    }
    children = [*filter(arranged.is_group, members)]
    return {**group, "childGroups": children} if children else group
